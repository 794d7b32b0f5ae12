package weather

import (
	"errors"
	"fmt"
	"math"
	"unsafe"

	"github.com/squall/squall/weather/internal/maths"
)

// A Weight is one place's part in [World.Blend].
type Weight struct {
	Place  string
	Weight float64 // 0 or more; only its ratio to the others matters
}

// Blend returns the weather between places at t, for crossing a border smoothly. The conditions,
// the look, the ground and the temperature are weighted means, and winds add as vectors.
// The state is the one with most weight behind it; Place, Turn and Volumes are those of the
// heaviest place in that state.
func (w *World) Blend(t float64, weights ...Weight) (Sample, error) {
	var room [4]weighted
	parts := room[:0]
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
	mean, total, measured := parts[lead].Sample, parts[lead].weight, 0.0
	if mean.Temperature.Valid {
		measured = total
	}
	wind := windVelocity(mean.Look.WindSpeed, mean.Look.WindFrom)
	for i := range parts {
		if i == lead {
			continue
		}
		part := &parts[i]
		total += part.weight
		share := part.weight / total
		mean.Conditions.blendTowards(&part.Conditions, share)
		look := mean.Look.numbers()
		for j, number := range part.Look.numbers() {
			look[j] = maths.Lerp(look[j], number, share)
		}
		g := &mean.Ground
		*g = Ground{maths.Lerp(g.Wetness, part.Ground.Wetness, share), maths.Lerp(g.Puddles, part.Ground.Puddles, share), maths.Lerp(g.Snow, part.Ground.Snow, share)}
		own := windVelocity(part.Look.WindSpeed, part.Look.WindFrom)
		wind = Vec2{maths.Lerp(wind[0], own[0], share), maths.Lerp(wind[1], own[1], share)}
		mean.Look.steer(wind)
		if part.Temperature.Valid {
			measured += part.weight
			mean.Temperature = Optional{maths.Lerp(mean.Temperature.Value, part.Temperature.Value, part.weight/measured), true}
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

// numbers views the look, which is all float64, as one array.
func (l *DrivenLook) numbers() *[unsafe.Sizeof(DrivenLook{}) / 8]float64 {
	return (*[unsafe.Sizeof(DrivenLook{}) / 8]float64)(unsafe.Pointer(l))
}
