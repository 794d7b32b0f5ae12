package controls

import (
	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/shell"
)

// installClipboard uses the system's clipboard, so that objects reach other projects and other copies of the editor.
func installClipboard(sh *shell.Shell) {
	s := sh.Session
	clipboard := fyne.CurrentApp().Clipboard()
	copySelection := func() bool {
		text, err := s.Copy()
		if err != nil {
			s.Warn(err)
			return false
		}
		clipboard.SetContent(text)
		s.Say("Copied " + s.SelectionName())
		return true
	}
	cut := func() {
		if copySelection() {
			s.RemoveSelected()
		}
	}
	for _, command := range []shell.Command{
		{Label: "Cut", Keys: "Ctrl+X", Run: cut, Enabled: s.CanCopy},
		{Label: "Copy", Keys: "Ctrl+C", Run: func() { copySelection() }, Enabled: s.CanCopy},
		{Label: "Paste", Keys: "Ctrl+V", Run: func() { s.Paste(clipboard.Content()) }},
		{Label: "Select All", Keys: "Ctrl+A", Run: s.SelectAll},
	} {
		command.Menu = "Edit"
		command.Group = 15
		sh.AddCommand(command)
	}
}
