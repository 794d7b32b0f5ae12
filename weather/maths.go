package weather

import (
	"math"

	"github.com/squall/squall/weather/internal/maths"
)

// clamp compares, which is several times quicker than min and max.
func clamp(x, low, high float64) float64 {
	if x > high {
		x = high
	}
	if x <= low {
		return low
	}
	return x
}

// split returns how many whole periods fit in x, and what is left, from 0 up to period.
func split(x, period float64) (whole, rest float64) {
	whole = math.Floor(x / period)
	return whole, clamp(x-float64(whole*period), 0, period)
}

func lerpColor(from, to Color, weight float64) Color {
	return Color{maths.Lerp(from[0], to[0], weight), maths.Lerp(from[1], to[1], weight), maths.Lerp(from[2], to[2], weight)}
}

func lerpVec2(from, to Vec2, weight float64) Vec2 {
	return Vec2{maths.Lerp(from[0], to[0], weight), maths.Lerp(from[1], to[1], weight)}
}

// lerpBearing turns from one bearing towards another, in degrees, the short way round.
func lerpBearing(from, to, weight float64) float64 {
	turn := to - from
	if turn > 180 {
		turn -= 360
	} else if turn < -180 {
		turn += 360
	}
	_, bearing := split(from+float64(turn*weight), 360)
	return bearing
}
