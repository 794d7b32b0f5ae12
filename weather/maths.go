package weather

import "math"

// Products that feed a sum are wrapped in float64, which stops the compiler from fusing the
// two on some CPUs and not on others.

func clamp(x, low, high float64) float64 { return max(low, min(high, x)) }

// split returns how many whole periods fit in x, and what is left, from 0 up to period.
func split(x, period float64) (whole, rest float64) {
	whole = math.Floor(x / period)
	return whole, clamp(x-float64(whole*period), 0, period)
}
