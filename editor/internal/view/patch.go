package view

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/base/softgl"
)

// A patcher puts frames straight into the window. Fyne repaints every widget for each new frame,
// which without a GPU takes longer than drawing the frame did.
type patcher struct {
	window *softgl.Window // nil until Fyne has painted a frame
	// probe is painted just after the picture, and so finds the picture's texture still bound.
	probe   *canvas.Raster
	texture uint32    // 0 while it is not known
	size    fyne.Size // of the viewport when Fyne last painted it
	awaited bool      // Fyne has just made a new texture for the picture
}

func newPatcher() *patcher {
	p := &patcher{}
	nothing := image.NewRGBA(image.Rect(0, 0, 1, 1))
	p.probe = canvas.NewRaster(func(int, int) image.Image {
		if p.awaited && p.window != nil && p.window.CanPatch() {
			p.texture = p.window.BoundTexture()
		}
		p.awaited = false
		return nothing
	})
	p.probe.Resize(fyne.NewSquareSize(1))
	return p
}

// canPatch reports whether the front picture can be shown without Fyne.
func (v *View) canPatch() bool {
	known := fyne.CurrentApp().Driver().CanvasForObject(v) != nil // not after an idle minute, until Fyne paints again
	return known && v.patcher.texture != 0 && !v.unpainted && v.patcher.size == v.Size() && !ui.Covered(v)
}

// patch shows the front picture.
func (v *View) patch() {
	p := v.patcher
	driver := fyne.CurrentApp().Driver()
	corner := image.Pt(driver.CanvasForObject(v).PixelCoordinateForPosition(driver.AbsolutePositionForObject(v)))
	p.window.Patch(p.texture, v.front, image.Rectangle{Min: corner, Max: corner.Add(v.pixels)})
	v.painted()
}

// repaint has Fyne show the front picture.
func (v *View) repaint() {
	ui.Redraw(v.raster)
	ui.Redraw(v.patcher.probe)
}
