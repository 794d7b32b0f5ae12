//go:build soak

package weather_test

import "testing"

func TestSoakClimateTellsOneStory(t *testing.T) {
	for seed := 1; seed <= 4; seed++ {
		checkAgreement(t, seed, 10, 1201)
	}
}
