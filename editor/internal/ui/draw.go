package ui

import (
	"image/color"
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

// A Renderer draws a widget from a list of objects. Arrange styles and places them, and is
// called after every resize and refresh. Measure is called only then too, and not on every frame.
type Renderer struct {
	Widget  fyne.Widget
	Parts   []fyne.CanvasObject
	Measure func() fyne.Size
	Arrange func(fyne.Size)

	minSize  fyne.Size
	arranged *fyne.Size
}

// Destroy implements [fyne.WidgetRenderer].
func (r *Renderer) Destroy() {}

// Objects implements [fyne.WidgetRenderer].
func (r *Renderer) Objects() []fyne.CanvasObject { return r.Parts }

// Layout implements [fyne.WidgetRenderer]. Fyne calls it whenever it meets a new part, so arranging
// again at the same size would keep a widget that makes its parts afresh repainting for ever.
func (r *Renderer) Layout(size fyne.Size) {
	if r.arranged == nil || *r.arranged != size {
		r.arranged = &size
		r.Arrange(size)
	}
}

// MinSize implements [fyne.WidgetRenderer].
func (r *Renderer) MinSize() fyne.Size {
	if r.minSize.IsZero() && r.Measure != nil {
		r.minSize = r.Measure()
	}
	return r.minSize
}

// Refresh implements [fyne.WidgetRenderer]. It refreshes no part but the widgets among them.
func (r *Renderer) Refresh() {
	r.minSize = fyne.Size{}
	r.arranged = nil
	r.Layout(r.Widget.Size())
	for _, part := range r.Parts {
		switch part.(type) {
		case fyne.Widget, *fyne.Container:
			part.Refresh()
		}
	}
	repaint(r.Widget)
}

// repaint asks for a new frame. Refreshing a widget on its canvas would also drop the textures of its icons.
func repaint(object fyne.CanvasObject) {
	if c := canvasOf(object); c != nil {
		c.Refresh(nothing)
	}
}

var nothing = &canvas.Rectangle{}

// Redraw has a raster painted afresh. Its own Refresh does nothing if Fyne has forgotten its canvas.
func Redraw(raster *canvas.Raster) {
	if c := canvasOf(raster); c != nil {
		c.Refresh(raster)
	}
}

// canvasOf falls back on the main window's. Fyne knows an object's canvas only once it has painted
// it, and forgets it until the next paint if nobody asks for a minute.
func canvasOf(object fyne.CanvasObject) fyne.Canvas {
	driver := fyne.CurrentApp().Driver()
	if c := driver.CanvasForObject(object); c != nil || len(driver.AllWindows()) == 0 {
		return c
	}
	return driver.AllWindows()[0].Canvas()
}

// Place moves and resizes an object.
func Place(object fyne.CanvasObject, x, y, width, height float32) {
	object.Move(fyne.NewPos(x, y))
	object.Resize(fyne.NewSize(max(width, 0), max(height, 0)))
}

// centred returns where something of a length starts, in whole units, to be in the middle of some room.
func centred(room, length float32) float32 { return float32(int(room-length) / 2) }

// SetVisible shows or hides an object.
func SetVisible(object fyne.CanvasObject, visible bool) {
	if visible == object.Visible() {
		return
	}
	if visible {
		object.Show()
		object.Refresh()
	} else {
		object.Hide()
	}
}

// update sets a field of a widget, and refreshes the widget if that changed it.
func update[T comparable](w fyne.CanvasObject, field *T, value T) {
	if *field != value {
		*field = value
		w.Refresh()
	}
}

func newText() *canvas.Text { return &canvas.Text{TextSize: TextSize} }

func newBox() *canvas.Rectangle { return &canvas.Rectangle{CornerRadius: radius} }

// styleBox fills a box with a theme colour, or "" for none, and rings it if it has the focus.
func styleBox(box *canvas.Rectangle, fill fyne.ThemeColorName, focused bool) {
	box.FillColor = color.Transparent
	box.StrokeColor = color.Transparent
	box.StrokeWidth = 0
	if fill != "" {
		box.FillColor = theme.Color(fill)
	}
	if focused {
		box.StrokeColor = theme.Color(theme.ColorNameHyperlink)
		box.StrokeWidth = 1
	}
}

// hoverColor returns a colour as it looks under the pointer.
func hoverColor(base color.Color) color.Color {
	r, g, b, a := base.RGBA()
	hr, hg, hb, ha := theme.Color(theme.ColorNameHover).RGBA()
	over := func(under, top uint32) uint16 { return uint16(top + under*(0xffff-ha)/0xffff) }
	return color.RGBA64{R: over(r, hr), G: over(g, hg), B: over(b, hb), A: over(a, ha)}
}

// TextWidth measures a line in the kit's text size.
func TextWidth(text string, style fyne.TextStyle) float32 {
	return fyne.MeasureText(text, TextSize, style).Width
}

// setText shows as much of a line as fits the text's width.
func setText(t *canvas.Text, line string, ink fyne.ThemeColorName) {
	t.Color = theme.Color(ink)
	t.Text = line
	fits := func(s string) bool { return fyne.MeasureText(s, t.TextSize, t.TextStyle).Width <= t.Size().Width+0.5 }
	if fits(line) {
		return
	}
	runes := []rune(line)
	runes = runes[:min(len(runes), 400)]
	n := sort.Search(len(runes), func(n int) bool { return !fits(string(runes[:n+1]) + "…") })
	t.Text = string(runes[:n]) + "…"
}

// Shorten cuts a user's text to at most so many characters, for a place that would otherwise grow to fit it.
func Shorten(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}
