package project

import (
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/weather"
)

// fogFor returns the fog's density and height that suit a level of a size in metres.
// For a small level they are the defaults, which were chosen on one.
func fogFor(size mgl32.Vec3) (density, height float64) {
	const (
		large = 400 // metres across
		// depth is the optical depth across the level at its foot. A quarter of the light is lost
		// on the way in clear weather, and the middle still shows from the edge in a storm.
		depth = 0.3
		// Thin fog must reach higher, or hills would stand out of it as sharply as if there were none.
		heightShare = 1.0 / 15
	)
	usual := weather.NewPlace("").Look
	across := float64(max(size.X(), size.Z()))
	if across < large {
		return usual.FogDensity, usual.FogHeight
	}
	highest := weather.Schema().Find("places.look.fogHeight").Max
	height = twoDigits(max(heightShare*across, float64(size.Y())/3))
	return twoDigits(depth / across), min(max(height, usual.FogHeight), highest)
}

func twoDigits(value float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 2, 64), 64) // it reads what it writes
	return rounded
}

// fitFog sets a place's fog to suit the level that it has just been given, and says what it did, if
// anything. size is in the file's units, and before is the place's scene before the import.
// It changes a value only if that is the default, or what it chose for this level at its former scale.
func fitFog(place *weather.Place, before weather.Scene, size mgl32.Vec3) (note string) {
	sameLevel := before.File == place.Scene.File
	if sameLevel && before.Scale == place.Scene.Scale {
		return ""
	}
	usualDensity, usualHeight := fogFor(mgl32.Vec3{})
	oldDensity, oldHeight := usualDensity, usualHeight
	if sameLevel {
		oldDensity, oldHeight = fogFor(size.Mul(float32(before.Scale)))
	}
	size = size.Mul(float32(place.Scene.Scale))
	density, height := fogFor(size)

	look := &place.Look
	was := *look
	if look.FogDensity == usualDensity || look.FogDensity == oldDensity {
		look.FogDensity = density
	}
	if look.FogHeight == usualHeight || look.FogHeight == oldHeight {
		look.FogHeight = height
	}
	if *look == was {
		return ""
	}
	plain := func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
	return fmt.Sprintf("The fog now suits a level %s m across: its density is %s and its height %s m.",
		plain(math.Round(float64(max(size.X(), size.Z())))), plain(look.FogDensity), plain(look.FogHeight))
}
