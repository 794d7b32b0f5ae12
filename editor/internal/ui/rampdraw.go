package ui

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

const (
	rampInset      = 8 // leaves room for the stops at the edges
	curveHeight    = 84
	gradientHeight = 44
)

// plot is the part of the ramp that runs from 0 to 1.
func (r *Ramp) plot() (at fyne.Position, size fyne.Size) {
	return fyne.NewPos(rampInset, rampInset), r.Size().SubtractWidthHeight(2*rampInset, 2*rampInset).Max(fyne.NewSize(1, 1))
}

// PositionOf returns where a stop is drawn.
func (r *Ramp) PositionOf(stop Stop) fyne.Position {
	at, size := r.plot()
	if r.gradient {
		return at.AddXY(float32(stop.At)*size.Width, size.Height-1)
	}
	return at.AddXY(float32(stop.At)*size.Width, float32(1-stop.Value[0]/r.top)*size.Height)
}

func (r *Ramp) valuesOf(position fyne.Position) (at, value float64) {
	corner, size := r.plot()
	return float64((position.X - corner.X) / size.Width), r.top * float64(1-(position.Y-corner.Y)/size.Height)
}

// paint draws a gradient, or the grid and the area under a curve.
func (r *Ramp) paint(width, height int) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	fill := func(area image.Rectangle, ink color.Color) {
		draw.Draw(picture, area, image.NewUniform(ink), image.Point{}, draw.Over)
	}
	for x := range width {
		value := r.valueAt((float64(x) + 0.5) / float64(width))
		if r.gradient {
			fill(image.Rect(x, 0, x+1, height), displayHue(value))
		} else {
			fill(image.Rect(x, int((1-value[0]/r.top)*float64(height)+0.5), x+1, height), theme.Color(theme.ColorNameSelection))
		}
	}
	for quarter := 0; quarter <= 4 && !r.gradient; quarter++ {
		x := quarter * (width - 1) / 4
		y := quarter * (height - 1) / 4
		fill(image.Rect(x, 0, x+1, height), theme.Color(theme.ColorNameHover))
		fill(image.Rect(0, y, width, y+1), theme.Color(theme.ColorNameHover))
	}
	return picture
}

// displayHue shows a colour that is brighter than white by its hue, where clipping would show white.
func displayHue(linear [3]float64) color.NRGBA {
	peak := max(linear[0], linear[1], linear[2], 1)
	return Display([3]float64{linear[0] / peak, linear[1] / peak, linear[2] / peak})
}

// lines returns the segments of a curve.
func (r *Ramp) lines() (lines []fyne.CanvasObject) {
	from := r.PositionOf(Stop{0, r.valueAt(-1)})
	for _, stop := range append(slices.Clone(r.stops), Stop{1, r.valueAt(1)}) {
		to := r.PositionOf(stop)
		if to != from {
			lines = append(lines, &canvas.Line{
				Position1:   from,
				Position2:   to,
				StrokeWidth: 1.5,
				StrokeColor: theme.Color(theme.ColorNameHyperlink),
			})
		}
		from = to
	}
	return lines
}

func (r *Ramp) marker(index int) fyne.CanvasObject {
	marker := &canvas.Rectangle{FillColor: theme.Color(theme.ColorNameHyperlink), StrokeWidth: 1}
	size := float32(9)
	marker.StrokeColor = theme.Color(theme.ColorNameInputBackground)
	if index == r.selected {
		marker.FillColor = theme.Color(theme.ColorNameForeground)
		size += 2
	}
	if r.gradient {
		marker.FillColor = displayHue(r.stops[index].Value)
		marker.StrokeColor = theme.Color(theme.ColorNameDisabled)
		size += 4
		marker.StrokeWidth = 1.5
		if index == r.selected {
			marker.StrokeColor = theme.Color(theme.ColorNameHyperlink)
			marker.StrokeWidth = 2.5
		}
	}
	at := r.PositionOf(r.stops[index])
	marker.CornerRadius = size / 2
	Place(marker, at.X-size/2, max(at.Y, rampInset)-size/2, size, size)
	return marker
}

// CreateRenderer implements [fyne.Widget].
func (r *Ramp) CreateRenderer() fyne.WidgetRenderer {
	box := newBox()
	picture := canvas.NewRaster(r.paint)
	scale := newText()
	scale.TextSize = TextSize - 2
	renderer := &Renderer{
		Widget: r,
		Measure: func() fyne.Size {
			if r.gradient {
				return fyne.NewSize(120, gradientHeight)
			}
			return fyne.NewSize(120, curveHeight)
		},
	}
	renderer.Arrange = func(size fyne.Size) {
		styleBox(box, theme.ColorNameInputBackground, r.focused)
		box.Resize(size)
		at, plot := r.plot()
		if r.gradient {
			plot.Height -= Gap
		}
		Place(picture, at.X, at.Y, plot.Width, plot.Height)
		Redraw(picture)
		renderer.Parts = []fyne.CanvasObject{box, picture}
		if !r.gradient {
			renderer.Parts = append(renderer.Parts, r.lines()...)
		}
		if r.highest > 1 {
			Place(scale, at.X+Gap, at.Y, plot.Width, IconSize)
			setText(scale, fmt.Sprintf("%g×", r.top), ColorMuted)
			renderer.Parts = append(renderer.Parts, scale)
		}
		for i := range r.stops {
			renderer.Parts = append(renderer.Parts, r.marker(i))
		}
	}
	return renderer
}
