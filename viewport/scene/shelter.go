package scene

import (
	"context"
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
	baked, _ := s.ShelterContext(context.Background()) // Only a cancelled bake fails.
	return baked
}

// ShelterContext is [Scene.Shelter], but stops with the context's error when that is cancelled.
// The next call then bakes again. No call waits for another.
func (s *Scene) ShelterContext(ctx context.Context) (*shelter.Map, error) {
	if baked := s.shelter.Load(); baked != nil {
		return baked, nil
	}
	fine := gridOver(Box{s.Framing.Min.Sub(fineMargin), s.Framing.Max.Add(fineMargin)}, shelter.MaxNodes)
	grids := []shelter.Grid{fine}
	if !holds(fine, s.Bounds) {
		grids = append(grids, gridOver(s.Bounds, surroundNodes))
	}
	for i := range grids {
		if err := s.bake(ctx, &grids[i]); err != nil {
			return nil, err
		}
	}
	s.shelter.CompareAndSwap(nil, &shelter.Map{Grids: grids})
	return s.shelter.Load(), nil
}

// ShelterAround bakes a square of nodes × nodes, cell metres apart, about x and z,
// so that shelter can be sharp near a camera however large the level. Nodes lie on
// multiples of cell, so two bakes agree where they overlap.
func (s *Scene) ShelterAround(x, z, cell float64, nodes int) shelter.Grid {
	half := float64(nodes / 2)
	grid := shelter.Grid{
		X: (math.Round(x/cell) - half) * cell, Z: (math.Round(z/cell) - half) * cell,
		Cell: cell, Columns: nodes, Rows: nodes,
	}
	_ = s.bake(context.Background(), &grid) // Only a cancelled bake fails.
	return grid
}

// gridOver returns the finest grid that covers a box with at most maxNodes a side. It has no heights yet.
func gridOver(b Box, maxNodes int) shelter.Grid {
	for cell := finestCell; ; cell *= 2 {
		west, east := math.Floor(float64(b.Min[0])/cell), math.Floor(float64(b.Max[0])/cell)
		north, south := math.Floor(float64(b.Min[2])/cell), math.Floor(float64(b.Max[2])/cell)
		if max(east-west, south-north)+2 <= float64(maxNodes) {
			return shelter.Grid{X: west * cell, Z: north * cell, Cell: cell, Columns: int(east-west) + 2, Rows: int(south-north) + 2}
		}
	}
}

func holds(g shelter.Grid, b Box) bool {
	return g.X <= float64(b.Min[0]) && float64(b.Max[0]) < g.X+g.Cell*float64(g.Columns-1) &&
		g.Z <= float64(b.Min[2]) && float64(b.Max[2]) < g.Z+g.Cell*float64(g.Rows-1)
}

// bake fills in a grid's heights. Every cell that a triangle touches has all
// four of its nodes raised, so nothing is too thin to shelter and nothing leaks at an edge.
func (s *Scene) bake(ctx context.Context, g *shelter.Grid) error {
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
			if err := ctx.Err(); err != nil {
				return err
			}
			a, b, c := s.Meshes[i].corners(t)
			cover(g, inCells(a), inCells(b), inCells(c))
		}
	}
	for i, h := range g.Heights {
		steps := math.Round(float64(min(h, -shelter.Nothing)) / shelter.Step)
		g.Heights[i] = float32(steps * shelter.Step)
	}
	return nil
}

// A point has X and Z in cells and Y in metres.
type point [3]float64

// The axes of a point.
const xAxis, yAxis, zAxis = 0, 1, 2

// cover raises the nodes under a triangle. Here and below, float64(x*y) keeps the compiler from
// fusing a multiplication with an addition, so that every processor bakes the same map.
func cover(g *shelter.Grid, a, b, c point) {
	triangle := polygon{corners: [maxCorners]point{a, b, c}, count: 3}
	west, east := triangle.cells(xAxis, g.Columns)
	north, south := triangle.cells(zAxis, g.Rows)
	if west > east || north > south {
		return
	}
	perColumn, perRow, gentle := gradient(a, b, c, g.Cell)
	for row := north; row <= south; row++ {
		band := triangle
		band.clip(zAxis, row)
		west, east = band.cells(xAxis, g.Columns)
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
			piece.clip(xAxis, column)
			_, top := piece.span(yAxis)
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
// it is gentle. A gentle plane can be extended to the nodes round the triangle, and stays near its height.
func gradient(a, b, c point, cell float64) (perColumn, perRow float64, gentle bool) {
	// The steepest gentle slopes, as rise over run. Triangles smaller than half a cell get the lower one.
	const largePitch, smallPitch = 2.5, 0.6
	ux, uy, uz := b[0]-a[0], b[1]-a[1], b[2]-a[2]
	vx, vy, vz := c[0]-a[0], c[1]-a[1], c[2]-a[2]
	area := float64(ux*vz) - float64(uz*vx)
	if math.Abs(area) < 1e-9 {
		return 0, 0, false
	}
	perColumn = (float64(uy*vz) - float64(uz*vy)) / area
	perRow = (float64(ux*vy) - float64(uy*vx)) / area
	steepest := largePitch * cell
	if math.Abs(area) < 1 {
		steepest = smallPitch * cell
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

// cut keeps the part where the coordinate is at least line (sign 1) or at most line (sign -1).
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
