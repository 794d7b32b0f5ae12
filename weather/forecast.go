package weather

import (
	"iter"
	"math"
)

// A Change is an instant at which a place's state changes.
type Change struct {
	// Time is the first whole millisecond of the new state.
	Time float64 `json:"time"`
	From string  `json:"from"`
	To   string  `json:"to"`
}

// Forecast yields the changes of state after one instant and up to another, in order.
//
// For a manual place and for cues it finds every change, at a cost that grows only with the number
// of turns. A climate is probed every 15 seconds divided by its pace, and a recording every 30 of
// its own seconds, so a state that comes and goes between two probes is missed.
func (s *Sampler) Forecast(from, to float64) iter.Seq[Change] {
	return changes(from, to, s.State, s.source.nextProbe)
}

// changes searches a state between probes.
func changes(from, to float64, stateAt func(t float64) string, nextProbe func(t float64) float64) iter.Seq[Change] {
	from, to = instant(from), instant(to)
	return func(yield func(Change) bool) {
		state := stateAt(from)
		known, last := milliseconds(from), milliseconds(to)
		for known < last {
			probe := clamp(math.Ceil(nextProbe(known/millisPerSecond)*millisPerSecond), known+1, last)
			for final := stateAt(probe / millisPerSecond); state != final; {
				changed, next := probe, final
				for changed-known > 1 {
					middle := math.Floor((known + changed) / 2)
					if found := stateAt(middle / millisPerSecond); found == state {
						known = middle
					} else {
						changed, next = middle, found
					}
				}
				if !yield(Change{changed / millisPerSecond, state, next}) {
					return
				}
				known, state = changed, next
			}
			known = probe
		}
	}
}

// A forecast searches in whole milliseconds, so a change has one time whatever span it is found in.
const millisPerSecond = 1000

// milliseconds returns the last whole millisecond that is not after t.
func milliseconds(t float64) float64 {
	nearest := math.Floor(float64(t*millisPerSecond) + 0.5)
	if nearest/millisPerSecond > t {
		return nearest - 1
	}
	return nearest
}

const yearSeconds = 365 * daySeconds

func nextMultiple(t, step float64) float64 { return (math.Floor(t/step) + 1) * step }

// Within one turn every weight moves one way, so no state returns.
func (s *script) nextProbe(t float64) float64 {
	i := s.find(t)
	if s.legs[i].handsOver() {
		return min(s.end(i), s.base.nextProbe(t))
	}
	// The next leg may begin in another state, so look just before it too.
	const margin = 0.002 // seconds
	if before := s.end(i) - margin; t < before {
		return before
	}
	return s.end(i)
}

func (l *loop) nextProbe(t float64) float64 {
	phase := l.phase(t)
	return t + (min(l.period, l.lap.nextProbe(phase)) - phase)
}

func (s shifted) nextProbe(t float64) float64 { return s.origin + s.inner.nextProbe(t-s.origin) }

func (f *climateField) nextProbe(t float64) float64 { return nextMultiple(t, f.stride) }

func (p *recordingField) nextProbe(t float64) float64 {
	const recordedSeconds = 30
	return nextMultiple(t, min(daySeconds, recordedSeconds/math.Abs(p.place.Weather.Recording.Speed)))
}

func (o *overlay) nextProbe(t float64) float64 {
	if o.showing(t) == 0 {
		if until := o.cellEnd(t, t+daySeconds); o.showing(until) == 0 {
			return until
		}
	}
	return o.cellEnd(t, min(o.base.nextProbe(t), t+yearSeconds))
}
