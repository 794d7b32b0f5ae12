//go:build soak

package climatemodel

import (
	"testing"

	"github.com/squall/squall/weather/climate"
)

func TestSoakTenYears(t *testing.T) {
	for seed := uint32(1); seed <= 4; seed++ {
		for _, base := range climate.Bases()[1:] {
			s := settings(func(s *climate.Settings) { s.Seed, s.Base = seed, base })
			checkFigures(t, s, 600)
			checkGradual(t, New(s), 10)
		}
		m := New(settings(func(s *climate.Settings) { s.Seed = seed }))
		checkGradual(t, m.Adjusted(climate.Adjust{Rain: climate.MaxSteps, Fog: climate.MaxSteps}), 10)
		checkGradual(t, m.Adjusted(climate.Adjust{Rain: -climate.MaxSteps}), 10)
		checkWetter(t, m, 10, 300)
		for _, latitude := range []float64{52, -34} {
			checkSeasons(t, settings(func(s *climate.Settings) { s.Seed, s.Latitude = seed, latitude }), 120)
		}
	}
}
