package scene

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/weather/shelter"
)

// Work is counted in nodes raised. One takes up to about 10 ns.
const (
	// maxWork bounds one bake, beyond what its triangles are allowed.
	maxWork = 400e6
	// triangleWork is allowed for each triangle that spans cells, so that mere numbers of them never pass the bound.
	triangleWork = 512
	// clipWork is the cost of cutting a triangle to a row or a cell.
	clipWork = 16
	// coarsestNodes is the side of a grid that is too small to be worth making coarser.
	coarsestNodes = 8
	// tileCells is the side of the squares in which a large triangle is found to lie beneath others.
	tileCells = 32
)

var errTooMuchWork = errors.New("the bake passed its bound")

// bake fills in a grid's heights. Every cell that a triangle touches has all
// four of its nodes raised, so nothing is too thin to shelter and nothing leaks at an edge.
//
// Where so many large triangles overlap that the work would pass its bound, the heights come from a coarser grid.
func (s *Scene) bake(ctx context.Context, g *shelter.Grid, bound float64) error {
	b := newBaker(g, bound)
	err := b.bake(ctx, s.present())
	if errors.Is(err, errTooMuchWork) {
		err = s.bakeCoarsely(ctx, g, bound/4) // so that all further tries come to a third of the first
	}
	for i, h := range g.Heights {
		steps := math.Round(float64(min(h, -shelter.Nothing)) / shelter.Step)
		g.Heights[i] = float32(steps * shelter.Step)
	}
	return err
}

// bakeCoarsely bakes a grid with larger cells, and interpolates between its nodes.
func (s *Scene) bakeCoarsely(ctx context.Context, g *shelter.Grid, bound float64) error {
	const by = 4
	coarse := shelter.Grid{X: g.X, Z: g.Z, Cell: by * g.Cell, Columns: g.Columns/by + 2, Rows: g.Rows/by + 2}
	if err := s.bake(ctx, &coarse, bound); err != nil {
		return err
	}
	between := func(a, b float32, step int) float32 { return a + float32((b-a)*float32(step)/by) }
	for i := range g.Heights {
		column, row := i%g.Columns, i/g.Columns
		north := coarse.Heights[row/by*coarse.Columns+column/by:]
		south := north[coarse.Columns:]
		g.Heights[i] = between(between(north[0], north[1], column%by), between(south[0], south[1], column%by), row%by)
	}
	return nil
}

// A baker raises a grid's nodes. Here, float64(x*y) keeps the compiler from fusing
// a multiplication with an addition, so that every processor bakes the same map.
type baker struct {
	*shelter.Grid
	work, allowed float64
	// large holds the triangles that wait to be baked from the highest down.
	large []largeTriangle
	// floors has, for each tile, a height that none of its nodes is below.
	floors      []float32
	tileColumns int
}

type largeTriangle struct {
	corners [3]mgl32.Vec3
	top     float32
}

func newBaker(g *shelter.Grid, bound float64) *baker {
	g.Heights = slices.Repeat([]float32{shelter.Nothing}, g.Columns*g.Rows)
	b := &baker{Grid: g, allowed: bound, tileColumns: g.Columns/tileCells + 1}
	b.floors = slices.Repeat([]float32{shelter.Nothing}, b.tileColumns*(g.Rows/tileCells+1))
	return b
}

func (b *baker) bake(ctx context.Context, meshes []Mesh) error {
	const checkEvery = 64 // triangles
	for i := range meshes {
		m := &meshes[i]
		if !m.Material.shelters() {
			continue
		}
		for _, positions := range m.placed(b.overlaps) {
			for t := range m.Triangles() {
				b.add(m.corners(positions, t))
				if t%checkEvery != 0 {
					continue
				}
				if err := b.check(ctx); err != nil {
					return err
				}
			}
		}
	}
	return b.bakeLarge(ctx)
}

func (b *baker) check(ctx context.Context) error {
	// Each waiting triangle will cost at least a tile's rows.
	committed := b.work + float64(len(b.large))*tileCells*clipWork
	if committed > b.allowed && max(b.Columns, b.Rows) > coarsestNodes {
		return errTooMuchWork
	}
	return ctx.Err()
}

func (b *baker) inCells(p mgl32.Vec3) point {
	return point{(float64(p[0]) - b.X) / b.Cell, float64(p[1]), (float64(p[2]) - b.Z) / b.Cell}
}

func (b *baker) overlaps(box Box) bool {
	low, high := b.inCells(box.Min), b.inCells(box.Max)
	return high[xAxis] >= -1 && high[zAxis] >= -1 && low[xAxis] <= float64(b.Columns) && low[zAxis] <= float64(b.Rows)
}

