// Package publishing is the editor's Publish command.
package publishing

import (
	"context"
	"strings"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/project"
	"github.com/squall/squall/internal/publish"
)

// Install adds Publish to the File menu and the toolbar.
func Install(sh *shell.Shell) {
	command := sh.AddCommand(shell.Command{Menu: "File", Group: 40, Label: "Publish…", Keys: "Ctrl+P", WhileTyping: true, Run: func() {
		sh.WithSaved("Publish", func(source *project.Source) {
			file := dialogs.File{Title: "Publish a package", Verb: "Publish", Folder: sh.Folder(), Extensions: []string{".zip"}, Name: sh.FileName()}
			dialogs.Pick(sh.Window, file, func(path string) { write(sh, source, path) })
		})
	}})
	button := sh.Button(command, ui.IconPublish)
	button.Style = ui.Raised
	button.SetText("Publish")
	sh.AddToBar(shell.ToolbarRight, button)
}

func write(sh *shell.Shell, source *project.Source, path string) {
	s := sh.Session
	s.Run("Publishing", func(ctx context.Context, progress func(float64)) error {
		built, err := publish.Build(ctx, publish.Source{World: source.World, ReadAsset: source.Assets.Read}, publish.Options{Progress: progress})
		if err != nil {
			return err
		}
		return built.Write(path)
	}, func(err error) {
		if s.Fail("Cannot publish", err); err != nil {
			return
		}
		s.Say("Published " + path)
		var warnings []string
		for _, warning := range source.World.Warnings(s.Now()) {
			warnings = append(warnings, warning.String())
		}
		if len(warnings) > 0 {
			dialogs.Ask(sh.Window, "Published, with warnings", strings.Join(warnings, "\n"))
		}
	})
}
