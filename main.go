// Squall is a weather editor for games. With no command it opens the editor;
// "squall --help" lists the commands.
package main

import (
	"context"
	"os"
	"time"

	"github.com/squall/squall/internal/cli"
	_ "github.com/squall/squall/internal/locale"
)

// openEditor is set by main_editor.go, which a build without cgo leaves out.
var openEditor func(project string) error

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Env{
		Stdout:     os.Stdout,
		Stderr:     os.Stderr,
		Now:        time.Now,
		Version:    "0.1.0",
		OpenEditor: openEditor,
	}))
}
