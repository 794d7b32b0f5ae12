package scene

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"
)

// An Instance places one copy of a mesh: scaled, then rotated, then moved.
type Instance struct {
	Position mgl32.Vec3
	// Rotation has length 1.
	Rotation mgl32.Quat
	// Scale is above zero along each axis, so a copy is never mirrored.
	Scale mgl32.Vec3
}

// Matrix returns the transform from the mesh's own space to the world's.
func (i Instance) Matrix() mgl32.Mat4 {
	// Here and in transformed, float32(a*b) keeps the compiler from fusing a
	// multiplication with an addition, so that every processor bakes the same shelter.
	x, y, z, w := i.Rotation.V[0], i.Rotation.V[1], i.Rotation.V[2], i.Rotation.W
	xx, yy, zz := float32(2*x*x), float32(2*y*y), float32(2*z*z)
	xy, yz, zx := float32(2*x*y), float32(2*y*z), float32(2*z*x)
	wx, wy, wz := float32(2*w*x), float32(2*w*y), float32(2*w*z)
	return mgl32.Mat4FromCols(
		mgl32.Vec4{1 - yy - zz, xy + wz, zx - wy}.Mul(i.Scale[0]),
		mgl32.Vec4{xy - wz, 1 - xx - zz, yz + wx}.Mul(i.Scale[1]),
		mgl32.Vec4{zx + wy, yz - wx, 1 - xx - yy}.Mul(i.Scale[2]),
		i.Position.Vec4(1),
	)
}

func transformed(m *mgl32.Mat4, p mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		float32(m[0]*p[0]) + float32(m[4]*p[1]) + float32(m[8]*p[2]) + m[12],
		float32(m[1]*p[0]) + float32(m[5]*p[1]) + float32(m[9]*p[2]) + m[13],
		float32(m[2]*p[0]) + float32(m[6]*p[1]) + float32(m[10]*p[2]) + m[14],
	}
}

// transformed returns a box that holds b after a transform.
func (b Box) transformed(m *mgl32.Mat4) Box {
	box := noBox
	ends := [2]mgl32.Vec3{b.Min, b.Max}
	for corner := range 8 {
		box.add(transformed(m, mgl32.Vec3{ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2]}))
	}
	return box
}

func (m *Mesh) copies() int { return max(1, len(m.Instances)) }

// placed yields the index of each copy of the mesh and its positions in world space, which hold until the next.
// It skips an instance if wanted returns false for a box around it.
func (m *Mesh) placed(wanted func(Box) bool) iter.Seq2[int, []mgl32.Vec3] {
	return func(yield func(int, []mgl32.Vec3) bool) {
		if len(m.Instances) == 0 {
			yield(0, m.Positions)
			return
		}
		bounds := m.Bounds()
		positions := make([]mgl32.Vec3, len(m.Positions))
		for i, instance := range m.Instances {
			matrix := instance.Matrix()
			if !wanted(bounds.transformed(&matrix)) {
				continue
			}
			for j, p := range m.Positions {
				positions[j] = transformed(&matrix, p)
			}
			if !yield(i, positions) {
				return
			}
		}
	}
}
