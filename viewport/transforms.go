package viewport

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene"
)

// nearPlane draws back as the camera does, so that depth keeps its precision over a large level.
func nearPlane(c Camera) float32 { return mgl32.Clamp(c.Distance()/200, 0.05, 5) }

// viewProjection maps the world to clip space, top row first.
func viewProjection(c Camera, size image.Point) mgl32.Mat4 {
	const far = 5 * maxDistance
	right, up, forward := c.Axes()
	halfWidth, halfHeight := c.spread(size)
	near := nearPlane(c)
	depth := planeRow(forward.Mul((far+near)/(far-near)), c.Eye)
	depth[3] -= 2 * far * near / (far - near)
	return mgl32.Mat4FromRows(planeRow(right.Mul(1/halfWidth), c.Eye), planeRow(up.Mul(-1/halfHeight), c.Eye),
		depth, planeRow(forward, c.Eye))
}

// planeRow is the matrix row that measures along an axis from an origin.
func planeRow(axis, origin mgl32.Vec3) mgl32.Vec4 { return axis.Vec4(-axis.Dot(origin)) }

// parallel is the projection that takes each of three axes from a centre to between −1 and 1.
func parallel(centre, x, y, z mgl32.Vec3) mgl32.Mat4 {
	return mgl32.Mat4FromRows(planeRow(x, centre), planeRow(y, centre), planeRow(z, centre), mgl32.Vec4{0, 0, 0, 1})
}

// occlusionArea is the square part of a scene that has ambient occlusion.
func occlusionArea(s *scene.Scene) scene.Box {
	size := s.Framing.Size()
	side := 0.6*max(size.X(), size.Z()) + 4
	half := mgl32.Vec3{side, size.Y()/2 + 0.5, side}
	return scene.Box{Min: s.Framing.Center().Sub(half), Max: s.Framing.Center().Add(half)}
}

// fromAbove looks straight down on a box.
func fromAbove(b scene.Box) mgl32.Mat4 {
	size := b.Size()
	return parallel(b.Center(), mgl32.Vec3{2 / size.X(), 0, 0}, mgl32.Vec3{0, 0, 2 / size.Z()}, mgl32.Vec3{0, -2 / size.Y(), 0})
}

// shadowSphere is where shadows are drawn: all of a small scene, and in a large one the part
// ahead of the camera. It moves in steps, so that the shadow map is seldom drawn again.
func shadowSphere(s *scene.Scene, c Camera) (centre mgl32.Vec3, radius float32) {
	whole := 0.55*s.Framing.Size().Len() + 0.5
	radius = float32(math.Exp2(math.Ceil(math.Log2(float64(max(1.5*c.Distance(), 64))))))
	if whole <= 1.25*radius {
		return s.Framing.Center(), whole
	}
	for axis := range centre {
		centre[axis] = rounded(c.Target[axis], radius/4)
	}
	return centre, radius
}

// fromLight looks at a sphere along a light's rays.
func fromLight(toward, centre mgl32.Vec3, radius float32) mgl32.Mat4 {
	right, up, forward := Camera{Eye: toward}.Axes()
	return parallel(centre, right.Mul(1/radius), up.Mul(1/radius), forward.Mul(0.5/radius))
}

// slabRim describes ground that reaches far beyond what stands on it, as frame.glsl has it.
func slabRim(s *scene.Scene) mgl32.Vec4 {
	centre, detail := s.Framing.Center(), s.Framing.Size()
	behind, ahead := centre.Sub(s.Bounds.Min), s.Bounds.Max.Sub(centre)
	radius := min(behind.X(), behind.Z(), ahead.X(), ahead.Z())
	if radius <= 2*max(detail.X(), detail.Z()) {
		return mgl32.Vec4{}
	}
	rim := mgl32.Vec4{centre.X(), centre.Z(), 1 / radius, 0}
	// Level ground fades from a seventeenth of its radius, which must be clear of the detail.
	if s.Bounds.Max.Y() <= s.Framing.Max.Y() && radius > 9*max(detail.X(), detail.Z()) {
		rim[3] = 1
	}
	return rim
}

// rounded returns the nearest multiple of step.
func rounded(v, step float32) float32 { return step * float32(math.Floor(float64(v/step)+0.5)) }
