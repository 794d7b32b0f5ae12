// Package manual shows the manual that the program carries, in the user's browser.
package manual

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/docs"
	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/shell"
)

type manual struct {
	*shell.Shell
	host string // of the server, once it has started
}

// Install adds the Help menu's first items.
func Install(sh *shell.Shell) {
	m := &manual{Shell: sh}
	sh.AddCommand(shell.Command{Menu: "Help", Group: -1, Label: "Manual", Run: func() { m.open("editor.md") }})
	sh.AddCommand(shell.Command{Menu: "Help", Group: -1, Label: "Tutorial", Run: func() { m.open("tutorial.md") }})
}

func (m *manual) open(page string) {
	if err := m.serve(); err != nil {
		m.Session.Fail("Cannot show the manual", err)
		return
	}
	address := &url.URL{Scheme: "http", Host: m.host, Path: "/" + page}
	m.Session.Say(fmt.Sprintf("The manual is at %v while Squall is open", address))
	if err := fyne.CurrentApp().OpenURL(address); err != nil {
		dialogs.Ask(m.Window, "No browser opened", fmt.Sprintf("Go to %v in a browser on this computer, while Squall is open.", address))
	}
}

// serve starts the server, on loopback only, unless it is running. Files on disk would not do: a
// browser in a sandbox cannot read the editor's folders.
func (m *manual) serve() error {
	if m.host != "" {
		return nil
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	server := &http.Server{Handler: site{docs.Files()}, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // it ends only with Close
	m.OnClose(func() { _ = server.Close() })   // nothing is lost if a connection breaks
	m.host = listener.Addr().String()
	return nil
}
