package project

import (
	"math"

	"github.com/squall/squall/weather"
)

// Rehearse returns a world in which a place's clip plays, and the instant at which it starts. That is the
// clip's first play. A clip that has none is played at the epoch of the place's weather.
func Rehearse(world *weather.World, place, clip string) (_ *weather.World, start float64, err error) {
	sampler, err := world.Sampler(place)
	if err != nil {
		return nil, 0, err
	}
	authored := sampler.Place()
	found, err := authored.Clip(clip)
	if err != nil {
		return nil, 0, err
	}
	start = math.Inf(1)
	for _, play := range authored.Plays {
		if play.Clip == found.ID {
			start = min(start, play.At)
		}
	}
	if !math.IsInf(start, 1) {
		return world, start, nil
	}
	start = authored.Weather.EpochSeconds
	world, err = world.WithPlays(place, weather.Play{Clip: found.ID, At: start})
	return world, start, err
}
