package gizmo

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport"
)

// How near the pointer must be, in the window's units.
const (
	lineReach = 6
	dotReach  = 10
)

// Outline adds the body's shape to an overlay. An emitter that is not selected is only a dot.
func (b Body) Outline(overlay *viewport.Overlay, ink color.NRGBA, selected bool) {
	const dot, thin, thick = 8, 1, 2
	width := float32(thin)
	switch {
	case selected:
		width = thick
	case b.emitter != nil:
		overlay.Handles = append(overlay.Handles, viewport.Handle{Position: b.Centre(), Color: ink, Size: dot})
		return
	}
	for _, edge := range b.edges() {
		overlay.Lines = append(overlay.Lines, viewport.Line{From: edge[0], To: edge[1], Color: ink, Width: width})
	}
}

func (b Body) edges() (edges [][2]mgl32.Vec3) {
	centre := b.Centre()
	radius := float32(b.Half[0])
	switch b.Shape {
	case Box:
		lo, hi := b.Corners()
		for axis := range 3 {
			for corner := range 4 {
				from := lo
				for bit, other := range [2]int{(axis + 1) % 3, (axis + 2) % 3} {
					if corner>>bit&1 == 1 {
						from[other] = hi[other]
					}
				}
				to := from
				to[axis] = hi[axis]
				edges = append(edges, [2]mgl32.Vec3{from, to})
			}
		}
	case Sphere:
		for axis := range 3 {
			edges = append(edges, circle(centre, axes[axis].Mul(radius), axes[(axis+1)%3].Mul(radius))...)
		}
	case Point:
		return b.spray()
	case Cone:
		_, u, v := b.sprayAxes()
		return append(circle(centre, u.Mul(radius), v.Mul(radius)), b.spray()...)
	}
	return edges
}

// spray is the cone within which an emitter's particles set off, one metre long.
func (b Body) spray() [][2]mgl32.Vec3 {
	along, u, v := b.sprayAxes()
	sin, cos := math.Sincos(b.emitter.Spread * math.Pi / 180)
	near := float32(b.Half[0])
	far := float32(b.Half[0] + sin)
	end := b.Centre().Add(along.Mul(float32(cos)))
	edges := circle(end, u.Mul(far), v.Mul(far))
	for _, side := range [...]mgl32.Vec3{u, v, u.Mul(-1), v.Mul(-1)} {
		edges = append(edges, [2]mgl32.Vec3{b.Centre().Add(side.Mul(near)), end.Add(side.Mul(far))})
	}
	return edges
}

func circle(centre, u, v mgl32.Vec3) (edges [][2]mgl32.Vec3) {
	const sides = 32
	at := func(i int) mgl32.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		return centre.Add(u.Mul(float32(cos))).Add(v.Mul(float32(sin)))
	}
	for i := range sides {
		edges = append(edges, [2]mgl32.Vec3{at(i), at(i + 1)})
	}
	return edges
}

// Under reports whether a click is on the body, and ranks it among others: the lowest is the likeliest
// to be meant. Dots come first, then edges, then the sides of boxes that are nearer than the scene,
// which is depth metres away. A box that holds the eye is picked only by its edges.
func (b Body) Under(v View, x, y, depth float32) (rank float32, ok bool) {
	if b.emitter != nil {
		distance := v.distance(x, y, b.Centre(), b.Centre())
		return distance, distance <= 1.5*dotReach
	}
	const edgeRank, sideRank = 100, 200
	nearest := float32(math.MaxFloat32)
	for _, edge := range b.edges() {
		nearest = min(nearest, v.distance(x, y, edge[0], edge[1]))
	}
	if nearest <= lineReach {
		return edgeRank + nearest, true
	}
	eye, ray := v.Camera.Ray(x, y, v.Size)
	lo, hi := b.Corners()
	enters := float32(-math.MaxFloat32)
	leaves := float32(math.MaxFloat32)
	for axis := range 3 {
		first := (lo[axis] - eye[axis]) / ray[axis]
		second := (hi[axis] - eye[axis]) / ray[axis]
		enters = max(enters, min(first, second))
		leaves = min(leaves, max(first, second))
	}
	return sideRank + enters, enters > 0 && enters <= min(leaves, depth)
}
