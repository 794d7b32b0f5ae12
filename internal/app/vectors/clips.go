package vectors

import (
	"fmt"
	"slices"

	"github.com/squall/squall/weather"
)

var valueNames = []string{"fishBite", "Mana", "visibility"}

// addValues gives about half of the worlds values, which their presets override and their emitters follow.
func (d *dice) addValues(doc object) {
	if d.oneIn(2) {
		return
	}
	figures := func(names []string) object {
		values := object{}
		for _, name := range names {
			values[name] = d.between(-2, 3)
		}
		return values
	}
	doc["values"] = figures(valueNames)
	presets := doc["presets"].(object)
	for _, name := range []string{"own", "storm", "clouds", "overcast", "rain"} {
		if presets[name] == nil {
			presets[name] = object{}
		}
		presets[name].(object)["values"] = figures(valueNames[d.IntN(len(valueNames)):])
	}
	for _, place := range doc["places"].([]object) {
		for _, emitter := range place["emitters"].([]object) {
			if follow, follows := emitter["follow"].(object); follows && d.oneIn(2) {
				follow["condition"] = oneOf(d, valueNames...)
			}
		}
	}
}

// addClips gives about half of the places authored strikes, and clips whose plays overlap.
func (d *dice) addClips(place object) {
	if d.oneIn(2) {
		return
	}
	place["strikes"] = several(d, 6, func() object { return d.roll("places.strikes") })
	place["clips"] = []object{d.clip(0), d.clip(1)}
	place["plays"] = several(d, 4, func() object {
		return object{"clip": fmt.Sprint("clip ", d.IntN(2)), "at": d.era + d.between(-120, 30)}
	})
}

func (d *dice) clip(index int) object {
	clip, length := d.roll("places.clips"), d.between(5, 120)
	timed := func(list string) object {
		item := d.roll("places.clips." + list)
		item["at"] = d.between(0, length)
		return item
	}
	clip["id"], clip["length"] = fmt.Sprint("clip ", index), length
	clip["cues"] = several(d, 3, func() object { return timed("cues") })
	clip["strikes"] = several(d, 20, func() object { return timed("strikes") })
	clip["storms"] = several(d, 1, func() object {
		storm := d.storm()
		storm["epochSeconds"], storm["repeatSeconds"] = d.between(0, length), 0
		return storm
	})
	times := several(d, 4, func() float64 { return oneOf(d, 0, d.between(0, length), d.between(0, length)) })
	slices.Sort(times)
	keys := []object{}
	for _, at := range slices.Compact(times) {
		key := d.roll("places.clips.keys")
		key["at"] = at
		keys = append(keys, key)
	}
	clip["keys"] = keys
	return clip
}

// A Threshold is a [weather.Threshold] at an answer's point.
type Threshold struct {
	Condition string  `json:"condition"`
	Level     float64 `json:"level"`
}

func (d *dice) threshold(world *weather.World) Threshold {
	conditions := append(world.Values(), "rain", "hail", "wind", "wetness", "night", "temperature")
	// The level is never a whole thousandth, at which a preset might rest.
	return Threshold{Condition: oneOf(d, conditions...), Level: d.between(0, 1) + 0.0005}
}

func (a *Answer) fillCrossings(s *weather.Sampler) error {
	threshold := weather.Threshold{Condition: a.Threshold.Condition, Level: a.Threshold.Level, Point: &a.Point}
	crossings, err := s.Crossings(threshold, a.Time-a.Span, a.Time)
	if err != nil {
		return err
	}
	a.Crossings = slices.AppendSeq([]weather.Crossing{}, crossings)
	return nil
}
