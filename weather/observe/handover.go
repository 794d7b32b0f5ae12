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

// handOver joins two recordings so that the weather does not jump: the old one
// plays until shortly after now, and then eases into the fresh one.
func handOver(old, fresh recording.Recording, now float64) recording.Recording {
	start := math.Ceil(now) + handoverLead
	before, after, ok := statesAround(old, start)
	if !ok {
		return fresh
	}
	if before.State != after.State && after.Time-start <= longestTurn {
		start = after.Time // Wait for the turn to end, since an observation can hold only one state.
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
	past := slices.DeleteFunc(slices.Clone(old.Observations), func(o recording.Observation) bool { return o.Time >= start })
	future := slices.DeleteFunc(slices.Clone(fresh.Observations), func(o recording.Observation) bool { return o.Time <= end })
	fresh.Observations = latest(slices.Concat(past, []recording.Observation{from, to}, future))
	return fresh
}

// statesAround returns the observations with a state on either side of a time. Beyond an end, both are the nearest.
func statesAround(r recording.Recording, time float64) (before, after recording.Observation, ok bool) {
	for _, o := range r.Observations {
		if o.State == "" {
			continue
		}
		after = o
		if !ok || o.Time <= time {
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
	before, after, ok := statesAround(r, time)
	track, err := recording.NewTrack(r, nil, false)
	if !ok || err != nil {
		return o, false
	}
	_, _, progress, _ := track.Sky(time)
	o = before
	if progress >= 0.5 {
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
	o.Time = time
	o.Temperature = measured(track.Temperature(time))
	o.WindSpeed = measured(track.WindSpeed(time))
	o.WindFrom = measured(track.WindFrom(time))
	return o, true
}

func between(a, b *float64, weight float64, otherwise *float64) *float64 {
	if a == nil || b == nil {
		return otherwise
	}
	return new(tidied(*a + (*b-*a)*weight))
}
