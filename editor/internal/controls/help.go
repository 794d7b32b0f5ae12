package controls

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
)

// gestures are the controls that no menu shows.
var gestures = [][2]string{
	{"Orbit", "Drag, or the arrows"},
	{"Pan", "Shift+drag or Shift+scroll"},
	{"Zoom", "Scroll, or Page Up and Down"},
	{"Look round", "Drag with the right button"},
	{"Select", "Click; again for what is behind"},
	{"Select several", "Ctrl+click or Shift+click"},
	{"Move", "Drag an arrow, or the middle dot"},
	{"Stand a box on a surface", "Shift+drag the middle dot"},
	{"Keep an emitter's height", "Shift+drag the middle dot"},
	{"Resize", "Drag a side's dot; Shift for both"},
	{"Switch snapping", "Hold Ctrl in the drag"},
	{"Slide a number", "Drag it; Shift is finer"},
	{"Type a number", "Click it, or Enter"},
	{"Step a number", "Left and Right"},
	{"Next field", "Tab"},
	{"A field's help", "Rest the pointer, or F1"},
	{"Cancel a drag", "Esc"},
	{"Open the menus", "Alt"},
}

func installHelp(sh *shell.Shell) {
	sh.AddCommand(shell.Command{
		Menu:  "Help",
		Label: "Mouse and Keyboard",
		Run: func() {
			row := func(what, how string) fyne.CanvasObject {
				return ui.NewRow(what, "", ui.NewLabel(how), nil).Container
			}
			pointer, keys := ui.Rows(), ui.Rows()
			for _, gesture := range gestures {
				pointer.Add(row(gesture[0], gesture[1]))
			}
			for _, c := range sh.Commands() {
				if c.Keys != "" {
					keys.Add(row(strings.TrimSuffix(c.Label, "…"), c.KeysText()))
				}
			}
			content := container.NewVScroll(ui.Columns(pointer, keys))
			dialogs.Show(sh.Window, "Mouse and keyboard", content, fyne.NewSize(800, 560), dialogs.Answer{Label: "Close"})
		},
	})
	sh.AddCommand(shell.Command{
		Menu:  "Help",
		Label: "About Squall",
		Run: func() {
			dialogs.Ask(sh.Window, "Squall "+fyne.CurrentApp().Metadata().Version,
				"A weather editor for games and shared 3D worlds. It is free software under the MIT licence.")
		},
	})
}
