package plot

import (
	"math"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/weather"
)

// Sizes for the pointer, in the window's units.
const (
	minBarWidth = 14 // so that the briefest can be grasped
	grip        = 5
)

// Bar returns where a cue's turn, or a play, is drawn.
func (a Axis) Bar(span session.Span) (left, right float64) {
	left = a.X(span.At)
	return left, max(a.X(span.At+span.Length), left+minBarWidth)
}

func turnOf(cue weather.Cue) session.Span { return session.Span{At: cue.At, Length: cue.Duration} }

// BarAt returns the index of the bar at x, or -1, and whether x is on its end.
// Where bars overlap it is the one on top: the selected one, or else the latest.
func (a Axis) BarAt(spans []session.Span, selected int, x float64) (index int, end bool) {
	index = -1
	for i, span := range spans {
		left, right := a.Bar(span)
		if x < left-2 || x > right+grip {
			continue
		}
		if i == selected {
			return i, x > right-grip
		}
		if index < 0 || span.At >= spans[index].At {
			index, end = i, x > right-grip
		}
	}
	return index, end
}

// Nearest returns the index of the time that is nearest to x, or -1 if none is within reach.
func (a Axis) Nearest(times []float64, x float64) int {
	index, nearest := -1, grip+1.0
	for i, t := range times {
		if distance := math.Abs(a.X(t) - x); distance <= nearest {
			index, nearest = i, distance
		}
	}
	return index
}

// Snapped returns the anchor that t is near, such as the playhead or the end of a cue. Failing
// that it is the labelled tick that t is near, or else a round time.
func (a Axis) Snapped(t float64, anchors []float64) float64 {
	const leastStep = 4 // units
	if i := a.Nearest(anchors, a.X(t)); i >= 0 {
		return anchors[i]
	}
	if tick := rounded(t, a.Step(labelRoom)); a.Span < month && math.Abs(a.X(tick)-a.X(t)) <= grip {
		return tick
	}
	return rounded(t, a.Step(leastStep))
}
