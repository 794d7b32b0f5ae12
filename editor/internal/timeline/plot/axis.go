// Package plot is the part of the timeline that needs no window: its axis, the weather sampled along it,
// where its cues lie, and its picture.
package plot

import (
	"math"
	"strings"
	"time"

	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/weather"
)

// Lengths of time, in seconds.
const (
	Minute = 60
	Hour   = 60 * Minute
	Day    = 24 * Hour
	Year   = 365 * Day
)

// The limits of an axis.
const (
	MinSpan = 2
	MaxSpan = Year
)

// An Axis lays Span seconds, starting at From, across Width units.
type Axis struct {
	From, Span, Width float64
	// For a clip, times count from the instant Origin. It lasts Length, and has handed the place back at End.
	// All three are 0 on a place's own timeline.
	Origin, Length, End float64
}

// clipMargin is the share of the axis that is left beyond either end of a clip, so that a key there can be grasped.
const clipMargin = 0.012

// InClip reports whether the axis is a clip's.
func (a Axis) InClip() bool { return a.Length > 0 }

// Widest returns the longest span: a year, or the whole of a clip.
func (a Axis) Widest() float64 {
	if a.InClip() {
		return max(MinSpan, a.End/(1-2*clipMargin))
	}
	return MaxSpan
}

// When writes a time as briefly as the zoom allows.
func (a Axis) When(t float64) string {
	if a.InClip() {
		return quantity.FormatClipTime(max(t, 0))
	}
	date, clock, _ := strings.Cut(quantity.FormatTime(t), " ")
	if a.Span > Day {
		return date + " " + clock[:len("15:04")]
	}
	return clock
}

// X returns where an instant lies, which may be outside the width.
func (a Axis) X(t float64) float64 { return (t - a.From) / a.Span * a.Width }

// Time returns the instant at x.
func (a Axis) Time(x float64) float64 { return a.From + x/a.Width*a.Span }

// Holds reports whether an instant is in sight.
func (a Axis) Holds(t float64) bool { return t >= a.From && t <= a.From+a.Span }

// Placing returns the axis moved so that an instant lies at a fraction of its width.
func (a Axis) Placing(t, fraction float64) Axis {
	first, last := 0.0, session.LastInstant
	if a.InClip() {
		first, last = -clipMargin*a.Span, a.End+clipMargin*a.Span
	}
	a.From = max(first, min(t-fraction*a.Span, last-a.Span))
	return a
}

// Zoomed returns the axis with another span, keeping one instant where it is.
func (a Axis) Zoomed(span, about float64) Axis {
	fraction := (about - a.From) / a.Span
	a.Span = max(MinSpan, min(span, a.Widest()))
	return a.Placing(about, fraction)
}

const month = Year / 12

// roundSteps are the steps of a ruler, each with the step of its small ticks.
var roundSteps = [][2]float64{
	{0.01, 0.002}, {0.05, 0.01}, {0.1, 0.02}, {0.5, 0.1}, {1, 0.2}, {2, 0.5}, {5, 1}, {10, 2}, {15, 5}, {30, 5},
	{Minute, 10}, {2 * Minute, 30}, {5 * Minute, Minute}, {10 * Minute, 2 * Minute}, {15 * Minute, 5 * Minute},
	{30 * Minute, 5 * Minute}, {Hour, 15 * Minute}, {2 * Hour, 30 * Minute}, {3 * Hour, Hour}, {6 * Hour, Hour},
	{12 * Hour, 3 * Hour}, {Day, 6 * Hour}, {2 * Day, Day}, {7 * Day, Day}, {14 * Day, 7 * Day}, {month, 0}, {3 * month, 0},
}

func (a Axis) roundStep(units float64) (step, small float64) {
	for _, s := range roundSteps {
		step, small = s[0], s[1]
		if step >= units*a.Span/a.Width {
			break
		}
	}
	return step, small
}

// Step returns the shortest round length of time that is at least so many units wide.
func (a Axis) Step(units float64) float64 {
	step, _ := a.roundStep(units)
	return step
}

// Snap rounds an instant, or a length of time, to what the pointer can aim at.
func (a Axis) Snap(t float64) float64 { return rounded(t, a.Step(1)) }

func rounded(t, step float64) float64 { return quantity.Milliseconds(math.Round(t/step) * step) }

// labelRoom is the least width between the ruler's labels.
const labelRoom = 64

// A Tick is a mark on the ruler. The small ones have no label.
type Tick struct {
	Time  float64
	Label string
}

// Ticks returns the ruler's marks, in UTC or in a clip's time, from just before the axis to its end.
func (a Axis) Ticks() (ticks []Tick) {
	step, small := a.roundStep(labelRoom)
	if step >= month {
		months := int(step / month)
		start := weather.Time(a.From)
		first := time.Month(int(start.Month()-1)/months*months + 1)
		from := time.Date(start.Year(), first, 1, 0, 0, 0, 0, time.UTC)
		for at := from; float64(at.Unix()) <= a.From+a.Span; at = at.AddDate(0, months, 0) {
			label := at.Format("Jan")
			if at.Month() == time.January {
				label = at.Format("Jan 2006")
			}
			ticks = append(ticks, Tick{float64(at.Unix()), label})
		}
		return ticks
	}
	each := math.Round(step / small)
	for n := math.Floor(a.From/step) * each; n*small <= a.From+a.Span; n++ {
		tick := Tick{Time: quantity.Milliseconds(n * small)}
		switch {
		case n < 0:
			continue
		case math.Mod(n, each) != 0:
		case a.InClip():
			tick.Label = quantity.FormatClipTime(tick.Time)
		default:
			tick.Label = weather.Time(tick.Time).Format(tickLayout(tick.Time, step))
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

func tickLayout(t, step float64) string {
	switch {
	case math.Mod(t, Day) == 0:
		return "2 Jan"
	case step >= Minute:
		return "15:04"
	}
	return "15:04:05.99"
}

// FormatSpan writes a length of time in its largest unit, such as "90 s", "1.5 h" or "1 year".
func FormatSpan(seconds float64) string {
	unit, name := 1.0, "s"
	for _, u := range []struct {
		seconds float64
		name    string
	}{{Minute, "min"}, {Hour, "h"}, {Day, "day"}, {Year, "year"}} {
		if seconds >= u.seconds {
			unit, name = u.seconds, u.name
		}
	}
	count := math.Round(seconds/unit*10) / 10
	if unit >= Day && count != 1 {
		name += "s"
	}
	return quantity.Exact(count) + " " + name
}
