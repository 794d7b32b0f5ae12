// Package relief is a level as seen from straight above: the height and the colour of its ground.
// The weather map is drawn on it, and zones and storms are laid over it.
package relief

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// A Relief is a grid of square cells over a level and its surroundings. It is never changed once
// made. A nil Relief is flat grey ground at a height of 0.
type Relief struct {
	// Corner is the X and Z of the first node, and Cell the metres between nodes.
	Corner mgl64.Vec2
	Cell   float64
	// Lowest and Highest bound the heights.
	Lowest, Highest float64

	columns, rows int
	heights       []float32
	colors        []color.RGBA
	// The ground beyond the grid is like the grid's edge.
	beyondHeight float32
	beyondColor  color.RGBA
}

var bareColor = color.RGBA{0x55, 0x5a, 0x60, 0xff}

// locate returns the node north-west of a point, and how far the point is towards the next nodes.
func (r *Relief) locate(point mgl64.Vec2) (node int, east, south float64, inside bool) {
	column, east := math.Modf((point[0] - r.Corner[0]) / r.Cell)
	row, south := math.Modf((point[1] - r.Corner[1]) / r.Cell)
	inside = east >= 0 && south >= 0 && column >= 0 && row >= 0 && column < float64(r.columns-1) && row < float64(r.rows-1)
	return int(row)*r.columns + int(column), east, south, inside
}

func bilinear(northWest, northEast, southWest, southEast, east, south float64) float64 {
	northSide := northWest + east*(northEast-northWest)
	southSide := southWest + east*(southEast-southWest)
	return northSide + south*(southSide-northSide)
}

// Height returns the height of the ground at an X and Z. Roofs count as ground, and plants do not.
func (r *Relief) Height(point mgl64.Vec2) float64 {
	if r == nil {
		return 0
	}
	node, east, south, inside := r.locate(point)
	if !inside {
		return float64(r.beyondHeight)
	}
	at := func(offset int) float64 { return float64(r.heights[node+offset]) }
	return bilinear(at(0), at(1), at(r.columns), at(r.columns+1), east, south)
}

// Color returns the colour of the level at an X and Z, with its slopes shaded.
func (r *Relief) Color(point mgl64.Vec2) color.RGBA {
	if r == nil {
		return bareColor
	}
	node, east, south, inside := r.locate(point)
	if !inside {
		return r.beyondColor
	}
	a, b, c, d := r.colors[node], r.colors[node+1], r.colors[node+r.columns], r.colors[node+r.columns+1]
	blend := func(a, b, c, d uint8) uint8 {
		return uint8(bilinear(float64(a), float64(b), float64(c), float64(d), east, south) + 0.5)
	}
	return color.RGBA{blend(a.R, b.R, c.R, d.R), blend(a.G, b.G, c.G, d.G), blend(a.B, b.B, c.B, d.B), 0xff}
}

// On returns the point of the ground at an X and Z.
func (r *Relief) On(point mgl64.Vec2) mgl32.Vec3 {
	return mgl32.Vec3{float32(point[0]), float32(r.Height(point)), float32(point[1])}
}

// Cast returns the X and Z at which a ray first meets the ground, within reach metres.
func (r *Relief) Cast(origin, direction mgl64.Vec3, reach float64) (point mgl64.Vec2, ok bool) {
	const growth, firstStep, halvings = 1.01, 0.05, 24
	along := func(distance float64) (point mgl64.Vec2, beneath bool) {
		p := origin.Add(direction.Mul(distance))
		point = mgl64.Vec2{p.X(), p.Z()}
		return point, p.Y() <= r.Height(point)
	}
	// An eye under a roof starts beneath the ground, so the ray must first come out.
	_, wasBeneath := along(0)
	near := 0.0
	for far := firstStep; near < reach; far = far*growth + firstStep {
		_, beneath := along(far)
		if beneath && !wasBeneath {
			for range halvings {
				middle := (near + far) / 2
				point, beneath = along(middle)
				if beneath {
					far = middle
				} else {
					near = middle
				}
			}
			return point, true
		}
		near, wasBeneath = far, beneath
	}
	return point, false
}
