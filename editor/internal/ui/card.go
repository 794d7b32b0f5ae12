package ui

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
)

// IconLibrary is books on a shelf.
const IconLibrary Icon = `<path d="M2.5 2.5 H5.5 V13.5 H2.5 Z M5.5 4.5 H8.5 V13.5 H5.5 M9 4.2 L11.7 3.4 L14.3 12.7 L11.6 13.5 Z"/>`

// The size of a card's picture.
const (
	CardPictureWidth  = 148
	CardPictureHeight = 96
)

const cardBorder = 2

// CardSize is the size of every card.
var CardSize = fyne.NewSize(CardPictureWidth+2*cardBorder, CardPictureHeight+cardBorder+RowHeight)

// A Card is a button with a picture above its text.
type Card struct {
	control
	OnTapped func()
	// Placeholder stands in for the picture until there is one.
	Placeholder Icon

	text    string
	picture *canvas.Image
}

// NewCard returns a card that has no picture yet.
func NewCard(text string, tapped func()) *Card {
	c := &Card{text: text, OnTapped: tapped, picture: &canvas.Image{}}
	c.picture.Hidden = true
	c.extend(c)
	return c
}

// Text returns the card's text.
func (c *Card) Text() string { return c.text }

// SetPicture shows a picture.
func (c *Card) SetPicture(picture image.Image) {
	c.picture.Image = picture
	c.picture.Hidden = false
	c.picture.Refresh()
	c.Refresh()
}

// Picture returns the picture shown, or nil.
func (c *Card) Picture() image.Image { return c.picture.Image }

// Tapped implements [fyne.Tappable].
func (c *Card) Tapped(*fyne.PointEvent) {
	Unfocus(c)
	hideTip(c)
	c.OnTapped()
}

// TypedKey implements [fyne.Focusable].
func (c *Card) TypedKey(event *fyne.KeyEvent) {
	if isActivation(event.Name) {
		c.OnTapped()
		return
	}
	c.control.TypedKey(event)
}

// WithTool returns the card with a button in its lower right corner.
func (c *Card) WithTool(tool *Button) fyne.CanvasObject {
	corner := container.NewBorder(nil, container.NewHBox(layout.NewSpacer(), tool), nil, nil)
	return container.NewStack(c, corner)
}

// CreateRenderer implements [fyne.Widget].
func (c *Card) CreateRenderer() fyne.WidgetRenderer {
	const placeholderSize = 2 * IconSize
	box := newBox()
	text := newText()
	icon := &canvas.Image{}
	return &Renderer{
		Widget:  c,
		Parts:   []fyne.CanvasObject{box, icon, c.picture, text},
		Measure: func() fyne.Size { return CardSize },
		Arrange: func(size fyne.Size) {
			styleBox(box, theme.ColorNameButton, c.focused)
			if c.hovered {
				box.FillColor = hoverColor(box.FillColor)
			}
			box.Resize(size)
			setIcon(icon, c.Placeholder, ColorMuted)
			Place(icon, centred(size.Width, placeholderSize), centred(CardPictureHeight, placeholderSize), placeholderSize, placeholderSize)
			Place(c.picture, cardBorder, cardBorder, CardPictureWidth, CardPictureHeight)
			Place(text, Margin, size.Height-RowHeight, size.Width-Margin-RowHeight, RowHeight)
			setText(text, c.text, theme.ColorNameForeground)
		},
	}
}
