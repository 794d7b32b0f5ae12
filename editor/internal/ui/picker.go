package ui

import (
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/squall/squall/internal/base/graphics"
)

// picker chooses a colour by eye, by its linear channels or by its hex code.
type picker struct {
	content      fyne.CanvasObject
	hsv          [3]float64 // of the sRGB colour; kept so that grey does not lose its hue
	shades, hues *colorPad
	channels     *Vector
	hex          *TextField
}

func newPicker(brightest float64, change Change[[3]float64]) *picker {
	p := &picker{}
	p.shades = newColorPad(p, change, 130, func(x, y float64) [3]float64 { return [3]float64{p.hsv[0], x, 1 - y} })
	p.hues = newColorPad(p, change, 14, func(x, _ float64) [3]float64 { return [3]float64{x, p.hsv[1], p.hsv[2]} })
	p.hues.paint = func(x, _ float64) [3]float64 { return [3]float64{x, 1, 1} }
	p.channels = NewVector([]string{"R", "G", "B"}, Range{Max: brightest, High: 1}, Change[[]float64]{
		Preview: func(v []float64) { change.preview([3]float64(v)) },
		Commit:  func(v []float64) { change.Commit([3]float64(v)) },
		Cancel:  change.cancel,
	})
	p.hex = NewTextField(func(text string) error {
		linear, err := parseHex(text)
		if err == nil {
			change.Commit(linear)
		}
		return err
	})
	p.content = Rows(p.shades, p.hues, p.channels.Container, NewRow("sRGB", "", p.hex, nil).Container)
	return p
}

func (p *picker) show(linear [3]float64) {
	if linear != linearOf(rgbOf(p.hsv)) {
		var display [3]float64
		for i, channel := range linear {
			display[i] = graphics.EncodeSRGB(min(channel, 1))
		}
		p.hsv = hsvOf(display)
	}
	p.channels.SetValue(linear[:])
	p.hex.SetText(Hex(Display(linear)))
	update(p.shades, &p.shades.mark, [3]float64{p.hsv[1], 1 - p.hsv[2], p.hsv[0]})
	update(p.hues, &p.hues.mark, [3]float64{p.hsv[0], 0.5})
}

// colorPad is a gradient to click or drag in.
type colorPad struct {
	control
	picker      *picker
	change      Change[[3]float64]
	height      float32
	pick, paint func(x, y float64) (hsv [3]float64)
	mark        [3]float64 // x, y, and whatever else the gradient depends on
	dragging    bool
	cancelled   bool
}

func newColorPad(p *picker, change Change[[3]float64], height float32, pick func(x, y float64) [3]float64) *colorPad {
	pad := &colorPad{picker: p, change: change, height: height, pick: pick, paint: pick}
	pad.extend(pad)
	return pad
}

// pickAt moves the picker to the colour under the pointer, and returns it in linear RGB.
func (c *colorPad) pickAt(at fyne.Position) [3]float64 {
	unit := func(v, size float32) float64 { return float64(min(max(v/size, 0), 1)) }
	c.picker.hsv = c.pick(unit(at.X, c.Size().Width), unit(at.Y, c.Size().Height))
	return linearOf(rgbOf(c.picker.hsv))
}

func (c *colorPad) Tapped(event *fyne.PointEvent) { c.change.Commit(c.pickAt(event.Position)) }

func (c *colorPad) Dragged(event *fyne.DragEvent) {
	if !c.dragging {
		Focus(c)
		c.dragging = true
		c.cancelled = false
	}
	if !c.cancelled {
		c.change.preview(c.pickAt(event.Position))
	}
}

func (c *colorPad) DragEnd() {
	c.dragging = false
	if !c.cancelled {
		c.change.Commit(linearOf(rgbOf(c.picker.hsv)))
	}
}

func (c *colorPad) TypedKey(event *fyne.KeyEvent) {
	if c.dragging && event.Name == fyne.KeyEscape {
		c.cancelled = true
		c.change.cancel()
		return
	}
	c.control.TypedKey(event)
}

func (c *colorPad) CreateRenderer() fyne.WidgetRenderer {
	const ring = 10
	gradient := canvas.NewRasterWithPixels(func(x, y, width, height int) color.Color {
		rgb := rgbOf(c.paint(float64(x)/float64(width), float64(y)/float64(height)))
		return color.RGBA{R: uint8(255 * rgb[0]), G: uint8(255 * rgb[1]), B: uint8(255 * rgb[2]), A: 255}
	})
	outer := &canvas.Circle{StrokeColor: color.Black, StrokeWidth: 1}
	inner := &canvas.Circle{StrokeColor: color.White, StrokeWidth: 1.5}
	painted := 0.0
	return &Renderer{
		Widget:  c,
		Parts:   []fyne.CanvasObject{gradient, outer, inner},
		Measure: func() fyne.Size { return fyne.NewSize(216, c.height) },
		Arrange: func(size fyne.Size) {
			gradient.Resize(size)
			if painted != c.mark[2] {
				painted = c.mark[2]
				Redraw(gradient)
			}
			x := float32(c.mark[0])*size.Width - ring/2
			y := float32(c.mark[1])*size.Height - ring/2
			Place(outer, x-1, y-1, ring+2, ring+2)
			Place(inner, x, y, ring, ring)
		},
	}
}

func rgbOf(hsv [3]float64) (rgb [3]float64) {
	for i, offset := range [3]float64{5, 3, 1} {
		k := math.Mod(offset+6*hsv[0], 6)
		rgb[i] = hsv[2] * (1 - hsv[1]*max(0, min(k, 4-k, 1)))
	}
	return rgb
}

func hsvOf(rgb [3]float64) [3]float64 {
	r := rgb[0]
	g := rgb[1]
	b := rgb[2]
	top := max(r, g, b)
	chroma := top - min(r, g, b)
	if chroma == 0 {
		return [3]float64{0, 0, top}
	}
	sixths := 4 + (r-g)/chroma
	switch top {
	case r:
		sixths = math.Mod(6+(g-b)/chroma, 6)
	case g:
		sixths = 2 + (b-r)/chroma
	}
	return [3]float64{sixths / 6, chroma / top, top}
}
