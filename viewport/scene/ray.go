package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/base/graphics"
)

// A Hit is where a ray meets the scene.
type Hit struct {
	Position mgl32.Vec3
	// Normal is the face's unit normal, on the side that the ray came from.
	Normal mgl32.Vec3
	// Distance is in metres from the ray's origin.
	Distance float32
}

// Cast returns the first surface, front or back, that a ray meets. It tries
// every triangle, which suits a click but not a pass over every pixel.
func (s *Scene) Cast(origin, direction mgl32.Vec3) (hit Hit, ok bool) {
	from, along := graphics.Widen(origin), graphics.Widen(direction).Normalize()
	nearest, normal := math.Inf(1), mgl64.Vec3{}
	for i := range s.Meshes {
		for t := range s.Meshes[i].Triangles() {
			// This is the Möller–Trumbore test, in which u and v are barycentric coordinates.
			// The slack keeps a ray from slipping through the edge that two triangles share.
			const slack = 1e-7
			a, b, c := s.Meshes[i].corners(t)
			corner := graphics.Widen(a)
			ab, ac := graphics.Widen(b).Sub(corner), graphics.Widen(c).Sub(corner)
			offset := from.Sub(corner)
			p := along.Cross(ac)
			scale := 1 / ab.Dot(p)
			u := offset.Dot(p) * scale
			if !(u >= -slack && u <= 1+slack) { // or NaN, for a ray parallel to the face
				continue
			}
			q := offset.Cross(ab)
			v := along.Dot(q) * scale
			distance := ac.Dot(q) * scale
			if v >= -slack && u+v <= 1+slack && distance >= 0 && distance < nearest {
				nearest, ok = distance, true
				normal = ab.Cross(ac).Mul(scale).Normalize()
			}
		}
	}
	if !ok {
		return Hit{}, false
	}
	return Hit{Position: graphics.Narrow(from.Add(along.Mul(nearest))), Normal: graphics.Narrow(normal), Distance: float32(nearest)}, true
}

// Ground returns the height of the surface beneath a point or, for a point
// that has sunk below everything, of the lowest surface above it.
func (s *Scene) Ground(p mgl32.Vec3) (height float32, ok bool) {
	hit, ok := s.Cast(p, mgl32.Vec3{0, -1, 0})
	if !ok {
		hit, ok = s.Cast(p, mgl32.Vec3{0, 1, 0})
	}
	return hit.Position[1], ok
}
