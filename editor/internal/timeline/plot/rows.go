package plot

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/weather"
)

var valueColor = color.RGBA{0xc9, 0x7b, 0xd9, 0xff}

func (p *Painter) rows() {
	for i, row := range p.view.Lanes.Shown {
		lane := p.view.Lanes.Row(i)
		if row.Value != "" {
			p.value(row.Index, lane)
		} else {
			p.volume(row.Index, lane)
		}
		p.fill(0, p.view.Axis.Width, Lane{lane.Top, lane.Top + 1}, p.view.Palette.Panel)
	}
}

// value draws one of the world's values between its least and its greatest in sight, and writes those.
func (p *Painter) value(index int, lane Lane) {
	v := p.view.Survey
	if v == nil || index >= len(v.columns[0].values) { // a survey of the world before it had this one
		return
	}
	low, high := math.Inf(1), math.Inf(-1)
	for i := range v.columns {
		low = min(low, v.columns[i].values[index])
		high = max(high, v.columns[i].values[index])
	}
	text := quantity.Format(low, "")
	share := func(*column) float64 { return 0.5 }
	if most := quantity.Format(high, ""); most != text {
		const least = 0.01 // so that the line shows at its lowest
		text += " to " + most
		share = func(c *column) float64 { return max(least, (c.values[index]-low)/(high-low)) }
	}
	p.curve(share, lane.Bottom-1, lane.height()-3, valueColor, 0.2)
	axis := p.view.Axis
	right := axis.Width
	if axis.InClip() {
		right = min(right, axis.X(axis.Length)) // what lies past the clip's end is dimmed
	}
	p.write(text, max(0, right-p.width(text)-6), right, lane, p.view.Palette.Text)
}

func (p *Painter) volume(index int, lane Lane) {
	a, colors := p.view.Axis, p.view.Palette
	volume := &p.view.Place.Volumes[index]
	c := rainColor
	if volume.Kind == weather.Snow {
		c = snowColor
	}
	if index == p.view.selected(session.Volume) {
		p.fill(0, a.Width, lane, mix(colors.Well, colors.Accent, 0.25))
	}
	// A cycle too quick to be seen shows as its mean.
	period := volume.Cycle.Period()
	blurred := period/a.Span*a.Width < 4
	mean := (volume.Cycle.WetSeconds + volume.Cycle.TransitionSeconds) / period
	p.across(func(x int, t float64) {
		level := volume.IntensityAt(a.Origin + t)
		opacity := 0.85
		if blurred {
			level = volume.Intensity
			opacity *= mean
		}
		p.stroke(x, lane.Bottom-(lane.height()-2)*min(level, 1), lane.Bottom, c, opacity)
	})
}

// rowNames names the rows in the gutter. Where some are out of sight, a scroll bar says how many.
func (p *Painter) rowNames() {
	lanes, colors := p.view.Lanes, p.view.Palette
	for i, row := range lanes.Shown {
		name, ink := row.Value, mix(valueColor, colors.Text, 0.3)
		if name == "" {
			name = cmp.Or(p.view.Place.Volumes[row.Index].ID, fmt.Sprint("volume ", row.Index+1))
			ink = colors.Muted
		}
		// Shorten the name until it fits. Its end stays, since copies differ only in their numbers.
		const longest, ending = 12, 2
		letters := []rune(name)
		for n := min(len(letters), longest); !p.name(name, lanes.Row(i), ink) && n > ending; n-- {
			name = string(letters[:n-ending-1]) + "…" + string(letters[len(letters)-ending:])
		}
	}
	if len(lanes.Shown) < lanes.Total {
		each := lanes.Rows.height() / float64(lanes.Total)
		top := lanes.Rows.Top + each*float64(lanes.First)
		p.fill(2-Gutter, 5-Gutter, lanes.Rows, colors.Well)
		p.fill(2-Gutter, 5-Gutter, Lane{top, top + each*float64(len(lanes.Shown))}, colors.Muted)
	}
}
