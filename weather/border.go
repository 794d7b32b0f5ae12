package weather

import (
	"errors"
	"fmt"
	"math"

	"github.com/squall/squall/weather/internal/maths"
)

// A Weight is one place's part in [World.Blend].
type Weight struct {
	Place  string
	Weight float64 // 0 or more; only its ratio to the others matters
}

// Blend returns the weather between places at t, for crossing a border smoothly. The conditions,
// the look, the ground, the values and the temperature are weighted means, and winds add as vectors.
// Between calm places, the wind's bearing turns the short way round.
// The state is the one with most weight behind it; Place, Turn and Volumes are those of the
// heaviest place in that state.
func (w *World) Blend(t float64, weights ...Weight) (Sample, error) {
	var onStack [4]weighted
	parts := onStack[:0]
	for _, part := range weights {
		if !(part.Weight >= 0 && part.Weight <= math.MaxFloat32) {
			return Sample{}, fmt.Errorf("the weight %v of %.64q is out of range; give a finite number from 0 up", part.Weight, part.Place)
		}
		if _, err := w.find(part.Place); err != nil {
			return Sample{}, err
		}
		if part.Weight == 0 {
			continue
		}
		sample, err := w.Sample(part.Place, t)
		if err != nil {
			return Sample{}, err
		}
		parts = append(parts, weighted{sample, part.Weight})
	}
	if len(parts) == 0 {
		return Sample{}, errors.New("a blend needs a place whose weight is above 0")
	}
	return blendPlaces(parts), nil
}

type weighted struct {
	Sample
	weight float64
}

// blendPlaces keeps running means, so that places that agree give exactly their own numbers.
func blendPlaces(parts []weighted) Sample {
	lead := leadingPlace(parts)
	mean := parts[lead].Sample
	wind := windVelocity(mean.Look.WindSpeed, mean.Look.WindFrom)
	total := parts[lead].weight
	measured := 0.0 // the weight of the places that have a temperature
	if mean.Temperature.Valid {
		measured = total
	}
	for i := range parts {
		if i == lead {
			continue
		}
		part := &parts[i]
		total += part.weight
		share := part.weight / total
		mean.Conditions.blendTowards(&part.Conditions, share)
		mean.Look.blendTowards(&part.Look, share)
		mean.Values.blendTowards(part.Values, share)
		mean.Ground.blendTowards(part.Ground, share)

		// A calm has no velocity to give its bearing, so steer leaves this one.
		mean.Look.WindFrom = lerpBearing(mean.Look.WindFrom, part.Look.WindFrom, share)
		wind = lerpVec2(wind, windVelocity(part.Look.WindSpeed, part.Look.WindFrom), share)
		mean.Look.steer(wind)

		if part.Temperature.Valid {
			measured += part.weight
			celsius := maths.Lerp(mean.Temperature.Value, part.Temperature.Value, part.weight/measured)
			mean.Temperature = Optional{Value: celsius, Valid: true}
		}
	}
	return mean
}

// leadingPlace returns the heaviest place in the state that has most weight. The first wins a tie.
func leadingPlace(parts []weighted) int {
	lead, most := 0, 0.0
	for i := range parts {
		behind := 0.0
		for j := range parts {
			if parts[j].State == parts[i].State {
				behind += parts[j].weight
			}
		}
		if behind > most || behind == most && parts[i].weight > parts[lead].weight {
			lead, most = i, behind
		}
	}
	return lead
}
