package dialogs

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/squall/squall/editor/internal/ui"
)

// AskName asks for one line of text. If accept refuses it, the dialog stays open and says why.
func AskName(window fyne.Window, title, verb, offered string, accept func(name string) error) {
	var dialog *Dialog
	problem := ui.NewNote("", theme.ColorNameError)
	entry := newNameEntry(func() { dialog.Close() })
	submit := func() {
		if err := accept(entry.Text); err != nil {
			problem.SetText(Sentence(err.Error()))
			return
		}
		dialog.Close()
	}
	entry.OnSubmitted = func(string) { submit() }
	entry.SetText(offered)
	dialog = Show(window, title, ui.Rows(entry, problem), fyne.NewSize(380, 0), Cancel, Answer{Label: verb, Run: submit, Stay: true})
	window.Canvas().Focus(entry)
	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// nameEntry is an entry that lets Esc close its dialog.
type nameEntry struct {
	widget.Entry
	closeDialog func()
}

func newNameEntry(closeDialog func()) *nameEntry {
	e := &nameEntry{closeDialog: closeDialog}
	e.ExtendBaseWidget(e)
	ui.SetSingleLine(&e.Entry)
	return e
}

func (e *nameEntry) TypedKey(event *fyne.KeyEvent) {
	if event.Name == fyne.KeyEscape {
		e.closeDialog()
		return
	}
	e.Entry.TypedKey(event)
}
