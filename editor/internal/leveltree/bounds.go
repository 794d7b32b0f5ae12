package leveltree

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene"
)

// Bounds returns the box round a part.
func (t *Tree) Bounds(id ID) scene.Box {
	const far = math.MaxFloat32
	box := scene.Box{Min: mgl32.Vec3{far, far, far}, Max: mgl32.Vec3{-far, -far, -far}}
	add := func(point mgl32.Vec3) {
		for axis, value := range point {
			box.Min[axis] = min(box.Min[axis], value)
			box.Max[axis] = max(box.Max[axis], value)
		}
	}
	var mesh *scene.Mesh
	var ends [2]mgl32.Vec3 // of the box round one copy of mesh
	for p := range t.piecesOf(id) {
		if len(p.mesh.Instances) == 0 {
			for _, index := range p.mesh.Indices[3*p.first : 3*(p.first+p.Count)] {
				add(p.mesh.Positions[index])
			}
			continue
		}
		if p.mesh != mesh {
			mesh = p.mesh
			bounds := mesh.Bounds()
			ends = [2]mgl32.Vec3{bounds.Min, bounds.Max}
		}
		for _, instance := range mesh.Instances[p.first : p.first+p.Count] {
			matrix := instance.Matrix()
			for corner := range 8 {
				add(mgl32.TransformCoordinate(mgl32.Vec3{ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2]}, matrix))
			}
		}
	}
	return box
}
