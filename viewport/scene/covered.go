package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Covered returns the share of the level's floor, in and just round its framing, that has a roof over it.
// It also names the part, or else the material, that is the roof in most places. Water and foliage are no roof.
func (s *Scene) Covered() (share float64, roof string) {
	const (
		headroom = 2  // metres; anything lower is ground lying on ground
		margin   = 10 // metres, so that a lone house on wide ground is not the whole level
	)
	sv := survey{area: s.Framing.padded(margin).within(s.Bounds)}
	for _, m := range s.present() {
		sv.addMesh(s, &m)
	}
	floors, covered := 0, 0
	roofs := map[string]int{}
	for _, column := range sv.columns {
		if !column.hasFloor {
			continue
		}
		floors++
		if column.hasRoof && column.top-column.floor >= headroom {
			covered++
			roofs[column.roof]++
			if roofs[column.roof] > roofs[roof] {
				roof = column.roof
			}
		}
	}
	return float64(covered) / float64(max(floors, 1)), roof
}

const (
	surveySide = 24
	// maxSoundings bounds the work in a level of many overlapping triangles.
	maxSoundings = 100e6
)

// A survey finds the lowest floor and the highest roof at a grid of points.
type survey struct {
	area      Box
	columns   [surveySide * surveySide]surveyColumn
	soundings int
}

type surveyColumn struct {
	floor, top        float32
	hasFloor, hasRoof bool
	roof              string
}

func (sv *survey) addMesh(s *Scene, m *Mesh) {
	role := m.Material.Role
	isRoof := m.Material.shelters() && role != Water && role != Foliage
	overPoints := func(box Box) bool {
		west, east := sv.span(xAxis, box.Min, box.Max)
		north, south := sv.span(zAxis, box.Min, box.Max)
		return west <= east && north <= south
	}
	for instance, positions := range m.placed(overPoints) {
		runs, runEnd := m.runs(), 0
		part := m.partAt(instance, 0)
		for t := 0; t < m.Triangles() && sv.soundings < maxSoundings; t++ {
			if len(m.Instances) == 0 && t == runEnd {
				part, runEnd, runs = runs[0].Part, runEnd+runs[0].Count, runs[1:]
			}
			name := m.Material.Name
			if part > 0 {
				name = s.Parts[part].Name
			}
			a, b, c := m.corners(positions, t)
			sv.addTriangle(a, b, c, isRoof, name)
		}
	}
}

// span returns the first and last of the grid's lines that lie between two points, along an axis.
func (sv *survey) span(axis int, low, high mgl32.Vec3) (first, last int) {
	line := func(p mgl32.Vec3) float64 {
		at := float64(p[axis]-sv.area.Min[axis])/float64(max(sv.area.Max[axis]-sv.area.Min[axis], 1e-6))*surveySide - 0.5
		return min(max(at, -1), surveySide)
	}
	return max(int(math.Ceil(line(low))), 0), min(int(math.Floor(line(high))), surveySide-1)
}

func (sv *survey) addTriangle(a, b, c mgl32.Vec3, isRoof bool, name string) {
	box := Box{a, a}
	box.add(b)
	box.add(c)
	west, east := sv.span(xAxis, box.Min, box.Max)
	if west > east {
		return
	}
	north, south := sv.span(zAxis, box.Min, box.Max)
	facesUp := b.Sub(a).Cross(c.Sub(a))[yAxis] > 0
	step := sv.area.Size().Mul(1.0 / surveySide)
	for row := north; row <= south; row++ {
		for i := west; i <= east; i++ {
			sv.soundings++
			above := sv.area.Min.Add(mgl32.Vec3{step[xAxis] * (float32(i) + 0.5), 0, step[zAxis] * (float32(row) + 0.5)})
			height, ok := heightIn(a, b, c, above)
			if !ok {
				continue
			}
			column := &sv.columns[row*surveySide+i]
			if facesUp && (!column.hasFloor || height < column.floor) {
				column.floor, column.hasFloor = height, true
			}
			if isRoof && (!column.hasRoof || height > column.top) {
				column.top, column.hasRoof, column.roof = height, true, name
			}
		}
	}
}

// heightIn returns the height of a triangle above or below a point, if it lies there.
func heightIn(a, b, c, p mgl32.Vec3) (height float32, ok bool) {
	const slack = 1e-5
	ab, ac, ap := b.Sub(a), c.Sub(a), p.Sub(a)
	area := ab.Cross(ac)[yAxis]
	u, v := ap.Cross(ac)[yAxis]/area, ab.Cross(ap)[yAxis]/area
	return a[yAxis] + u*ab[yAxis] + v*ac[yAxis], u >= -slack && v >= -slack && u+v <= 1+slack
}
