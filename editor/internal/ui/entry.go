package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// textInput is a control that shows its value as plain text, and swaps in a real entry only while
// the user types. Enter or leaving commits; Esc does not. Text that is refused stays, to be corrected.
type textInput struct {
	control
	onRefused func(error)
	entry     *fieldEntry // made on first use
	active    bool
	initial   string
	accept    func(text string) error
	parts     *Renderer
	refusal   error // why the text that is still in entry was not accepted
}

// SetOnRefused sets who is told why typed text was not accepted. The reason is also shown as a tooltip.
func (t *textInput) SetOnRefused(tell func(error)) { t.onRefused = tell }

// begin starts typing, with text selected. Text that was refused takes its place, and is not selected.
func (t *textInput) begin(text string) {
	if t.disabled || t.parts == nil {
		return
	}
	if t.active {
		t.entry.TypedShortcut(&fyne.ShortcutSelectAll{})
		return
	}
	if t.mixed {
		text = ""
	}
	hideTip(t.self)
	if t.entry == nil {
		t.entry = &fieldEntry{owner: t}
		t.entry.ExtendBaseWidget(t.entry)
		SetSingleLine(&t.entry.Entry)
	}
	t.active = true
	t.initial = text
	if t.refusal == nil {
		t.entry.SetText(text)
	}
	t.entry.Show()
	t.parts.Parts = append(t.parts.Parts, t.entry)
	t.self.Refresh()
	Focus(t.entry)
	if t.refusal == nil {
		t.entry.TypedShortcut(&fyne.ShortcutSelectAll{})
	} else {
		showTip(t.self, t.refusal.Error(), 0)
	}
}

// end stops typing, and hands over the text if it is to be kept and has changed.
func (t *textInput) end(keep bool) {
	if !t.active {
		return
	}
	t.active = false
	t.refusal = nil
	hideTip(t.self)
	t.entry.Hide()
	t.parts.Parts = t.parts.Parts[:len(t.parts.Parts)-1]
	t.self.Refresh()
	if !keep || t.entry.Text == t.initial {
		return
	}
	if err := t.accept(t.entry.Text); err != nil {
		t.refusal = err
		t.self.Refresh()
		showTip(t.self, err.Error(), 0)
		if t.onRefused != nil {
			t.onRefused(err)
		}
	}
}

// Abandon drops whatever is being typed, as when the thing that it was meant for has gone.
func (t *textInput) Abandon() {
	if t.active {
		t.end(false)
		Unfocus(t.self)
	}
	t.dropRefused()
}

func (t *textInput) dropRefused() {
	if t.refusal != nil && !t.active {
		t.refusal = nil
		t.self.Refresh()
	}
}

// shown returns what to draw in place of the value's own text: text that was refused, or the word for mixed values.
func (t *textInput) shown(value string) (text string, ink fyne.ThemeColorName) {
	switch {
	case t.refusal != nil:
		return t.entry.Text, theme.ColorNameError
	case t.mixed:
		return MixedText, ColorMuted
	}
	return value, t.ink()
}

// MouseIn implements [desktop.Hoverable]. Over refused text, the tooltip is the reason.
func (t *textInput) MouseIn(event *desktop.MouseEvent) {
	t.control.MouseIn(event)
	if t.refusal != nil {
		showTip(t.self, t.refusal.Error(), 0)
	}
}

func (t *textInput) placeEntry(size fyne.Size) {
	if t.active {
		height := t.entry.MinSize().Height
		Place(t.entry, 0, (size.Height-height)/2, size.Width, height)
	}
}

// Typing reports whether a field has text in it that the user has yet to commit or abandon.
func Typing(c fyne.Canvas) bool {
	_, typing := c.Focused().(*fieldEntry)
	return typing
}

type fieldEntry struct {
	widget.Entry
	owner *textInput
}

func (e *fieldEntry) TypedKey(event *fyne.KeyEvent) {
	switch event.Name {
	case fyne.KeyReturn, fyne.KeyEnter:
		if c := canvasOf(e.owner.self); c != nil {
			c.Focus(e.owner.self.(fyne.Focusable))
		}
		e.owner.end(true)
		if e.owner.refusal != nil {
			e.owner.begin(e.owner.initial)
		}
	case fyne.KeyEscape:
		e.owner.Abandon()
	default:
		e.Entry.TypedKey(event)
	}
}

func (e *fieldEntry) FocusLost() {
	e.Entry.FocusLost()
	e.owner.end(true)
}

// A TextField shows a line of text, and lets the user type another.
type TextField struct {
	textInput
	// Placeholder is shown while the text is empty.
	Placeholder string
	text        string
}

// NewTextField returns a text field. commit may refuse the text; the field changes only with SetText.
func NewTextField(commit func(text string) error) *TextField {
	f := &TextField{}
	f.accept = commit
	f.extend(f)
	return f
}

// Text returns the text shown.
func (f *TextField) Text() string { return f.text }

// SetText shows a text.
func (f *TextField) SetText(text string) {
	if text != f.text {
		f.dropRefused()
	}
	update(f, &f.text, text)
}

// Edit starts typing.
func (f *TextField) Edit() { f.begin(f.text) }

// Tapped implements [fyne.Tappable].
func (f *TextField) Tapped(*fyne.PointEvent) { f.Edit() }

// TypedKey implements [fyne.Focusable].
func (f *TextField) TypedKey(event *fyne.KeyEvent) {
	switch {
	case IsEnter(event.Name):
		f.Edit()
	case event.Name == fyne.KeyEscape && canvasOf(f).Overlays().Top() == nil: // in a dialog, Esc closes that
		Unfocus(f)
	case len(event.Name) > 1: // a letter is the start of a text, not a shortcut
		f.control.TypedKey(event)
	}
}

// TypedRune implements [fyne.Focusable].
func (f *TextField) TypedRune(r rune) {
	if r == ' ' {
		return
	}
	f.Edit()
	if f.active {
		f.entry.TypedRune(r)
	}
}

// CreateRenderer implements [fyne.Widget].
func (f *TextField) CreateRenderer() fyne.WidgetRenderer {
	box, text := newBox(), newText()
	f.active = false
	f.parts = &Renderer{
		Widget:  f,
		Parts:   []fyne.CanvasObject{box, text},
		Measure: func() fyne.Size { return fyne.NewSize(60, RowHeight) },
		Arrange: func(size fyne.Size) {
			styleBox(box, theme.ColorNameInputBackground, f.focused)
			box.Resize(size)
			Place(text, Margin, 0, size.Width-Margin-Gap, size.Height)
			if shown, ink := f.shown(f.text); shown == "" {
				setText(text, f.Placeholder, theme.ColorNameDisabled)
			} else {
				setText(text, shown, ink)
			}
			f.placeEntry(size)
		},
	}
	return f.parts
}

// SetSingleLine makes an entry a single line that scrolls sideways.
func SetSingleLine(entry *widget.Entry) {
	entry.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	entry.Scroll = fyne.ScrollHorizontalOnly
}
