package observe

import (
	"math"
	"slices"

	"github.com/squall/squall/weather/internal/maths"
	"github.com/squall/squall/weather/recording"
)

const (
	// handoverLead is the seconds that a new forecast is given to reach whoever is watching, before it shows.
	handoverLead = 10
	// handoverSeconds is how long the weather takes to turn to a new forecast.
	handoverSeconds = 60
	// longestTurn is the most that a new forecast waits for a turn between two states to finish.
	longestTurn = 3600
)

// handOver returns the new recording, but as the old one played up to now and easing from it, so that nothing cuts.
func handOver(old, fresh recording.Recording, now float64) recording.Recording {
	start := math.Ceil(now) + handoverLead
	if before, after, ok := statedAround(old, start); !ok {
		return fresh
	} else if before.State != after.State && after.Time-start <= longestTurn {
		start = after.Time // No observation can stand for a turn that is half made.
	}
	end := start + handoverSeconds
	if len(fresh.Observations) == 0 || fresh.Observations[len(fresh.Observations)-1].Time < end {
		return fresh
	}
	from, fromOK := playingAt(old, start)
	to, toOK := playingAt(fresh, end)
	if !fromOK || !toOK {
		return fresh
	}
	fresh.Observations = latest(slices.Concat(
		slices.DeleteFunc(slices.Clone(old.Observations), func(o recording.Observation) bool { return o.Time >= start }),
		[]recording.Observation{from, to},
		slices.DeleteFunc(slices.Clone(fresh.Observations), func(o recording.Observation) bool { return o.Time <= end })))
	return fresh
}

// statedAround returns the observations with a state on either side of a time. Beyond an end, both are the nearest.
func statedAround(r recording.Recording, time float64) (before, after recording.Observation, ok bool) {
	for _, o := range r.Observations {
		if o.State == "" {
			continue
		}
		if after = o; !ok || o.Time <= time {
			before, ok = o, true
		}
		if o.Time >= time {
			break
		}
	}
	return before, after, ok
}

// playingAt returns an observation of what a recording plays at a time, in the state that weighs most there.
func playingAt(r recording.Recording, time float64) (o recording.Observation, ok bool) {
	before, after, ok := statedAround(r, time)
	track, err := recording.NewTrack(r, nil, false)
	if !ok || err != nil {
		return o, false
	}
	_, _, progress, _ := track.Sky(time)
	if o = before; progress >= 0.5 {
		o = after
	}
	if before.State == after.State {
		weight := maths.Ease(progress)
		o.CloudCover = between(before.CloudCover, after.CloudCover, weight, o.CloudCover)
		o.Precipitation = between(before.Precipitation, after.Precipitation, weight, o.Precipitation)
	}
	measured := func(v float64, ok bool) *float64 {
		if !ok {
			return nil
		}
		return new(tidied(v))
	}
	o.Time, o.Temperature = time, measured(track.Temperature(time))
	o.WindSpeed, o.WindFrom = measured(track.WindSpeed(time)), measured(track.WindFrom(time))
	return o, true
}

func between(a, b *float64, weight float64, otherwise *float64) *float64 {
	if a == nil || b == nil {
		return otherwise
	}
	return new(tidied(*a + (*b-*a)*weight))
}
