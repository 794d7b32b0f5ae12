// Package dialogs has the editor's modal questions: messages, choices and picking files.
// Enter gives the last answer, and Esc closes the dialog.
package dialogs

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/squall/squall/editor/internal/ui"
)

// An Answer is a button of a dialog. Run may be nil.
type Answer struct {
	Label string
	Run   func()
	// Stay keeps the dialog open, for an answer that checks something first and then calls Close.
	Stay bool
}

// Cancel is the answer that does nothing.
var Cancel = Answer{Label: "Cancel"}

// A Dialog is an open modal dialog.
type Dialog struct {
	popup *widget.PopUp
	// Buttons has one button for each answer.
	Buttons []*ui.Button
}

const margin = 14

// Show opens a dialog with any content, at least as large as size. The last answer is the default.
func Show(window fyne.Window, title string, content fyne.CanvasObject, size fyne.Size, answers ...Answer) *Dialog {
	d := &Dialog{}
	buttons := container.NewHBox(layout.NewSpacer())
	for _, answer := range answers {
		button := ui.NewButton(answer.Label, "", func() {
			if !answer.Stay {
				d.Close()
			}
			if answer.Run != nil {
				answer.Run()
			}
		})
		d.Buttons = append(d.Buttons, button)
		buttons.Add(container.NewGridWrap(button.MinSize().Max(fyne.NewSize(76, 26)), button))
	}
	heading := ui.NewLabel(title)
	heading.Bold = true
	heading.Width = 100
	main := d.Buttons[len(d.Buttons)-1]
	body := ui.Inset(margin, ui.Margin, container.NewBorder(heading, buttons, nil, nil, ui.Inset(0, ui.Margin, content)))
	d.popup = widget.NewModalPopUp(container.New(frame{layout.NewStackLayout(), main}, body), window.Canvas())
	d.popup.Show()
	size = size.Min(window.Canvas().Size().SubtractWidthHeight(2*margin, 2*margin))
	d.popup.Resize(size)
	d.popup.Resize(size) // wrapped text knows its height only once it has its width
	main.SetOn(true)
	window.Canvas().Focus(main)
	return d
}

// frame is the layout of a dialog's content, by which its default answer can be found.
type frame struct {
	stack
	main *ui.Button
}

type stack = fyne.Layout // embedded as Layout, it would hide its own method

// Confirm gives the default answer, if an overlay is a dialog.
func Confirm(overlay fyne.CanvasObject) {
	popup, ok := overlay.(*widget.PopUp)
	if !ok {
		return
	}
	content, ok := popup.Content.(*fyne.Container)
	if !ok {
		return
	}
	if f, ok := content.Layout.(frame); ok {
		f.main.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	}
}

// Close closes the dialog.
func (d *Dialog) Close() { d.popup.Hide() }

// Open reports whether the dialog still shows, since Esc closes it without an answer.
func (d *Dialog) Open() bool { return d.popup.Visible() }

// Ask shows a message with the given answers, or with "OK" if there are none.
func Ask(window fyne.Window, title, message string, answers ...Answer) *Dialog {
	if len(answers) == 0 {
		answers = []Answer{{Label: "OK"}}
	}
	const width, maxHeight = 480, 300
	text := widget.NewLabel(Sentence(message))
	text.Wrapping = fyne.TextWrapWord
	text.Selectable = true
	text.Resize(fyne.NewSize(width-3*margin, 0))
	scroll := container.NewVScroll(text)
	scroll.SetMinSize(fyne.NewSize(0, min(text.MinSize().Height, maxHeight)))
	return Show(window, title, ui.Inset(-5, 0, scroll), fyne.NewSize(width, 0), answers...)
}

// Sentence capitalises a message, unless it starts with a path or a key, whose case matters.
func Sentence(message string) string {
	for _, r := range message {
		if r == ' ' {
			first, size := utf8.DecodeRuneInString(message)
			return string(unicode.ToUpper(first)) + message[size:]
		}
		if !unicode.IsLower(r) {
			break
		}
	}
	return message
}

// OneLine is [Sentence] for a label, which has no room for line breaks.
func OneLine(message string) string { return Sentence(strings.ReplaceAll(message, "\n", " ")) }
