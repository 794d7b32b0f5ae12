package plot

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/weather"
)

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
	storms, selected := p.view.Direction.Storms, p.view.selected(session.Storm)
	if len(storms) == 0 {
		p.invite("Click here to send a storm", p.view.Lanes.Storms)
	}
	for i := range storms {
		if i != selected {
			p.storm(i, false)
		}
	}
	if selected >= 0 {
		p.storm(selected, true)
	}
}

func (p *Painter) storm(index int, selected bool) {
	storm := &p.view.Direction.Storms[index]
	c := mix(p.view.Palette.Well, p.legible(StateColor(p.view.World, storm.Preset)), 0.5)
	for left, right := range p.view.Axis.passages(storm) {
		p.labelledBar(cmp.Or(storm.ID, fmt.Sprint("storm ", index+1)), left, right, p.view.Lanes.Storms, c, selected)
	}
}
