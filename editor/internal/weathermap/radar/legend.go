package radar

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Measures of the legend, in the window's units.
const (
	// LegendHeight is how much of the map's foot the legend covers.
	LegendHeight = 28
	margin       = 8
)

// legend draws each of a layer's ramps along the foot of the map, wider the more stops it has.
func (p *pen) legend(layer *Layer, size mgl64.Vec2) {
	const barHeight, widest = 7, 420
	top := size.Y() - LegendHeight
	p.fill(0, top, size.X()+1, size.Y()+1, shadowColor)
	stops := 0
	for _, r := range layer.ramps {
		stops += len(r.stops)
	}
	perStop := (min(size.X(), widest) - margin) / float64(stops)
	left := float64(margin)
	for _, r := range layer.ramps {
		width := math.Floor(perStop*float64(len(r.stops))) - margin
		p.fill(left, top+5, left+width, top+5+barHeight, color.NRGBA{70, 80, 76, 255})
		for x := 0.0; x < width; x++ {
			value := r.lowest() + float32(x/width)*(r.highest()-r.lowest())
			p.fill(left+x, top+5, left+x+1, top+5+barHeight, r.colorAt(value))
		}
		for _, s := range r.stops {
			x := width * float64((s.value-r.lowest())/(r.highest()-r.lowest()))
			labelWidth := p.textWidth(s.label)
			p.write(s.label, left+mgl64.Clamp(x-labelWidth/2, 0, width-labelWidth), size.Y()-5, textColor)
		}
		left += width + margin
	}
}

// scaleBar draws a round distance in the top left corner.
func (p *pen) scaleBar(view View) {
	const longest = 70 // units
	metres := math.Pow(10, math.Floor(math.Log10(longest*view.Scale)))
	for _, factor := range []float64{5, 2} {
		if metres*factor <= longest*view.Scale {
			metres *= factor
			break
		}
	}
	text := FormatDistance(metres)
	end := margin + metres/view.Scale
	p.fill(margin-4, 4, end+p.textWidth(text)+9, 20, shadowColor)
	p.fill(margin, 11, end, 13, textColor)
	p.write(text, end+5, 16, textColor)
}
