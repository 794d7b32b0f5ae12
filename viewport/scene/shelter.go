package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/weather/shelter"
)

const (
	finestCell = 0.125
	// surroundNodes is the size of the coarse grid over what lies outside the framing.
	surroundNodes = 320
)

// fineMargin keeps the ground beside the outermost walls on the fine grid.
var fineMargin = mgl32.Vec3{8, 0, 8}

// Shelter returns the map that games and packages get: as fine as fits over the
// framing, and coarse over the rest. It is baked on the first call; do not change it.
func (s *Scene) Shelter() *shelter.Map {
	s.bakeOnce.Do(func() {
		fine := s.gridOver(Box{s.Framing.Min.Sub(fineMargin), s.Framing.Max.Add(fineMargin)}, shelter.MaxNodes)
		s.shelter = &shelter.Map{Grids: []shelter.Grid{fine}}
		if !holds(fine, s.Bounds) {
			s.shelter.Grids = append(s.shelter.Grids, s.gridOver(s.Bounds, surroundNodes))
		}
	})
	return s.shelter
}

// ShelterAround bakes a square of nodes × nodes, cell metres apart, about x and z,
// so that shelter can be sharp near a camera however large the level. Nodes lie on
// multiples of cell, so two bakes agree where they overlap.
func (s *Scene) ShelterAround(x, z, cell float64, nodes int) shelter.Grid {
	half := float64(nodes / 2)
	return s.bake(shelter.Grid{
		X: (math.Round(x/cell) - half) * cell, Z: (math.Round(z/cell) - half) * cell,
		Cell: cell, Columns: nodes, Rows: nodes,
	})
}

func (s *Scene) gridOver(b Box, maxNodes int) shelter.Grid {
	for cell := finestCell; ; cell *= 2 {
		west, east := math.Floor(float64(b.Min[0])/cell), math.Floor(float64(b.Max[0])/cell)
		north, south := math.Floor(float64(b.Min[2])/cell), math.Floor(float64(b.Max[2])/cell)
		if max(east-west, south-north)+2 <= float64(maxNodes) {
			return s.bake(shelter.Grid{X: west * cell, Z: north * cell, Cell: cell, Columns: int(east-west) + 2, Rows: int(south-north) + 2})
		}
	}
}

func holds(g shelter.Grid, b Box) bool {
	return g.X <= float64(b.Min[0]) && float64(b.Max[0]) < g.X+g.Cell*float64(g.Columns-1) &&
		g.Z <= float64(b.Min[2]) && float64(b.Max[2]) < g.Z+g.Cell*float64(g.Rows-1)
}

// bake fills in a grid's heights. Every cell that a triangle touches has all
// four of its nodes raised, so nothing is too thin to shelter and nothing leaks at an edge.
func (s *Scene) bake(g shelter.Grid) shelter.Grid {
	g.Heights = make([]float32, g.Columns*g.Rows)
	for i := range g.Heights {
		g.Heights[i] = shelter.Nothing
	}
	inCells := func(p mgl32.Vec3) point {
		return point{(float64(p[0]) - g.X) / g.Cell, float64(p[1]), (float64(p[2]) - g.Z) / g.Cell}
	}
	for i := range s.Meshes {
		if s.Meshes[i].Material.NoShelter {
			continue
		}
		for t := range s.Meshes[i].Triangles() {
			a, b, c := s.Meshes[i].corners(t)
			cover(&g, inCells(a), inCells(b), inCells(c))
		}
	}
	for i, h := range g.Heights {
		g.Heights[i] = float32(math.Round(float64(min(h, -shelter.Nothing))/shelter.Step) * shelter.Step)
	}
	return g
}

// A point has X and Z in cells and Y in metres.
type point [3]float64

