package view

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	_ "github.com/squall/squall/editor/internal/locale"
	"github.com/squall/squall/editor/internal/ui"
)

// forgetfulApp is Fyne after an idle minute, when it no longer knows any object's canvas.
type forgetfulApp struct {
	fyne.App
	driver forgetfulDriver
}

func (a forgetfulApp) Driver() fyne.Driver { return a.driver }

type forgetfulDriver struct {
	fyne.Driver
	window fyne.Window
}

func (forgetfulDriver) CanvasForObject(fyne.CanvasObject) fyne.Canvas { return nil }
func (d forgetfulDriver) AllWindows() []fyne.Window                   { return []fyne.Window{d.window} }

type watchedWindow struct {
	fyne.Window
	canvas *watchedCanvas
}

func (w watchedWindow) Canvas() fyne.Canvas { return w.canvas }

type watchedCanvas struct {
	fyne.Canvas
	refreshed []fyne.CanvasObject
}

func (c *watchedCanvas) Refresh(object fyne.CanvasObject) { c.refreshed = append(c.refreshed, object) }

func TestAFrameIsShownAfterFyneForgetsTheViewport(t *testing.T) {
	app := test.NewTempApp(t)
	window := app.NewWindow("")
	window.SetContent(ui.NewRoot(&canvas.Rectangle{}))
	watched := &watchedCanvas{Canvas: window.Canvas()}
	fyne.SetCurrentApp(forgetfulApp{app, forgetfulDriver{app.Driver(), watchedWindow{window, watched}}})

	v := &View{raster: &canvas.Raster{}, patcher: newPatcher()}
	v.patcher.texture = 1
	if v.canPatch() {
		t.Error("the frame would be patched in, at no known position")
	}
	v.repaint()
	if !slices.Contains(watched.refreshed, fyne.CanvasObject(v.raster)) {
		t.Error("Fyne was not asked to paint it either")
	}
}
