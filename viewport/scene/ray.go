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
	// Part is an index into the scene's Parts, or 0 for a surface that belongs to no node.
	Part int
	// Material is the name of the surface's material.
	Material string
}

// Cast returns the first drawn surface, front or back, that a ray meets. It tries every triangle
// but those of instances that the ray passes by, which suits a click but not a pass over every pixel.
func (s *Scene) Cast(origin, direction mgl32.Vec3) (hit Hit, ok bool) {
	r := ray{from: graphics.Widen(origin), along: graphics.Widen(direction).Normalize(), length: math.Inf(1)}
	for i := range s.Meshes {
		m := &s.Meshes[i]
		for instance, positions := range m.placed(r.crosses) {
			for t := range m.Triangles() {
				distance, normal, meets := r.meet(m.corners(positions, t))
				if !meets {
					continue
				}
				r.length, ok = distance, true
				hit = Hit{
					Position: graphics.Narrow(r.from.Add(r.along.Mul(distance))),
					Normal:   graphics.Narrow(normal),
					Distance: float32(distance),
					Part:     m.partAt(instance, t),
					Material: m.Material.Name,
				}
			}
		}
	}
	return hit, ok
}

type ray struct {
	from, along mgl64.Vec3
	length      float64
}

// crosses reports whether the ray passes through a box.
func (r *ray) crosses(box Box) bool {
	enters, leaves := 0.0, r.length
	for axis, speed := range r.along {
		low, high := float64(box.Min[axis])-r.from[axis], float64(box.Max[axis])-r.from[axis]
		if speed != 0 {
			enters = max(enters, min(low/speed, high/speed))
			leaves = min(leaves, max(low/speed, high/speed))
		} else if low > 0 || high < 0 {
			return false
		}
	}
	return enters <= leaves
}

// meet is the Möller–Trumbore test, in which u and v are barycentric coordinates.
func (r *ray) meet(a, b, c mgl32.Vec3) (distance float64, normal mgl64.Vec3, ok bool) {
	// The slack keeps a ray from slipping through the edge that two triangles share.
	const slack = 1e-7
	corner := graphics.Widen(a)
	ab, ac := graphics.Widen(b).Sub(corner), graphics.Widen(c).Sub(corner)
	offset := r.from.Sub(corner)
	p := r.along.Cross(ac)
	scale := 1 / ab.Dot(p)
	u := offset.Dot(p) * scale
	if !(u >= -slack && u <= 1+slack) { // or NaN, for a ray parallel to the face
		return 0, normal, false
	}
	q := offset.Cross(ab)
	v := r.along.Dot(q) * scale
	distance = ac.Dot(q) * scale
	if v >= -slack && u+v <= 1+slack && distance >= 0 && distance < r.length {
		return distance, ab.Cross(ac).Mul(scale).Normalize(), true
	}
	return 0, normal, false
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