func cover(g *shelter.Grid, a, b, c point) {
	triangle := polygon{corners: [maxCorners]point{a, b, c}, count: 3}
	west, east := triangle.cells(0, g.Columns)
	north, south := triangle.cells(2, g.Rows)
	if west > east || north > south {
		return
	}
	perColumn, perRow, gentle := gradient(a, b, c, g.Cell)
	for row := north; row <= south; row++ {
		band := triangle
		band.clip(2, row)
		west, east = band.cells(0, g.Columns)
		if west > east {
			continue
		}
		nodes := g.Heights[row*g.Columns:]
		if gentle {
			// Nodes on the triangle's own plane interpolate to exactly its surface.
			for column := west; column <= east+1; column++ {
				height := a[1] + float64(perColumn*(float64(column)-a[0])) + float64(perRow*(float64(row)-a[2]))
				raise(&nodes[column], height)
				raise(&nodes[column+g.Columns], height+perRow)
			}
			continue
		}
		for column := west; column <= east; column++ {
			piece := band
			piece.clip(0, column)
			_, top := piece.span(1)
			for _, node := range [...]int{column, column + 1, column + g.Columns, column + g.Columns + 1} {
				raise(&nodes[node], top)
			}
		}
	}
}

func raise(node *float32, height float64) {
	if h := float32(height); h > *node {
		*node = h
	}
}

// gradient returns how much a triangle's plane rises from one node to the next, and whether
// it is gentle enough to extend to the nodes about it without standing far above its surroundings.
func gradient(a, b, c point, cell float64) (perColumn, perRow float64, gentle bool) {
	const roofPitch, pebblePitch = 2.5, 0.6 // rise over run
	ux, uy, uz := b[0]-a[0], b[1]-a[1], b[2]-a[2]
	vx, vy, vz := c[0]-a[0], c[1]-a[1], c[2]-a[2]
	area := float64(ux*vz) - float64(uz*vx)
	if math.Abs(area) < 1e-9 {
		return 0, 0, false
	}
	perColumn, perRow = (float64(uy*vz)-float64(uz*vy))/area, (float64(ux*vy)-float64(uy*vx))/area
	steepest := roofPitch * cell
	if math.Abs(area) < 1 {
		steepest = pebblePitch * cell
	}
	return perColumn, perRow, float64(perColumn*perColumn)+float64(perRow*perRow) <= steepest*steepest
}

// maxCorners allows for a triangle cut by a cell's four sides, and for rounding.
const maxCorners = 10

type polygon struct {
	corners [maxCorners]point
	count   int
}

func (p *polygon) span(axis int) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i := range p.count {
		v := p.corners[i][axis]
		if v < low {
			low = v
		}
		if v > high {
			high = v
		}
	}
	return low, high
}

// cells returns the first and last cell that the polygon touches along an axis that has so many nodes.
func (p *polygon) cells(axis, nodes int) (first, last int) {
	low, high := p.span(axis)
	if high < 0 || low >= float64(nodes-1) {
		return 0, -1
	}
	return int(max(low, 0)), int(min(high, float64(nodes-2)))
}

// clip keeps the part that lies in one row or column of cells.
func (p *polygon) clip(axis, cell int) {
	low, high := p.span(axis)
	if low < float64(cell) {
		p.cut(axis, float64(cell), 1)
	}
	if high > float64(cell+1) {
		p.cut(axis, float64(cell+1), -1)
	}
}

// cut keeps the side of a line that has the given sign.
func (p *polygon) cut(axis int, line, sign float64) {
	whole := *p
	p.count = 0
	for i, from := range whole.corners[:whole.count] {
		to := whole.corners[(i+1)%whole.count]
		inside := sign*(from[axis]-line) >= 0
		if inside {
			p.add(from)
		}
		if inside != (sign*(to[axis]-line) >= 0) {
			t := (line - from[axis]) / (to[axis] - from[axis])
			for k := range from {
				from[k] += float64(t * (to[k] - from[k]))
			}
			from[axis] = line
			p.add(from)
		}
	}
}

func (p *polygon) add(corner point) {
	if p.count < maxCorners {
		p.corners[p.count] = corner
		p.count++
	}
}
