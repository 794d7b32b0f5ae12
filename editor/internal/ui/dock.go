package ui

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Side is an edge of the window.
type Side int

// The edges that take a dock.
const (
	Left Side = iota
	Right
	Bottom
)

const gutter = 4

// Dock sets a panel at one side of a centre, with a gutter to drag between them. The panel keeps
// its size as the window grows, and takes no room while hidden. resized gets the size after a drag.
func Dock(side Side, panel, centre fyne.CanvasObject, size float32, resized func(float32)) *fyne.Container {
	g := &dockGutter{side: side, panel: panel, centre: centre, extent: size, resized: resized}
	g.ExtendBaseWidget(g)
	g.dock = container.New(dockLayout{g}, centre, g, panel)
	if side == Left { // Tab goes through the objects in order
		g.dock.Objects = []fyne.CanvasObject{panel, g, centre}
	}
	return g.dock
}

type dockGutter struct {
	widget.BaseWidget
	side          Side
	dock          *fyne.Container
	panel, centre fyne.CanvasObject
	extent        float32
	resized       func(float32)
}

func (g *dockGutter) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(newFill(ColorChrome, fyne.Size{}))
}

func (g *dockGutter) Cursor() desktop.Cursor {
	if g.side == Bottom {
		return desktop.VResizeCursor
	}
	return desktop.HResizeCursor
}

func (g *dockGutter) Dragged(event *fyne.DragEvent) {
	at := event.AbsolutePosition.Subtract(positionOf(g.dock))
	size := g.dock.Size()
	switch g.side {
	case Left:
		g.extent = at.X
	case Right:
		g.extent = size.Width - at.X
	case Bottom:
		g.extent = size.Height - at.Y
	}
	g.extent -= gutter / 2
	g.dock.Layout.Layout(nil, size)
}

func (g *dockGutter) DragEnd() {
	g.extent = g.along(g.panel.Size())
	g.resized(g.extent)
}

// along is the part of a size that the gutter divides.
func (g *dockGutter) along(size fyne.Size) float32 {
	if g.side == Bottom {
		return size.Height
	}
	return size.Width
}

type dockLayout struct{ *dockGutter }

func (d dockLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	centre := d.centre.MinSize()
	if !d.panel.Visible() {
		return centre
	}
	panel := d.panel.MinSize()
	if d.side == Bottom {
		return fyne.NewSize(max(panel.Width, centre.Width), panel.Height+gutter+centre.Height)
	}
	return fyne.NewSize(panel.Width+gutter+centre.Width, max(panel.Height, centre.Height))
}

func (d dockLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	var panel, gap float32
	if d.panel.Visible() {
		gap = gutter
		most := d.along(size) - gap - d.along(d.centre.MinSize())
		least := d.along(d.panel.MinSize())
		panel = float32(math.Round(float64(max(min(d.extent, most), least))))
	}
	rest := d.along(size) - panel - gap
	order := []fyne.CanvasObject{d.centre, d.dockGutter, d.panel}
	extents := []float32{rest, gap, panel}
	if d.side == Left {
		slices.Reverse(order)
		slices.Reverse(extents)
	}
	var at float32
	for i, object := range order {
		if d.side == Bottom {
			Place(object, 0, at, size.Width, extents[i])
		} else {
			Place(object, at, 0, extents[i], size.Height)
		}
		at += extents[i]
	}
}
