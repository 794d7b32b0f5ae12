package viewport

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/base/graphics"
)

// viewProjection maps the world to clip space, top row first.
func viewProjection(c Camera, size image.Point, near, far float32) mgl32.Mat4 {
	right, up, forward := c.Axes()
	halfWidth, halfHeight := c.spread(size)
	across := planeRow(right.Mul(1/halfWidth), c.Eye)
	down := planeRow(up.Mul(-1/halfHeight), c.Eye)
	depth := planeRow(forward.Mul((far+near)/(far-near)), c.Eye)
	depth[3] -= 2 * far * near / (far - near)
	return mgl32.Mat4FromRows(across, down, depth, planeRow(forward, c.Eye))
}

// planeRow is the matrix row that measures along an axis from an origin.
func planeRow(axis, origin mgl32.Vec3) mgl32.Vec4 { return axis.Vec4(-axis.Dot(origin)) }

// orthographic is the projection that takes each of three axes from a centre to between −1 and 1.
func orthographic(centre, x, y, z mgl32.Vec3) mgl32.Mat4 {
	return mgl32.Mat4FromRows(planeRow(x, centre), planeRow(y, centre), planeRow(z, centre), mgl32.Vec4{0, 0, 0, 1})
}

// fromAbove looks straight down on a box about the origin.
func fromAbove(size mgl32.Vec3) mgl32.Mat4 {
	return orthographic(mgl32.Vec3{}, mgl32.Vec3{2 / size.X(), 0, 0}, mgl32.Vec3{0, 0, 2 / size.Z()}, mgl32.Vec3{0, -2 / size.Y(), 0})
}

// fromLight looks at a sphere along a light's rays.
func fromLight(toward, centre mgl32.Vec3, radius float32) mgl32.Mat4 {
	right, up, forward := Camera{Eye: toward}.Axes()
	return orthographic(centre, right.Mul(1/radius), up.Mul(1/radius), forward.Mul(0.5/radius))
}

// toUnitCube makes a projection end between 0 and 1.
func toUnitCube(projection mgl32.Mat4) mgl32.Mat4 {
	return mgl32.Translate3D(0.5, 0.5, 0.5).Mul4(mgl32.Scale3D(0.5, 0.5, 0.5)).Mul4(projection)
}

// rounded returns the nearest multiple of step.
func rounded(v, step float32) float32 { return step * float32(math.Floor(float64(v/step)+0.5)) }

func vec3[V ~[3]float64](v V) mgl32.Vec3 { return graphics.Narrow(v) }
