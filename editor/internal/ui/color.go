package ui

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/squall/squall/internal/base/graphics"
)

// A ColorField is a swatch of a linear RGB colour. Clicking it opens a picker.
type ColorField struct {
	control
	// Max is the brightest that a channel may be.
	Max    float64
	Change Change[[3]float64]

	value  [3]float64
	picker *picker // while it is open
}

// NewColorField returns a colour field whose channels run from 0 to brightest.
func NewColorField(brightest float64, change Change[[3]float64]) *ColorField {
	f := &ColorField{Max: brightest, Change: change}
	f.extend(f)
	return f
}

// Value returns the colour shown.
func (f *ColorField) Value() [3]float64 { return f.value }

// SetValue shows a colour.
func (f *ColorField) SetValue(linear [3]float64) {
	update(f, &f.value, linear)
	if f.picker != nil {
		f.picker.show(linear)
	}
}

// Tapped implements [fyne.Tappable].
func (f *ColorField) Tapped(*fyne.PointEvent) {
	if f.disabled {
		return
	}
	hideTip(f)
	Unfocus(f)
	f.picker = newPicker(f.Max, f.Change)
	f.picker.show(f.value)
	popup := widget.NewPopUp(Inset(Gap, Gap, f.picker.content), canvasOf(f))
	popup.ShowAtPosition(positionOf(f).AddXY(f.Size().Width-popup.MinSize().Width, f.Size().Height+2))
}

// TypedKey implements [fyne.Focusable].
func (f *ColorField) TypedKey(event *fyne.KeyEvent) {
	if isActivation(event.Name) {
		f.Tapped(nil)
		return
	}
	f.control.TypedKey(event)
}

// CreateRenderer implements [fyne.Widget].
func (f *ColorField) CreateRenderer() fyne.WidgetRenderer {
	box, swatch, text := newBox(), newBox(), newText()
	return &Renderer{
		Widget:  f,
		Parts:   []fyne.CanvasObject{box, swatch, text},
		Measure: func() fyne.Size { return fyne.NewSize(48, RowHeight) },
		Arrange: func(size fyne.Size) {
			styleBox(box, theme.ColorNameInputBackground, f.focused)
			swatch.FillColor = displayHue(f.value)
			swatch.StrokeColor = theme.Color(theme.ColorNameInputBorder)
			swatch.StrokeWidth = 1
			box.Resize(size)
			Place(swatch, 3, 3, size.Width-6, size.Height-6)
			swatch.Hidden = f.mixed
			text.Hidden = !f.mixed
			Place(text, Margin, 0, size.Width-Margin, size.Height)
			setText(text, MixedText, ColorMuted)
		},
	}
}

// Display returns how a linear RGB colour looks on screen.
func Display(linear [3]float64) color.NRGBA {
	return color.NRGBA{
		R: graphics.SRGBByte(linear[0]),
		G: graphics.SRGBByte(linear[1]),
		B: graphics.SRGBByte(linear[2]),
		A: 255,
	}
}

// linearOf decodes an sRGB colour, to four places so that documents stay readable.
func linearOf(display [3]float64) (linear [3]float64) {
	for i, v := range display {
		linear[i] = math.Round(graphics.DecodeSRGB(v)*1e4) / 1e4
	}
	return linear
}

// parseHex reads #rrggbb or #rgb, as a paint program shows it.
func parseHex(text string) ([3]float64, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	n, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		return [3]float64{}, fmt.Errorf("%q is not a colour; write one such as #ffb870", text)
	}
	return linearOf([3]float64{float64(n>>16) / 255, float64(n>>8&255) / 255, float64(n&255) / 255}), nil
}