// add bakes a triangle, or puts it among the large ones.
func (b *baker) add(first, second, third mgl32.Vec3) {
	p, q, r := b.inCells(first), b.inCells(second), b.inCells(third)
	west, east := min(p[xAxis], q[xAxis], r[xAxis]), max(p[xAxis], q[xAxis], r[xAxis])
	north, south := min(p[zAxis], q[zAxis], r[zAxis]), max(p[zAxis], q[zAxis], r[zAxis])
	if east < 0 || south < 0 || west >= float64(b.Columns-1) || north >= float64(b.Rows-1) {
		return
	}
	top := max(first[1], second[1], third[1])
	west, east = max(west, -1), min(east, float64(b.Columns))
	north, south = max(north, -1), min(south, float64(b.Rows))
	if min(east-west, south-north) > 2*tileCells {
		b.large = append(b.large, largeTriangle{[3]mgl32.Vec3{first, second, third}, top})
		return
	}
	plane := planeOf(p, q, r, b.Cell)
	if min(west, north) >= 0 && int(west) == int(east) && int(north) == int(south) {
		b.raiseCell(&plane, int(west), int(north), float64(top))
		return
	}
	b.allowed += triangleWork
	const fewCells = 16
	if !plane.gentle && (east-west)*(south-north) < fewCells && b.lowest(int(west), int(east)+1, int(north), int(south)+1) >= top {
		return // Most of a tree's leaves lie beneath others.
	}
	b.cover(&plane, p, q, r)
}

// lowest returns the height of the lowest node in a rectangle, which includes its edges.
func (b *baker) lowest(west, east, north, south int) float32 {
	west, east = max(west, 0), min(east, b.Columns-1)
	lowest := float32(math.MaxFloat32)
	for row := max(north, 0); row <= min(south, b.Rows-1); row++ {
		for _, height := range b.Heights[row*b.Columns:][west : east+1] {
			if height < lowest {
				lowest = height
			}
		}
	}
	return lowest
}

// bakeLarge bakes the large triangles from the highest down, so that most of the lower ones can be passed over.
func (b *baker) bakeLarge(ctx context.Context) error {
	slices.SortStableFunc(b.large, func(x, y largeTriangle) int { return cmp.Compare(y.top, x.top) })
	measured := b.work
	for len(b.large) > 0 {
		corners := b.large[0].corners
		b.large = b.large[1:]
		p, q, r := b.inCells(corners[0]), b.inCells(corners[1]), b.inCells(corners[2])
		plane := planeOf(p, q, r, b.Cell)
		b.cover(&plane, p, q, r)
		if b.work-measured > 2*float64(len(b.Heights)) {
			b.measureFloors()
			measured = b.work
		}
		if err := b.check(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (b *baker) measureFloors() {
	for i := range b.floors {
		west, north := i%b.tileColumns*tileCells, i/b.tileColumns*tileCells
		b.floors[i] = b.lowest(west, west+tileCells, north, north+tileCells)
	}
}

// cover raises the nodes under a triangle.
func (b *baker) cover(plane *plane, p, q, r point) {
	triangle := polygon{corners: [maxCorners]point{p, q, r}, count: 3}
	north, south := triangle.cells(zAxis, b.Rows)
	for row := north; row <= south; row++ {
		band := triangle
		band.clip(zAxis, row)
		b.work += clipWork
		west, east := band.cells(xAxis, b.Columns)
		for west <= east {
			tile := west / tileCells
			last := min(east, (tile+1)*tileCells-1)
			b.coverCells(plane, &band, row, west, last, b.floors[row/tileCells*b.tileColumns+tile])
			west = last + 1
		}
	}
}

// coverCells raises the nodes under a band of a triangle, in cells of one row that are all above some floor.
func (b *baker) coverCells(plane *plane, band *polygon, row, west, east int, floor float32) {
	b.work++
	if plane.gentle {
		highest := max(plane.at(west, row), plane.at(east+1, row)) + max(plane.perRow, 0)
		if float32(highest) > floor {
			b.work += float64(east - west + 1)
			b.raiseToPlane(plane, row, west, east)
		}
		return
	}
	if _, top := band.span(yAxis); float32(top) <= floor {
		return
	}
	for column := west; column <= east; column++ {
		piece := *band
		piece.clip(xAxis, column)
		b.work += clipWork
		_, top := piece.span(yAxis)
		b.raiseCell(plane, column, row, top)
	}
}

// raiseCell raises a cell's nodes to a gentle plane, or else to the top of the triangle within the cell.
func (b *baker) raiseCell(plane *plane, column, row int, top float64) {
	if plane.gentle {
		b.raiseToPlane(plane, row, column, column)
		return
	}
	nodes := b.Heights[row*b.Columns+column:]
	for _, node := range [...]int{0, 1, b.Columns, b.Columns + 1} {
		raise(&nodes[node], top)
	}
}

// raiseToPlane raises the nodes of some cells in a row. Nodes on a triangle's own plane interpolate to exactly its surface.
func (b *baker) raiseToPlane(plane *plane, row, west, east int) {
	nodes := b.Heights[row*b.Columns:]
	for column := west; column <= east+1; column++ {
		height := plane.at(column, row)
		raise(&nodes[column], height)
		raise(&nodes[column+b.Columns], height+plane.perRow)
	}
}

func raise(node *float32, height float64) {
	if h := float32(height); h > *node {
		*node = h
	}
}

// A plane is that of a triangle, as [gradient] describes it.
type plane struct {
	through           point
	perColumn, perRow float64
	gentle            bool
}

func planeOf(a, b, c point, cell float64) plane {
	perColumn, perRow, gentle := gradient(a, b, c, cell)
	return plane{a, perColumn, perRow, gentle}
}

func (p *plane) at(column, row int) float64 {
	return p.through[yAxis] + float64(p.perColumn*(float64(column)-p.through[xAxis])) + float64(p.perRow*(float64(row)-p.through[zAxis]))
}
