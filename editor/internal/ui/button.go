package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// ButtonStyle is the shape of a button.
type ButtonStyle int

// The shapes of a button.
const (
	Raised   ButtonStyle = iota
	Flat                 // no background until the pointer is on it, for tool strips
	Tile                 // the icon above the text
	Dropdown             // the text on the left and an arrow on the right
	Link                 // like Dropdown, with an arrow that leads on
	Heading              // a section's title bar
	Tab                  // a dock's tab
)

// A Button has an icon, a text or both, and is highlighted while it is on.
type Button struct {
	control
	Style    ButtonStyle
	OnTapped func()

	text string
	icon Icon
	on   bool
}

// NewButton returns a raised button. Either of text and icon may be empty.
func NewButton(text string, icon Icon, tapped func()) *Button {
	b := &Button{text: text, icon: icon, OnTapped: tapped}
	b.extend(b)
	return b
}

// NewTool returns a flat button with an icon and a tooltip.
func NewTool(icon Icon, tip string, tapped func()) *Button {
	b := NewButton("", icon, tapped)
	b.Style = Flat
	b.Tip = tip
	return b
}

// NewMenuButton returns a dropdown that builds its menu each time it opens.
func NewMenuButton(text string, items func() []*fyne.MenuItem) *Button {
	b := NewButton(text, "", nil)
	b.Style = Dropdown
	b.OnTapped = func() { ShowMenu(b, items()) }
	return b
}

// ShowMenu opens a menu below an object.
func ShowMenu(below fyne.CanvasObject, items []*fyne.MenuItem) {
	menu := widget.NewPopUpMenu(fyne.NewMenu("", items...), canvasOf(below))
	menu.Resize(menu.MinSize().Max(fyne.NewSize(below.Size().Width, 0)))
	menu.ShowAtPosition(positionOf(below).AddXY(0, below.Size().Height+1))
}

// ShowMenuAt opens a menu at a position in the window of an object.
func ShowMenuAt(in fyne.CanvasObject, at fyne.Position, items []*fyne.MenuItem) {
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", items...), canvasOf(in), at)
}

// Text returns the button's text.
func (b *Button) Text() string { return b.text }

// SetText changes the button's text.
func (b *Button) SetText(text string) { update(b, &b.text, text) }

// Icon returns the button's icon.
func (b *Button) Icon() Icon { return b.icon }

// SetIcon changes the button's icon.
func (b *Button) SetIcon(icon Icon) { update(b, &b.icon, icon) }

// On reports whether the button is highlighted.
func (b *Button) On() bool { return b.on }

// SetOn highlights the button, or stops doing so.
func (b *Button) SetOn(on bool) { update(b, &b.on, on) }

// Tapped implements [fyne.Tappable].
func (b *Button) Tapped(*fyne.PointEvent) {
	Unfocus(b)
	b.activate()
}

// TypedKey implements [fyne.Focusable].
func (b *Button) TypedKey(event *fyne.KeyEvent) {
	if isActivation(event.Name) {
		b.activate()
		return
	}
	b.control.TypedKey(event)
}

func (b *Button) activate() {
	hideTip(b)
	if !b.disabled && b.OnTapped != nil {
		b.OnTapped()
	}
}

func (b *Button) colors() (fill, ink fyne.ThemeColorName) {
	switch {
	case b.Style == Heading:
		return theme.ColorNameHeaderBackground, b.ink()
	case b.Style == Tab && b.on:
		return theme.ColorNameBackground, b.ink()
	case b.Style == Tab:
		return "", ColorMuted
	case b.on && !b.disabled:
		return theme.ColorNamePrimary, theme.ColorNameForegroundOnPrimary
	case b.Style == Flat:
		return "", b.ink()
	case b.disabled:
		return theme.ColorNameDisabledButton, b.ink()
	}
	return theme.ColorNameButton, b.ink()
}

func (b *Button) arrow() Icon {
	if b.Style == Link {
		return IconRight
	}
	return IconDown
}

// contentWidth is the width of the icon and the text side by side.
func (b *Button) contentWidth() float32 {
	width := TextWidth(b.text, fyne.TextStyle{Bold: b.Style == Heading})
	if b.icon != "" && b.text != "" {
		width += Gap
	}
	if b.icon != "" {
		width += IconSize
	}
	return width
}

func (b *Button) measure() fyne.Size {
	switch {
	case b.Style == Tile:
		return fyne.NewSize(40, 44)
	case b.Style == Dropdown || b.Style == Link:
		return fyne.NewSize(min(b.contentWidth(), 130)+Margin+IconSize+Gap, RowHeight)
	case b.Style == Heading:
		return fyne.NewSize(80, RowHeight+2)
	case b.Style == Tab:
		return fyne.NewSize(b.contentWidth()+2*Margin+Gap, RowHeight+Gap)
	case b.text == "":
		return fyne.NewSize(RowHeight+2, RowHeight)
	}
	return fyne.NewSize(b.contentWidth()+2*Margin, RowHeight)
}

// CreateRenderer implements [fyne.Widget].
func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	box := newBox()
	text := newText()
	icon := &canvas.Image{}
	arrow := &canvas.Image{}
	arrange := func(size fyne.Size) {
		fill, ink := b.colors()
		styleBox(box, fill, b.focused)
		if b.hovered && !b.disabled {
			box.FillColor = hoverColor(box.FillColor)
		}
		box.Resize(size)
		setIcon(icon, b.icon, ink)
		arrow.Hidden = true
		left := max(centred(size.Width, b.contentWidth()), 1)
		right := size.Width
		top := centred(size.Height, IconSize)
		switch b.Style {
		case Tile:
			const tileIcon = 20
			text.Alignment = fyne.TextAlignCenter
			text.TextSize = TextSize - 1
			Place(icon, centred(size.Width, tileIcon), Gap+1, tileIcon, tileIcon)
			Place(text, 0, Gap+tileIcon+1, size.Width, IconSize)
			setText(text, b.text, ink)
			return
		case Dropdown, Link:
			left, right = Margin, size.Width-IconSize-2
			setIcon(arrow, b.arrow(), ink)
			Place(arrow, right, top, IconSize, IconSize)
		case Heading:
			left = Gap
			box.CornerRadius = 0
			text.TextStyle.Bold = true
		case Tab:
			box.CornerRadius = 0
		}
		if b.icon != "" {
			Place(icon, left, top, IconSize, IconSize)
			left += IconSize + Gap
		}
		Place(text, left, 0, right-left, size.Height)
		if b.mixed {
			setText(text, MixedText, ColorMuted)
		} else {
			setText(text, b.text, ink)
		}
	}
	return &Renderer{
		Widget:  b,
		Parts:   []fyne.CanvasObject{box, icon, text, arrow},
		Measure: b.measure,
		Arrange: arrange,
	}
}
