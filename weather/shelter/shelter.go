// Package shelter says where rain and snow can reach. A [Map] holds the height
// of the highest surface over a level; whatever lies below that is under cover.
//
// Maps are baked from a scene when a world is published, and read back with
// [Decode]. A map is not changed by any method, and is safe for concurrent use.
package shelter

import (
	"math"

	"github.com/squall/squall/weather/internal/maths"
)

const (
	// Skin is how far below a surface, in metres, a point still counts as on it.
	Skin = 0.01
	// Nothing is the height where there is no surface at all.
	Nothing = -65536
	// LeeSteps and LeeRise say where [Map.Openness] looks for what shields a
	// point from slanting rain: at LeeSteps points upwind, each LeeRise metres above the last.
	LeeSteps, LeeRise = 4, 0.75
)

// A Map is the shelter of one scene. A nil Map has no cover.
type Map struct {
	// Grids are finest first. A point is answered by the first that holds it.
	Grids []Grid
}

// A Grid is a field of heights, to be interpolated bilinearly. The
// interpolated height is never more than [Skin] below a surface of the scene.
type Grid struct {
	// X and Z place the first node, at the north-west corner.
	X, Z float64
	// Cell is the distance between nodes.
	Cell float64
	// Columns and Rows count the nodes along X and Z; each is at least 2.
	Columns, Rows int
	// Heights has the node at (X + column×Cell, Z + row×Cell) at row×Columns + column.
	Heights []float32
}

// A Box overrides the map inside it.
type Box struct {
	// Position is the centre, and Bounds the half sizes.
	Position, Bounds [3]float64
	// Open lets the weather in; otherwise the box keeps it out.
	Open bool
}

// Slant returns how far, in X and Z, something that falls at fallSpeed (above
// zero) is carried by the wind for each metre that it falls. It is at most 1 in length.
func Slant(windX, windZ, fallSpeed float64) [2]float64 {
	by := max(fallSpeed, math.Sqrt(float64(windX*windX)+float64(windZ*windZ)))
	return [2]float64{windX / by, windZ / by}
}

// Openness returns the share of the weather that reaches a point: 1 in the open
// and 0 under cover, whatever the wind. Rain that falls with a [Slant] also
// thins out in the lee of what it strikes. The last box that holds the point overrides all that.
func (m *Map) Openness(point [3]float64, slant [2]float64, boxes []Box) float64 {
	for i := len(boxes) - 1; i >= 0; i-- {
		if boxes[i].holds(point) {
			if boxes[i].Open {
				return 1
			}
			return 0
		}
	}
	x, y, z := point[0], point[1]+Skin, point[2]
	if y < m.Height(x, z) {
		return 0
	}
	open := 0.0
	for step := 1.0; step <= LeeSteps; step++ {
		rise := float64(step * LeeRise)
		if y+rise >= m.Height(x-float64(slant[0]*rise), z-float64(slant[1]*rise)) {
			open++
		}
	}
	return open / LeeSteps
}

// Height returns the height at which rain lands at x, z, or [Nothing].
func (m *Map) Height(x, z float64) float64 {
	if m == nil {
		return Nothing
	}
	for i := range m.Grids {
		g := &m.Grids[i]
		u, v := (x-g.X)/g.Cell, (z-g.Z)/g.Cell
		if u >= 0 && v >= 0 && u < float64(g.Columns-1) && v < float64(g.Rows-1) {
			column, row := int(u), int(v)
			u, v = u-float64(column), v-float64(row)
			north := g.Heights[row*g.Columns+column:]
			south := north[g.Columns:]
			return maths.Lerp(maths.Lerp(float64(north[0]), float64(north[1]), u), maths.Lerp(float64(south[0]), float64(south[1]), u), v)
		}
	}
	return Nothing
}

func (b *Box) holds(point [3]float64) bool {
	return math.Abs(point[0]-b.Position[0]) <= b.Bounds[0] &&
		math.Abs(point[1]-b.Position[1]) <= b.Bounds[1] &&
		math.Abs(point[2]-b.Position[2]) <= b.Bounds[2]
}
