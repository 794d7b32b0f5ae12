package plot

import (
	"math"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/weather"
)

// Measures of the picture, in the window's units.
const (
	Gutter      = 68 // holds the lanes' names, left of the axis
	rulerHeight = 18
	cueHeight   = 20
	stateHeight = 20
	MinHeight   = rulerHeight + cueHeight + stateHeight + 42

	minCueWidth = 14 // so that the briefest can be grasped
	grip        = 5
)

// A Lane is a stripe of the picture.
type Lane struct{ Top, Bottom float64 }

// Holds reports whether y is in the lane.
func (l Lane) Holds(y float64) bool { return y >= l.Top && y < l.Bottom }

func (l Lane) height() float64 { return l.Bottom - l.Top }

// Lanes divides the picture's height.
type Lanes struct {
	Ruler, Cues, States, Storms, Curves, Volumes Lane
	// Rows has the index of the volume on each row of their lane.
	Rows []int
}

// NewLanes makes room for the place's cycling volumes, as many as fit. The selected one, if any, always does.
func NewLanes(height float64, volumes []weather.Volume, selected int) Lanes {
	const states = rulerHeight + cueHeight + stateHeight
	const fullRow, leastRow = 14, 4
	room := math.Floor((height - states) * 0.45)
	l := Lanes{
		Ruler:  Lane{0, rulerHeight},
		Cues:   Lane{rulerHeight, rulerHeight + cueHeight},
		States: Lane{rulerHeight + cueHeight, states},
	}
	for i, v := range volumes {
		if v.Cycle == nil || !v.Enabled {
			continue
		}
		switch {
		case len(l.Rows) < max(1, int(room/leastRow)):
			l.Rows = append(l.Rows, i)
		case i == selected:
			l.Rows[len(l.Rows)-1] = i
		}
	}
	l.Curves = Lane{states, height - min(room, float64(fullRow*len(l.Rows)))}
	l.Volumes = Lane{l.Curves.Bottom, height}
	return l
}

func (l Lanes) row(i int) Lane {
	each := l.Volumes.height() / float64(len(l.Rows))
	return Lane{l.Volumes.Top + float64(i)*each, l.Volumes.Top + float64(i+1)*each}
}

// VolumeAt returns the index of the volume whose row is at y.
func (l Lanes) VolumeAt(y float64) (index int, ok bool) {
	for i, index := range l.Rows {
		if l.row(i).Holds(y) {
			return index, true
		}
	}
	return 0, false
}

// CueBar returns where a cue's turn is drawn.
func (a Axis) CueBar(cue weather.Cue) (left, right float64) {
	left = a.X(cue.At)
	return left, max(a.X(cue.At+cue.Duration), left+minCueWidth)
}

// CueAt returns the index of the cue at x, or -1, and whether x is on its end, which resizes it.
// Where cues overlap it is the one on top: the selected one, or else the latest.
func (a Axis) CueAt(cues []weather.Cue, selected int, x float64) (index int, end bool) {
	index = -1
	for i, cue := range cues {
		left, right := a.CueBar(cue)
		if x < left-2 || x > right+grip {
			continue
		}
		if i == selected {
			return i, x > right-grip
		}
		if index < 0 || cue.At >= cues[index].At {
			index, end = i, x > right-grip
		}
	}
	return index, end
}

// Dragged returns a cue after its bar, or its end, has been dragged by so many seconds.
// It snaps to the instant snapTo, such as the playhead, when it comes near.
func (a Axis) Dragged(cue weather.Cue, end bool, seconds, snapTo float64) weather.Cue {
	snaps := func(t float64) bool { return math.Abs(a.X(t)-a.X(snapTo)) <= grip }
	if !end {
		at := a.Snap(cue.At + seconds)
		if snaps(cue.At + seconds) {
			at = snapTo
		}
		cue.At = max(0, min(at, session.LastInstant))
		return cue
	}
	duration := a.Snap(cue.Duration + seconds)
	if snaps(cue.At + cue.Duration + seconds) {
		duration = milliseconds(snapTo - cue.At)
	}
	row := session.Schema.Find("places.cues.duration")
	cue.Duration = max(row.Min, min(duration, row.Max))
	return cue
}
