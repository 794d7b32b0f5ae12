package plot

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/weather"
)

const stormHeight = 16

// WithStorms returns the lanes with one for storms, taken from the top of the curves.
func (l Lanes) WithStorms() Lanes {
	l.Storms = Lane{l.Curves.Top, l.Curves.Top + stormHeight}
	l.Curves.Top = l.Storms.Bottom
	return l
}

// passages yields where the bar of each passage of a storm that is in sight begins and ends.
// Passages too frequent to be told apart are one bar.
func (a Axis) passages(storm *weather.Storm) iter.Seq2[float64, float64] {
	const leastWidth = 4
	return func(yield func(left, right float64) bool) {
		start := session.StormStart(storm, a.From)
		if period := storm.RepeatSeconds / a.Span * a.Width; period > 0 && period < leastWidth {
			yield(a.X(start), a.Width+grip)
			return
		}
		for a.X(start) < a.Width {
			left := a.X(start)
			if !yield(left, max(a.X(start+storm.Duration), left+leastWidth/2)) || storm.RepeatSeconds == 0 {
				return
			}
			start += storm.RepeatSeconds
		}
	}
}

// StormAt returns the index of the storm at x, or -1, and whether x is on the end of its bar, which resizes it.
// Where storms overlap it is the one on top: the selected one, or else the last.
func (a Axis) StormAt(storms []weather.Storm, selected int, x float64) (index int, end bool) {
	index = -1
	for i := range storms {
		for left, right := range a.passages(&storms[i]) {
			if x >= left-2 && x <= right+grip && (index < 0 || index != selected) {
				index, end = i, x > right-grip && right-left > 2*grip
			}
		}
	}
	return index, end
}

func (p *Painter) storms() {
	for i := range p.view.Place.Storms {
		if i != p.view.Storm {
			p.storm(i)
		}
	}
	if p.view.Storm >= 0 && p.view.Storm < len(p.view.Place.Storms) {
		p.storm(p.view.Storm)
	}
}

func (p *Painter) storm(index int) {
	lane, colors := p.view.Lanes.Storms, p.view.Palette
	storm := &p.view.Place.Storms[index]
	c := mix(colors.Well, p.legible(StateColor(p.view.World, storm.Preset)), 0.5)
	edge := colors.Well
	if index == p.view.Storm {
		edge = colors.Accent
	}
	for left, right := range p.view.Axis.passages(storm) {
		p.fill(left-1, right+1, Lane{lane.Top + 1, lane.Bottom}, edge)
		p.fill(left, right, Lane{lane.Top + 2, lane.Bottom - 1}, c)
		p.write(cmp.Or(storm.ID, fmt.Sprint("storm ", index+1)), max(left, 0)+5, right-2, lane, inkOn(c))
	}
}
