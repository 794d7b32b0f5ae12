package plot

import (
	"context"
	"image/color"
	"math"
	"slices"

	"github.com/squall/squall/editor/internal/climatepanel/year"
	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/climate"
)

const (
	probes = 8 // of the state, in each column
	// strikeSearch is the longest column that is searched whole for a strike.
	strikeSearch = Minute
)

// A Survey is one place's weather along an axis, a column for each unit of its width.
// Its cost depends on the width, and hardly on the span.
type Survey struct {
	Sampler *weather.Sampler
	Point   weather.Vec3
	Axis    Axis

	start, step float64
	columns     []column
	states      []state
	indices     map[string]uint16 // of the states, by name
	commonest   []int             // the indices of the states, by how often they were seen
}

type column struct {
	states              [probes]uint16
	rain, snow, wetness float64   // means
	values              []float64 // the world's own, in the middle
	struck              bool
	changes             int // of state, up to its end
	// crowded says that the states hereabouts are too brief to be bands, so their shares are shown.
	crowded bool
}

type state struct {
	title     string
	color     color.RGBA
	lightning bool
	count     int
}

// StateColor is the colour of a preset's band: that of the Climate panel, where clear is only the background.
func StateColor(w *weather.World, preset string) color.RGBA {
	if c := year.PresetColor(w, preset); c != year.Color(climate.Clear) {
		return c
	}
	return color.RGBA{0x4f, 0x8f, 0x6e, 0xff}
}

// Take samples the weather at a point along an axis. It fails only if it is cancelled.
func Take(ctx context.Context, s *weather.Sampler, point weather.Vec3, a Axis) (*Survey, error) {
	// Columns lie on a grid of their own, so that panning does not make them shimmer.
	v := &Survey{Sampler: s, Point: point, Axis: a, step: a.Span / a.Width, columns: make([]column, int(a.Width)+2)}
	first := math.Floor(a.From / v.step)
	v.indices = map[string]uint16{}
	v.start = first * v.step
	hasValues := len(s.World().Values()) > 0
	changes := 0
	last := uint16(0)
	for x := range v.columns {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c := &v.columns[x]
		from := a.Origin + (first+float64(x))*v.step
		if hasValues {
			c.values = s.AtPoint(from+v.step/2, point).Values.Numbers
		}
		for i := range c.states {
			t := from + (float64(i)+jitter(first+float64(x), i))/probes*v.step
			index := v.indexOf(v.sample(c, i, t))
			if index != last {
				changes++
			}
			v.states[index].count++
			c.states[i] = index
			last = index
			if v.step > strikeSearch && !c.struck && v.states[index].lightning {
				c.struck = strikes(s, t, min(t+strikeSearch, from+v.step))
			}
		}
		c.changes = changes
		if v.step <= strikeSearch {
			c.struck = strikes(s, from, from+v.step)
		}
	}
	v.findCrowds()
	for i := range v.states {
		v.commonest = append(v.commonest, i)
	}
	slices.SortStableFunc(v.commonest, func(i, j int) int { return v.states[j].count - v.states[i].count })
	return v, nil
}

// sample adds one of a column's probes to its means, and returns the state there.
func (v *Survey) sample(c *column, probe int, t float64) string {
	s := v.Sampler
	if s.Varies() {
		sample := s.AtPoint(t, v.Point)
		c.rain += sample.Look.Rain / probes
		c.snow += sample.Look.Snow / probes
		c.wetness += sample.Ground.Wetness / probes
		return sample.State
	}
	c.rain += s.Condition("rain", t) / probes
	c.snow += s.Condition("snow", t) / probes
	if probe%4 == 2 { // the ground is slow to sample, and slow to change
		c.wetness += s.Condition("wetness", t) * 4 / probes
	}
	return s.State(t)
}

// indexOf returns the index of a state, adding it if it has not been seen before.
func (v *Survey) indexOf(name string) uint16 {
	if index, seen := v.indices[name]; seen {
		return index
	}
	world := v.Sampler.World()
	conditions, _ := world.Preset(name) // a state is always a preset
	index := uint16(len(v.states))
	v.indices[name] = index
	v.states = append(v.states, state{
		title:     form.Title(name),
		color:     StateColor(world, name),
		lightning: conditions.Lightning > 0,
	})
	return index
}

// findCrowds marks the columns with many changes on both sides, so that a long band keeps its edge.
func (v *Survey) findCrowds() {
	const reach, many = 40, 12
	last := len(v.columns) - 1
	busy := func(from, to int) bool {
		from = max(0, min(from, last-reach))
		return v.columns[min(last, max(to, from+reach))].changes-v.columns[from].changes > many
	}
	for x := range v.columns {
		c := &v.columns[x]
		mixed := slices.Min(c.states[:]) != slices.Max(c.states[:])
		before := busy(x-reach, x)
		after := busy(x, x+reach)
		c.crowded = before && after || mixed && (before || after)
	}
}

// jitter is a hash from 0 to 1. Evenly spaced probes could always catch a regular sequence in the same state.
func jitter(column float64, probe int) float64 {
	h := (uint64(column)*probes + uint64(probe)) * 0x9e3779b97f4a7c15
	h = (h ^ h>>32) * 0x9e3779b97f4a7c15
	return float64(h>>40) / (1 << 24)
}

func strikes(s *weather.Sampler, from, to float64) bool {
	for range s.Strikes(from, to) {
		return true
	}
	return false
}

// near returns the column that holds an instant, if any, and if it is crowded its neighbours too.
func (v *Survey) near(t float64) []column {
	if v == nil {
		return nil
	}
	x := math.Floor((t - v.start) / v.step)
	if x < 0 || x >= float64(len(v.columns)) {
		return nil
	}
	reach := 0
	if v.columns[int(x)].crowded {
		reach = 3
	}
	return v.columns[max(0, int(x)-reach):min(len(v.columns), int(x)+reach+1)]
}

// FindChange returns the first change of state at a point after t, or going back the last one before it,
// within a year. It stops early if it is cancelled.
func FindChange(ctx context.Context, s *weather.Sampler, point weather.Vec3, t float64, back bool) (found weather.Change, ok bool) {
	// The stretches start short, since a quick sequence has a great many changes in a day.
	done := 0.0
	reach := float64(Minute)
	for done < Year && !ok && ctx.Err() == nil {
		from := t + done
		if back {
			from = t - done - reach
		}
		for change := range s.ForecastAt(from, from+reach, point) {
			if !back {
				return change, true
			}
			if change.Time < t && change.Time >= 0 {
				found, ok = change, true
			}
		}
		done += reach
		reach = min(2*reach, Day)
	}
	return found, ok
}

// FindSpell returns the start of the next shower or clear spell of a cycling volume, or going back of the last.
func FindSpell(v *weather.Volume, t float64, back bool) (at float64, wet, ok bool) {
	if v.Cycle == nil || !v.Enabled {
		return 0, false, false
	}
	const near = 1e-3 // the playhead may stand on one already
	period := v.Cycle.Period()
	for _, offset := range []float64{0, v.Cycle.ClearSeconds + v.Cycle.TransitionSeconds} {
		origin := v.EpochSeconds + offset
		start := origin + (math.Floor((t+near-origin)/period)+1)*period
		if back {
			start = origin + math.Floor((t-near-origin)/period)*period
		}
		if !ok || math.Abs(start-t) < math.Abs(at-t) {
			at = start
			wet = offset > 0
			ok = true
		}
	}
	return at, wet, ok
}
