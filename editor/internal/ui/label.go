package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Label is one line of text, cut short with an ellipsis where it does not fit.
type Label struct {
	widget.BaseWidget
	Align fyne.TextAlign
	Bold  bool
	// Width is the least width. Zero asks for the whole text; set it where the text keeps changing,
	// so that the window is not laid out again each time.
	Width float32
	// Tip is shown when the pointer rests on the label.
	Tip string

	text string
	ink  fyne.ThemeColorName
}

// NewLabel returns a label in the foreground colour.
func NewLabel(text string) *Label {
	l := &Label{text: text, ink: theme.ColorNameForeground}
	l.ExtendBaseWidget(l)
	return l
}

// NewCaption returns a label in the muted colour.
func NewCaption(text string) *Label {
	l := NewLabel(text)
	l.ink = ColorMuted
	return l
}

// NewHeading returns a bold label.
func NewHeading(text string) *Label {
	l := NewLabel(text)
	l.Bold = true
	return l
}

// Text returns the whole text.
func (l *Label) Text() string { return l.text }

// SetText changes the text.
func (l *Label) SetText(text string) { update(l, &l.text, text) }

// SetColor changes the text's colour.
func (l *Label) SetColor(ink fyne.ThemeColorName) { update(l, &l.ink, ink) }

// MouseIn implements [desktop.Hoverable].
func (l *Label) MouseIn(*desktop.MouseEvent) {
	tip := l.Tip
	if tip == "" && TextWidth(l.text, fyne.TextStyle{Bold: l.Bold}) > l.Size().Width {
		tip = l.text
	}
	showTip(l, tip, tipDelay)
}

// MouseMoved implements [desktop.Hoverable].
func (l *Label) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements [desktop.Hoverable].
func (l *Label) MouseOut() { hideTip(l) }

// CreateRenderer implements [fyne.Widget].
func (l *Label) CreateRenderer() fyne.WidgetRenderer {
	text := newText()
	return &Renderer{
		Widget: l,
		Parts:  []fyne.CanvasObject{text},
		Measure: func() fyne.Size {
			if l.Width > 0 {
				return fyne.NewSize(l.Width, RowHeight)
			}
			return fyne.NewSize(TextWidth(l.text, fyne.TextStyle{Bold: l.Bold}), RowHeight)
		},
		Arrange: func(size fyne.Size) {
			text.Alignment = l.Align
			text.TextStyle.Bold = l.Bold
			text.Resize(size)
			setText(text, l.text, l.ink)
		},
	}
}

// A Note is wrapped text. It is hidden while it is empty.
type Note struct {
	widget.BaseWidget
	text string
	ink  fyne.ThemeColorName
}

// NewNote returns wrapped text in one of the theme's colours.
func NewNote(text string, ink fyne.ThemeColorName) *Note {
	n := &Note{text: text, ink: ink}
	n.Hidden = text == ""
	n.ExtendBaseWidget(n)
	return n
}

// Text returns the note's text.
func (n *Note) Text() string { return n.text }

// SetText changes the text.
func (n *Note) SetText(text string) {
	update(n, &n.text, text)
	SetVisible(n, text != "")
}

// CreateRenderer implements [fyne.Widget].
func (n *Note) CreateRenderer() fyne.WidgetRenderer {
	r := &Renderer{Widget: n}
	r.Measure = func() fyne.Size { return fyne.NewSize(60, float32(max(len(r.Parts), 1))*lineHeight+2) }
	r.Arrange = func(size fyne.Size) {
		if size.Width <= 0 {
			return
		}
		r.Parts = nil
		r.minSize = fyne.Size{}
		for i, line := range wrap(n.text, size.Width) {
			text := newText()
			Place(text, 0, float32(i)*lineHeight+1, size.Width, lineHeight)
			setText(text, line, n.ink)
			r.Parts = append(r.Parts, text)
		}
	}
	return r
}
