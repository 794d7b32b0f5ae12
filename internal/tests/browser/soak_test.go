//go:build cgo && soak

package browser_test

import (
	"testing"

	"github.com/squall/squall/internal/tests/levels"
)

func TestSoakPlayerMatchesRenderInBlowingSnow(t *testing.T) {
	// The drifts round the well are large in the picture, and the timbers, which two rasterisers draw differently, are not.
	wantMatchFrom(t, publishOwnWeather(t), "winter", viewpoint{"drifts", "-1,3.5,7", "-4,0,2.5"})
}

func TestSoakPlayerMatchesRenderInTheCourtyardsWeather(t *testing.T) {
	folder := publishLevel(t, courtyardWorld, levels.Courtyard(256))
	for _, place := range []string{"rain", "snow", "night"} {
		t.Run(place, func(t *testing.T) {
			wantMatchFrom(t, folder, place, courtyardViews...)
		})
	}
}
