package plot

import (
	"slices"

	"github.com/squall/squall/weather"
)

// Measures of the picture, in the window's units.
const (
	Gutter      = 68 // holds the lanes' names, left of the axis
	rulerHeight = 18
	cueHeight   = 20
	laneHeight  = 16 // of plays, storms, strikes and keys
	stateHeight = 20
	curveHeight = 44 // at least, which has room for four names
	rowHeight   = 15

	// leastRows is how many rows there is always room for.
	leastRows = 3
)

// A Lane is a stripe of the picture. One that is left out has no height.
type Lane struct{ Top, Bottom float64 }

// Holds reports whether y is in the lane.
func (l Lane) Holds(y float64) bool { return y >= l.Top && y < l.Bottom }

func (l Lane) height() float64 { return l.Bottom - l.Top }

func (l Lane) middle() float64 { return (l.Top + l.Bottom) / 2 }

// A Row is a lane for one of the world's values, or for a cycling volume.
type Row struct {
	// Value is the value's name, and empty for a volume.
	Value string
	// Index is among the values, or among the place's volumes.
	Index int
}

// Contents says which lanes are wanted, beside those that are always there.
type Contents struct {
	Plays, Storms, Strikes, Keys bool
	Rows                         []Row
}

// ContentsOf returns the lanes of a place's own timeline, or of one of its clips.
func ContentsOf(world *weather.World, place *weather.Place, inClip bool) Contents {
	c := Contents{
		Plays:   !inClip && len(place.Clips) > 0,
		Storms:  inClip || len(place.Storms) > 0,
		Strikes: inClip || len(place.Strikes) > 0,
		Keys:    inClip,
	}
	for i, name := range world.Values() {
		c.Rows = append(c.Rows, Row{Value: name, Index: i})
	}
	for i, v := range place.Volumes {
		if v.Cycle != nil && v.Enabled {
			c.Rows = append(c.Rows, Row{Index: i})
		}
	}
	return c
}

// LeastHeight is the height that the lanes need.
func (c Contents) LeastHeight() float64 {
	return c.fixedLanes().States.Bottom + curveHeight + float64(rowHeight*min(len(c.Rows), leastRows))
}

// Lanes divides the picture's height.
type Lanes struct {
	Ruler, Cues, Plays, Storms, Strikes, Hour, Wind, States, Curves, Rows Lane
	// Shown are the rows that fit, each at its full height. The first is number First, of Total.
	Shown        []Row
	First, Total int
}

// fixedLanes lays out the lanes whose height never changes.
func (c Contents) fixedLanes() (l Lanes) {
	y := 0.0
	next := func(wanted bool, height float64) Lane {
		top := y
		if wanted {
			y += height
		}
		return Lane{top, y}
	}
	l.Ruler = next(true, rulerHeight)
	l.Cues = next(true, cueHeight)
	l.Plays = next(c.Plays, laneHeight)
	l.Storms = next(c.Storms, laneHeight)
	l.Strikes = next(c.Strikes, laneHeight)
	l.Hour = next(c.Keys, laneHeight)
	l.Wind = next(c.Keys, laneHeight)
	l.States = next(true, stateHeight)
	return l
}

// Lanes divides a height. Where the rows do not all fit, they begin as near to row number first as they can.
func (c Contents) Lanes(height float64, first int) Lanes {
	l := c.fixedLanes()
	height = max(height, c.LeastHeight())
	count := min(len(c.Rows), int((height-l.States.Bottom-curveHeight)/rowHeight))
	l.Total = len(c.Rows)
	l.First = max(0, min(first, l.Total-count))
	l.Shown = c.Rows[l.First : l.First+count]
	l.Curves = Lane{l.States.Bottom, height - float64(rowHeight*count)}
	l.Rows = Lane{l.Curves.Bottom, height}
	return l
}

// Showing returns the first row at which a volume's row is in sight, scrolling no further than it must.
func (c Contents) Showing(volume int, l Lanes) (first int) {
	row := slices.Index(c.Rows, Row{Index: volume})
	if row < 0 {
		return l.First
	}
	return max(row-len(l.Shown)+1, min(l.First, row))
}

// Row returns the lane of the i-th row shown.
func (l Lanes) Row(i int) Lane {
	return Lane{l.Rows.Top + float64(i*rowHeight), l.Rows.Top + float64((i+1)*rowHeight)}
}

// RowAt returns the row at y.
func (l Lanes) RowAt(y float64) (row Row, ok bool) {
	for i, row := range l.Shown {
		if l.Row(i).Holds(y) {
			return row, true
		}
	}
	return row, false
}
