package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Box is an axis-aligned box.
type Box struct {
	Min, Max mgl32.Vec3
}

// Center returns the middle of the box.
func (b Box) Center() mgl32.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Size returns the lengths of the box's sides.
func (b Box) Size() mgl32.Vec3 { return b.Max.Sub(b.Min) }

// noBox holds nothing, and becomes whatever is first added to it.
var noBox = Box{
	Min: mgl32.Vec3{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32},
	Max: mgl32.Vec3{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32},
}

func (b *Box) add(p mgl32.Vec3) {
	for axis, v := range p {
		if v < b.Min[axis] {
			b.Min[axis] = v
		}
		if v > b.Max[axis] {
			b.Max[axis] = v
		}
	}
}

func (b *Box) contains(p mgl32.Vec3) bool {
	return p[0] >= b.Min[0] && p[0] <= b.Max[0] && p[1] >= b.Min[1] && p[1] <= b.Max[1] &&
		p[2] >= b.Min[2] && p[2] <= b.Max[2]
}

// lacks reports whether any of another box lies outside this one.
func (b *Box) lacks(other Box) bool { return !b.contains(other.Min) || !b.contains(other.Max) }

// within returns the part of the box that lies in another.
func (b Box) within(other Box) Box {
	for axis := range 3 {
		b.Min[axis] = max(b.Min[axis], other.Min[axis])
		b.Max[axis] = min(b.Max[axis], other.Max[axis])
	}
	return b
}

func (b Box) padded(by float32) Box {
	pad := mgl32.Vec3{by, by, by}
	return Box{b.Min.Sub(pad), b.Max.Add(pad)}
}

// Bounds returns the box of one copy of the mesh, before an instance places it. It visits every corner.
func (m *Mesh) Bounds() Box {
	box := noBox
	for _, i := range m.Indices {
		box.add(m.Positions[i])
	}
	if box == noBox {
		return Box{}
	}
	return box
}

func boundsOf(meshes []Mesh) Box {
	box := noBox
	for i := range meshes {
		for _, positions := range meshes[i].placed(box.lacks) {
			for _, corner := range meshes[i].Indices {
				box.add(positions[corner])
			}
		}
	}
	if box == noBox {
		return Box{}
	}
	return box
}

func longestSide(b Box) float32 {
	size := b.Size()
	return max(size[0], size[1], size[2])
}

// viewOf looks at the box from the south-east and a little above, from far enough to see all of it.
func viewOf(b Box) View {
	if longestSide(b) == 0 {
		return View{Eye: b.Min.Add(mgl32.Vec3{8, 4, 12}), Target: b.Min.Add(mgl32.Vec3{0, 1, 0})}
	}
	// The slopes of the picture's edges at 45° and 3:2, less a margin.
	const tall, wide = 0.37, 0.58
	back := mgl32.Vec3{0.5, 0.27, 0.8}.Normalize()
	right := mgl32.Vec3{0, 1, 0}.Cross(back).Normalize()
	up, half := back.Cross(right), b.Size().Mul(0.5)
	var distance float32
	for _, x := range []float32{-half[0], half[0]} {
		for _, y := range []float32{-half[1], half[1]} {
			for _, z := range []float32{-half[2], half[2]} {
				corner := mgl32.Vec3{x, y, z}
				toFit := max(mgl32.Abs(corner.Dot(up))/tall, mgl32.Abs(corner.Dot(right))/wide)
				distance = max(distance, corner.Dot(back)+toFit)
			}
		}
	}
	// Rain would hide a whole level from that far, so it is seen from just above its roofs instead.
	const levelView = 60
	if isLevel := min(half[0], half[2]) > 3*half[1]; isLevel {
		aboveRoofs := 1.5 * half[1] / back[1]
		distance = min(distance, max(levelView, distance/5, aboveRoofs))
	}
	return View{Eye: b.Center().Add(back.Mul(distance)), Target: b.Center()}
}
