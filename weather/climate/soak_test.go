//go:build soak

package climate

import "testing"

func TestSoakTenYears(t *testing.T) {
	for seed := uint32(1); seed <= 4; seed++ {
		for _, base := range Bases()[1:] {
			s := settings(func(s *Settings) { s.Seed, s.Base = seed, base })
			checkFigures(t, s, 600)
			checkGradual(t, New(s), 10)
		}
		m := New(settings(func(s *Settings) { s.Seed = seed }))
		checkGradual(t, m.Adjusted(Adjust{Rain: MaxSteps, Fog: MaxSteps}), 10)
		checkGradual(t, m.Adjusted(Adjust{Rain: -MaxSteps}), 10)
		checkWetter(t, m, 10, 300)
		for _, latitude := range []float64{52, -34} {
			checkSeasons(t, settings(func(s *Settings) { s.Seed, s.Latitude = seed, latitude }), 120)
		}
	}
}
