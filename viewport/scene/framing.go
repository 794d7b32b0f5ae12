package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// walkingReach is the distance within which anything counts as the same level, however small the detail is.
const walkingReach = 50

// framingOf finds the level among its slabs and backdrops, which are few triangles spread very wide.
// The subject is the box in which most triangles lie, everything within reach of that, and then the walls
// that stand near those. The framing adds any bare ground within walking reach.
func framingOf(meshes []Mesh, bounds Box) (framing, subject Box) {
	const reach = 1.5 // times the core's longest side
	core, ok := coreOf(meshes, bounds)
	if !ok {
		return bounds, bounds
	}
	near, walkable := core.padded(reach*longestSide(core)), core.padded(walkingReach)
	framing, subject = core, core
	var outlying []mgl32.Vec3 // corners of walls and of instances that are out of reach so far
	take := func(p mgl32.Vec3, stands bool) {
		switch {
		case near.contains(p):
			subject.add(p)
		case stands:
			outlying = append(outlying, p)
		case walkable.contains(p):
			framing.add(p)
		}
	}
	for i := range meshes {
		m := &meshes[i]
		// An instance counts as its box, unless it is as wide as ground is.
		asBox := func(box Box) bool {
			if size := box.Size(); max(size[0], size[2]) > max(walkingReach, 4*size[1]) {
				return true
			}
			take(box.Min, true)
			take(box.Max, true)
			return false
		}
		for _, positions := range m.placed(asBox) {
			for t := range m.Triangles() {
				a, b, c := m.corners(positions, t)
				isNear := near.contains(a) && near.contains(b) && near.contains(c)
				stands := !isNear && upright(a, b, c)
				take(a, stands)
				take(b, stands)
				take(c, stands)
			}
		}
	}
	subject = grown(subject, outlying).within(bounds) // The box round a turned instance may stick out.
	framing.add(subject.Min)
	framing.add(subject.Max)
	return framing, subject
}

// coreOf returns the box in which most of the small triangles lie, if there is one.
func coreOf(meshes []Mesh, bounds Box) (core Box, ok bool) {
	const (
		samples  = 4096
		outliers = 0.1 // of the triangles, at each end of each axis
	)
	// Boxes and grids repeat in even numbers of triangles, so an even stride would sample one side of each.
	stride := placedTriangles(meshes)/samples | 1
	slabSize := longestSide(bounds) / 2
	var along [3][]float32
	for i := range meshes {
		m := &meshes[i]
		for t := 0; t < m.Triangles()*m.copies(); t += stride {
			a, b, c := m.corners(m.Positions, t%m.Triangles())
			if len(m.Instances) > 0 {
				matrix := m.Instances[t/m.Triangles()].Matrix()
				a, b, c = transformed(&matrix, a), transformed(&matrix, b), transformed(&matrix, c)
			}
			if max(a.Sub(b).Len(), b.Sub(c).Len(), c.Sub(a).Len()) > slabSize {
				continue
			}
			for axis := range along {
				along[axis] = append(along[axis], a[axis], b[axis], c[axis])
			}
		}
	}
	if len(along[0]) == 0 {
		return Box{}, false
	}
	for axis, values := range along {
		slices.Sort(values)
		skip := int(outliers * float64(len(values)))
		core.Min[axis], core.Max[axis] = values[skip], values[len(values)-1-skip]
	}
	return core, longestSide(core) > 0
}

// upright reports whether a triangle is within about 10° of vertical, as walls are and land is not.
func upright(a, b, c mgl32.Vec3) bool {
	normal := b.Sub(a).Cross(c.Sub(a))
	return 6*mgl32.Abs(normal[1]) < normal.Len()
}

// grown takes in the points that lie near a box, then those near the larger box, and so on.
// So a town of plain houses is found from the one statue that has most of its triangles.
func grown(box Box, points []mgl32.Vec3) Box {
	const rounds, reach = 32, 0.5 // times the box's longest side
	for range rounds {
		before := box
		near := box.padded(max(walkingReach, reach*longestSide(box)))
		for _, p := range points {
			if near.contains(p) {
				box.add(p)
			}
		}
		if box == before {
			break
		}
	}
	return box
}
