package viewport

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/weather"
)

// A footprint is an entry of the Footprints block: a patch of ground that a volume has marked.
type footprint struct {
	Area   [4]float64 // centre X and Z, and half sizes
	Ground [4]float64 // wetness, puddles, snow, and the rain that falls there
	Top    float64
}

// chooseFootprints returns those that are nearest to the eye.
func (s *shot) chooseFootprints() []footprint {
	var footprints []footprint
	for i := range s.place.Volumes {
		v := &s.place.Volumes[i]
		t := s.volumeClock(v, s.Time)
		ground := s.Weather.Footprint(i, t)
		if ground == (weather.Ground{}) || slices.Contains(s.Hidden.Volumes, i) {
			continue
		}
		rain := 0.0
		if v.Kind == weather.Rain {
			rain = v.IntensityAt(t)
		}
		footprints = append(footprints, footprint{
			Area:   [4]float64{v.Position[0], v.Position[2], v.Bounds[0], v.Bounds[2]},
			Ground: [4]float64{ground.Wetness, ground.Puddles, ground.Snow, rain},
			Top:    v.Position[1] + v.Bounds[1],
		})
	}
	x, z := float64(s.Camera.Eye.X()), float64(s.Camera.Eye.Z())
	return nearest(footprints, picture.MaxFootprints, func(f footprint) float32 {
		return float32(max(math.Abs(x-f.Area[0])-f.Area[2], math.Abs(z-f.Area[1])-f.Area[3]))
	})
}
