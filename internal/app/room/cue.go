package room

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

const (
	// maxCues is how many cues a place may have waiting, and how many past ones it keeps,
	// since wetness and lying snow depend on earlier weather.
	maxCues = 32
	maxWait = 7 * 24 * 60 * 60
)

// A Direction is a director's order to a place.
type Direction struct {
	Place string `json:"place,omitempty"` // the first, if empty
	// Target is the preset to turn to. With none, the place is handed back to its source, and cues due after that are called off.
	Target string `json:"target,omitempty"`
	// In is the seconds until the turn starts, by the room's clock.
	In float64 `json:"in,omitempty"`
	// Duration is the seconds that the turn takes. Nil stands for a cue's default.
	Duration *float64 `json:"duration,omitempty"`
}

// Cued is a room's answer to a [Direction].
type Cued struct {
	Place string `json:"place"`
	weather.Cue
}

// cueAt checks a direction, and returns its cue for the room's time now.
func (d Direction) cueAt(world *weather.World, now float64) (Cued, error) {
	row := weather.Schema().Find("places.weather.duration")
	cue := weather.Cue{At: math.Round((now+d.In)*1000) / 1000, Target: param.Fold(d.Target)}
	cue.Duration = weather.NewPlace("").Weather.Duration
	if d.Duration != nil {
		cue.Duration = *d.Duration
	}
	sampler, err := world.Sampler(d.Place)
	if err != nil {
		return Cued{}, fmt.Errorf("place: %w", err)
	}
	if _, err := world.Preset(d.Target); err != nil && cue.Target != "" {
		return Cued{}, fmt.Errorf("target: %w", err)
	}
	if d.In < 0 || d.In > maxWait {
		return Cued{}, fmt.Errorf("in: %v is outside 0–%d seconds", d.In, maxWait)
	}
	if cue.Duration < row.Min || cue.Duration > row.Max {
		return Cued{}, fmt.Errorf("duration: %v is outside %v–%v seconds", cue.Duration, row.Min, row.Max)
	}
	return Cued{sampler.Place().ID, cue}, nil
}

func (h *Host) cue(ctx context.Context, d Direction) (cued Cued, err error) {
	_, err = h.change(ctx, func(next *record, current *view) (err error) {
		now, _ := h.now()
		cued, err = d.cueAt(current.release.World(), now)
		if err != nil {
			return invalid(err)
		}
		next.Cues[cued.Place], err = withCue(next.Cues[cued.Place], cued.Cue, now)
		return invalid(err)
	})
	if err == nil {
		h.log.Info("cued", "place", cued.Place, "target", cued.Target, "at", cued.At, "duration", cued.Duration)
	}
	return cued, err
}

// withCue returns a place's cues, in order of time, with one more.
func withCue(cues []weather.Cue, cue weather.Cue, now float64) ([]weather.Cue, error) {
	cues = slices.Clone(cues)
	if cue.Target == "" { // Handing back calls off the later cues.
		cues = slices.DeleteFunc(cues, func(other weather.Cue) bool { return other.At > cue.At })
	}
	cues = append(cues, cue)
	slices.SortStableFunc(cues, func(a, b weather.Cue) int { return cmp.Compare(a.At, b.At) })
	const rounding = 0.001
	past := sort.Search(len(cues), func(i int) bool { return cues[i].At > now+rounding })
	if len(cues)-past > maxCues {
		return nil, fmt.Errorf("the place has %d cues waiting, which is the limit; hand it back to call them off", maxCues)
	}
	return cues[max(0, past-maxCues):], nil
}
