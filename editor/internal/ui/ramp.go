package ui

import (
	"cmp"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// A Stop is one point of a [Ramp]. A curve uses only the first of its values.
type Stop struct {
	At    float64
	Value [3]float64
}

// A Ramp edits a curve or a gradient that runs from 0 to 1. Pressing on it adds a stop, which the
// same drag moves; the right button or Delete removes one. With the focus, the arrows move the
// selected stop, Page Up and Page Down choose another, and Insert adds one.
type Ramp struct {
	control
	Change Change[[]Stop]
	// Limit is the most stops that it may have.
	Limit int
	// OnSelected is called when the user chooses a stop.
	OnSelected func()

	gradient bool
	highest  float64 // that a curve's value may be
	top      float64 // the value at the top edge, which stays put during a drag
	stops    []Stop
	selected int
	drag     *rampDrag
}

type rampDrag struct {
	grabbed   fyne.Position // from the pointer to the stop
	moved     bool
	cancelled bool
	before    []Stop
}

// NewCurve returns an editor for values from 0 to highest. With no stops, it is 1 throughout.
func NewCurve(highest float64, limit int, change Change[[]Stop]) *Ramp {
	r := &Ramp{Change: change, Limit: limit, highest: highest, top: 1}
	r.extend(r)
	return r
}

// NewGradient returns an editor for linear colours. With no stops, it is white throughout.
func NewGradient(limit int, change Change[[]Stop]) *Ramp {
	r := NewCurve(1, limit, change)
	r.gradient = true
	return r
}

// SetStops shows stops, which are in order, unless the user is dragging one.
func (r *Ramp) SetStops(stops []Stop) {
	if r.drag != nil && !r.drag.cancelled {
		return
	}
	top := 1.0
	for _, stop := range stops {
		top = max(top, stop.Value[0])
	}
	top = min(math.Ceil(top+0.25), r.highest)
	if top != r.top || !slices.Equal(stops, r.stops) {
		r.top = top
		r.show(stops, r.selected)
	}
}

func (r *Ramp) show(stops []Stop, selected int) {
	r.stops = stops
	r.selected = max(min(selected, len(stops)-1), 0)
	r.Refresh()
	if r.OnSelected != nil {
		r.OnSelected()
	}
}

// Selected returns the selected stop, and false if there are none.
func (r *Ramp) Selected() (Stop, bool) {
	if len(r.stops) == 0 {
		return Stop{Value: r.valueAt(0)}, false
	}
	return r.stops[r.selected], true
}

// Replace puts a stop in place of the selected one, and returns all of them in order, for a [Change].
func (r *Ramp) Replace(stop Stop) []Stop {
	if len(r.stops) > 0 {
		r.put(slices.Delete(slices.Clone(r.stops), r.selected, r.selected+1), stop)
	}
	return r.stops
}

// put adds a stop to others, and selects it. Among stops at the same position it keeps its order.
func (r *Ramp) put(others []Stop, stop Stop) {
	first, _ := slices.BinarySearchFunc(others, stop.At, func(s Stop, at float64) int { return cmp.Compare(s.At, at) })
	index := first
	for index < min(r.selected, len(others)) && others[index].At == stop.At {
		index++
	}
	r.show(slices.Insert(slices.Clone(others), index, stop), index)
}

// add adds a stop, with one at each end if it is the first, so that the rest of the line stays where it is.
func (r *Ramp) add(stop Stop) bool {
	if len(r.stops) >= r.Limit {
		showTip(r, "There is no room for another point; remove one first.", 0)
		return false
	}
	others := r.stops
	if len(others) == 0 {
		others = slices.DeleteFunc([]Stop{{0, r.valueAt(0)}, {1, r.valueAt(1)}}, func(s Stop) bool {
			return s.At == stop.At
		})
	}
	r.put(others, stop)
	return true
}

// Add adds a stop in the middle of the widest gap, which leaves the line as it is.
func (r *Ramp) Add() {
	from := 0.0
	at := 0.0
	widest := -1.0
	for _, stop := range append(slices.Clone(r.stops), Stop{At: 1}) {
		if stop.At-from > widest {
			at = hundredths((from + stop.At) / 2)
			widest = stop.At - from
		}
		from = stop.At
	}
	if r.add(Stop{at, r.valueAt(at)}) {
		r.Change.Commit(r.stops)
	}
}

// Remove removes the selected stop.
func (r *Ramp) Remove() {
	if len(r.stops) > 0 && r.drag == nil {
		r.show(slices.Delete(slices.Clone(r.stops), r.selected, r.selected+1), r.selected)
		r.Change.Commit(r.stops)
	}
}

// valueAt joins the stops with straight lines, and is level beyond them.
func (r *Ramp) valueAt(at float64) (value [3]float64) {
	next := slices.IndexFunc(r.stops, func(s Stop) bool { return s.At > at })
	switch {
	case len(r.stops) == 0:
		return [3]float64{1, 1, 1}
	case next < 0:
		return r.stops[len(r.stops)-1].Value
	case next == 0:
		return r.stops[0].Value
	}
	a, b := r.stops[next-1], r.stops[next]
	for i := range value {
		mixed := a.Value[i] + (b.Value[i]-a.Value[i])*(at-a.At)/(b.At-a.At)
		value[i] = math.Round(mixed*1e4) / 1e4
	}
	return value
}

func hundredths(v float64) float64 { return math.Round(v*100) / 100 }

// moved returns a stop at a place and a height, within the limits. A gradient's keeps its colour.
func (r *Ramp) moved(stop Stop, at, value float64) Stop {
	stop.At = min(max(hundredths(at), 0), 1)
	if !r.gradient {
		stop.Value[0] = min(max(hundredths(value), 0), r.highest)
	}
	return stop
}

// stopAt returns the index of the stop under the pointer, or -1. Of two on one spot, the selected one wins.
func (r *Ramp) stopAt(pointer fyne.Position) int {
	found, nearest := -1, 9.0
	for i, stop := range r.stops {
		by := r.PositionOf(stop).Subtract(pointer)
		if r.gradient {
			by.Y = 0
		}
		distance := math.Hypot(float64(by.X), float64(by.Y))
		if distance < nearest || distance == nearest && i == r.selected {
			found, nearest = i, distance
		}
	}
	return found
}

// MouseDown implements [desktop.Mouseable].
func (r *Ramp) MouseDown(event *desktop.MouseEvent) {
	if r.drag != nil {
		r.cancelDrag()
		return
	}
	hideTip(r)
	Focus(r)
	found := r.stopAt(event.Position)
	primary := event.Button == desktop.MouseButtonPrimary
	before := r.stops
	switch {
	case found >= 0 && primary:
		r.show(r.stops, found)
		r.drag = &rampDrag{before: before, grabbed: r.PositionOf(r.stops[found]).Subtract(event.Position)}
	case found >= 0 && event.Button == desktop.MouseButtonSecondary:
		r.selected = found
		r.Remove()
	case primary:
		at, value := r.valuesOf(event.Position)
		if !r.add(r.moved(Stop{Value: r.valueAt(at)}, at, value)) {
			return
		}
		r.drag = &rampDrag{before: before, moved: true}
		r.Change.preview(r.stops)
	}
}

// Dragged implements [fyne.Draggable].
func (r *Ramp) Dragged(event *fyne.DragEvent) {
	if d := r.drag; d != nil && !d.cancelled {
		at, value := r.valuesOf(event.Position.Add(d.grabbed))
		d.moved = true
		r.Change.preview(r.Replace(r.moved(r.stops[r.selected], at, value)))
	}
}

// DragEnd implements [fyne.Draggable].
func (r *Ramp) DragEnd() {
	d := r.drag
	r.drag = nil
	if d != nil && d.moved && !d.cancelled {
		r.Change.Commit(r.stops)
	}
}

// MouseUp implements [desktop.Mouseable].
func (r *Ramp) MouseUp(*desktop.MouseEvent) { r.DragEnd() }

// Tapped implements [fyne.Tappable], so that Fyne leaves it the focus after a click.
func (r *Ramp) Tapped(*fyne.PointEvent) {}

func (r *Ramp) cancelDrag() {
	if !r.drag.cancelled {
		r.drag.cancelled = true
		r.show(r.drag.before, r.selected)
		r.Change.cancel()
	}
}

// TypedKey implements [fyne.Focusable].
func (r *Ramp) TypedKey(event *fyne.KeyEvent) {
	const across, up = 0.01, 0.05
	if r.drag != nil {
		if event.Name == fyne.KeyEscape {
			r.cancelDrag()
		}
		return
	}
	nudge := func(dx, dy float64) {
		if stop, ok := r.Selected(); ok {
			r.Change.Commit(r.Replace(r.moved(stop, stop.At+dx, stop.Value[0]+dy)))
		}
	}
	switch event.Name {
	case fyne.KeyDelete, fyne.KeyBackspace:
		r.Remove()
	case fyne.KeyInsert:
		r.Add()
	case fyne.KeyPageUp:
		r.show(r.stops, r.selected-1)
	case fyne.KeyPageDown:
		r.show(r.stops, r.selected+1)
	case fyne.KeyLeft:
		nudge(-across, 0)
	case fyne.KeyRight:
		nudge(across, 0)
	case fyne.KeyUp:
		nudge(0, up)
	case fyne.KeyDown:
		nudge(0, -up)
	default:
		r.control.TypedKey(event)
	}
}
