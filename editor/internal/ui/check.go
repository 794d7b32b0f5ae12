package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

// A Check is a tick box with an optional text.
type Check struct {
	control
	// OnChanged is called with the value that the user asks for. The box changes only with SetChecked.
	OnChanged func(bool)

	text    string
	checked bool
}

// NewCheck returns a tick box.
func NewCheck(text string, changed func(bool)) *Check {
	c := &Check{text: text, OnChanged: changed}
	c.extend(c)
	return c
}

// Text returns the text beside the box.
func (c *Check) Text() string { return c.text }

// SetText changes the text beside the box.
func (c *Check) SetText(text string) { update(c, &c.text, text) }

// Checked reports whether the box is ticked.
func (c *Check) Checked() bool { return c.checked }

// SetChecked ticks or clears the box.
func (c *Check) SetChecked(checked bool) { update(c, &c.checked, checked) }

// Tapped implements [fyne.Tappable].
func (c *Check) Tapped(*fyne.PointEvent) {
	Unfocus(c)
	c.toggle()
}

// TypedKey implements [fyne.Focusable].
func (c *Check) TypedKey(event *fyne.KeyEvent) {
	if isActivation(event.Name) {
		c.toggle()
		return
	}
	c.control.TypedKey(event)
}

func (c *Check) toggle() {
	hideTip(c)
	if !c.disabled {
		c.OnChanged(!c.checked || c.mixed)
	}
}

// CreateRenderer implements [fyne.Widget].
func (c *Check) CreateRenderer() fyne.WidgetRenderer {
	const indent = IconSize + Gap + 2
	box := newBox()
	tick := &canvas.Image{}
	dash := &canvas.Rectangle{}
	text := newText()
	return &Renderer{
		Widget:  c,
		Parts:   []fyne.CanvasObject{box, tick, dash, text},
		Measure: func() fyne.Size { return fyne.NewSize(indent+TextWidth(c.text, fyne.TextStyle{}), RowHeight) },
		Arrange: func(size fyne.Size) {
			fill := theme.ColorNameInputBackground
			mark := Icon("")
			if c.checked {
				fill = theme.ColorNamePrimary
				mark = IconCheck
			}
			if c.mixed {
				fill = theme.ColorNamePrimary
				mark = ""
			}
			if c.checked && c.disabled {
				fill = theme.ColorNameDisabled
			}
			styleBox(box, fill, c.focused)
			if !c.checked && !c.focused {
				box.StrokeColor = theme.Color(theme.ColorNameInputBorder)
				box.StrokeWidth = 1
			}
			if c.hovered && !c.disabled {
				box.FillColor = hoverColor(box.FillColor)
			}
			setIcon(tick, mark, theme.ColorNameForegroundOnPrimary)
			top := centred(size.Height, IconSize)
			Place(box, 0, top, IconSize, IconSize)
			Place(tick, 0, top, IconSize, IconSize)
			dash.Hidden = !c.mixed
			dash.FillColor = theme.Color(theme.ColorNameForegroundOnPrimary)
			Place(dash, Gap, top+IconSize/2-1, IconSize-2*Gap, 2)
			Place(text, indent, 0, size.Width-indent, size.Height)
			setText(text, c.text, c.ink())
		},
	}
}
