package particle

import "github.com/squall/squall/weather/internal/maths"

// A Curve joins its keys, which are in order, with straight lines, and is level beyond them.
// With no keys it is 1 throughout.
type Curve []Key

// A Key is one point of a [Curve].
type Key struct {
	At    float64 `json:"at"`
	Value float64 `json:"value"`
}

// A Gradient is a [Curve] of linear colours. With no stops it is white throughout.
type Gradient []Stop

// A Stop is one point of a [Gradient].
type Stop struct {
	At    float64    `json:"at"`
	Color [3]float64 `json:"color"`
}

// At returns the curve's value at a share of a particle's life.
func (c Curve) At(life float64) float64 {
	if len(c) == 0 {
		return 1
	}
	before, after, weight := bracket(len(c), func(i int) float64 { return c[i].At }, life)
	return maths.Lerp(c[before].Value, c[after].Value, weight)
}

// At returns the gradient's colour at a share of a particle's life.
func (g Gradient) At(life float64) [3]float64 {
	color := [3]float64{1, 1, 1}
	if len(g) > 0 {
		before, after, weight := bracket(len(g), func(i int) float64 { return g[i].At }, life)
		for i := range color {
			color[i] = maths.Lerp(g[before].Color[i], g[after].Color[i], weight)
		}
	}
	return color
}

// bracket finds the two of n ordered points that x lies between, and how far between them it is.
func bracket(n int, at func(int) float64, x float64) (before, after int, weight float64) {
	for after < n && at(after) <= x {
		after++
	}
	if after == 0 || after == n {
		after = min(after, n-1)
		return after, after, 0
	}
	before = after - 1
	return before, after, (x - at(before)) / (at(after) - at(before))
}

// lifeSteps is how finely the curves are tabulated. Any key at a whole percentage is met exactly.
const lifeSteps = 200

// An appearance is the four curves at one step of life, with the emitter's own colour multiplied in.
type appearance struct{ size, red, green, blue, alpha, blend float32 }

func (e *Emitter) tabulate() (appearances [lifeSteps + 1]appearance) {
	for i := range appearances {
		life, curves := float64(i)/lifeSteps, &e.OverLife
		color := curves.Color.At(life)
		appearances[i] = appearance{
			size: float32(curves.Size.At(life)), alpha: float32(curves.Alpha.At(life)), blend: float32(curves.Blend.At(life)),
			red: float32(color[0] * e.Color[0]), green: float32(color[1] * e.Color[1]), blue: float32(color[2] * e.Color[2]),
		}
	}
	return appearances
}
