package viewport

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/base/picture"
)

var worldUp = mgl32.Vec3{0, 1, 0}

// Camera looks from Eye to Target, upright. Its methods return a moved copy.
// Screen positions are pixels from the top left of a picture of the given size.
type Camera struct {
	Eye    mgl32.Vec3 `json:"eye"`
	Target mgl32.Vec3 `json:"target"`
	// FOV is the vertical field of view in degrees; zero means 45.
	FOV float32 `json:"fov,omitempty"`
}

// Distance is how far the eye is from the target.
func (c Camera) Distance() float32 { return c.Target.Sub(c.Eye).Len() }

// Axes returns the unit vectors that point right, up and into the picture.
func (c Camera) Axes() (right, up, forward mgl32.Vec3) {
	forward = mgl32.Vec3{0, 0, -1}
	if c.Distance() > 0 {
		forward = c.Target.Sub(c.Eye).Normalize()
	}
	right = mgl32.Vec3{1, 0, 0} // looking straight up or down
	if across := forward.Cross(worldUp); across.Len() > 1e-6 {
		right = across.Normalize()
	}
	return right, right.Cross(forward), forward
}

// Orbit swings the eye round the target as a drag does: by yaw radians for a drag to
// the right and pitch radians for a drag down, which raises the eye.
func (c Camera) Orbit(yaw, pitch float32) Camera {
	c.Eye = c.Target.Sub(c.turned(yaw, pitch))
	return c
}

// Turn looks round from where the eye stands: right by yaw radians and down by pitch.
func (c Camera) Turn(yaw, pitch float32) Camera {
	c.Target = c.Eye.Add(c.turned(yaw, pitch))
	return c
}

// turned is the vector from eye to target, turned right and down.
func (c Camera) turned(yaw, pitch float32) mgl32.Vec3 {
	right, _, forward := c.Axes()
	heading := math.Atan2(float64(right.Z()), float64(right.X())) + float64(yaw)
	rise := math.Asin(float64(mgl32.Clamp(forward.Y(), -1, 1))) - float64(pitch)
	const maxPitch = picture.MaxPitch * math.Pi / 180
	rise = min(max(rise, -maxPitch), maxPitch)
	return mgl32.Vec3{
		float32(math.Sin(heading) * math.Cos(rise)),
		float32(math.Sin(rise)),
		float32(-math.Cos(heading) * math.Cos(rise)),
	}.Mul(max(c.Distance(), picture.MinDistance))
}

// Pan slides the camera so that the target follows a drag of dx, dy pixels.
func (c Camera) Pan(dx, dy float32, size image.Point) Camera {
	right, up, _ := c.Axes()
	step := c.PixelSize(c.Target, size)
	return c.moved(right.Mul(-dx * step).Add(up.Mul(dy * step)))
}

// Zoom multiplies the distance to the target by factor.
func (c Camera) Zoom(factor float32) Camera {
	_, _, forward := c.Axes()
	c.Eye = c.Target.Sub(forward.Mul(mgl32.Clamp(c.Distance()*factor, picture.MinDistance, picture.MaxDistance)))
	return c
}

// Fly moves the camera by metres to its right, straight up, and the way it looks.
func (c Camera) Fly(right, up, forward float32) Camera {
	x, _, z := c.Axes()
	return c.moved(x.Mul(right).Add(worldUp.Mul(up)).Add(z.Mul(forward)))
}

func (c Camera) moved(by mgl32.Vec3) Camera {
	c.Eye, c.Target = c.Eye.Add(by), c.Target.Add(by)
	return c
}

// Framing keeps the direction of view and moves so that the box just fits the picture.
func (c Camera) Framing(lo, hi mgl32.Vec3, size image.Point) Camera {
	const margin = 1.15
	right, up, forward := c.Axes()
	halfWidth, halfHeight := c.spread(size)
	c.Target = lo.Add(hi).Mul(0.5)
	distance := float32(picture.MinDistance)
	for _, corner := range corners(lo, hi) {
		p := corner.Sub(c.Target)
		fit := margin * max(mgl32.Abs(p.Dot(right))/halfWidth, mgl32.Abs(p.Dot(up))/halfHeight)
		distance = max(distance, fit-p.Dot(forward))
	}
	c.Eye = c.Target.Sub(forward.Mul(distance))
	return c
}

// Ray returns the eye and the unit direction through a screen position.
func (c Camera) Ray(x, y float32, size image.Point) (origin, direction mgl32.Vec3) {
	right, up, forward := c.Axes()
	halfWidth, halfHeight := c.spread(size)
	across, down := 2*x/float32(size.X)-1, 2*y/float32(size.Y)-1
	return c.Eye, forward.Add(right.Mul(across * halfWidth)).Sub(up.Mul(down * halfHeight)).Normalize()
}

// Project returns the screen position of a point; ok is false if it is behind the eye.
func (c Camera) Project(point mgl32.Vec3, size image.Point) (x, y float32, ok bool) {
	right, up, _ := c.Axes()
	step := c.PixelSize(point, size)
	if step <= 0 {
		return 0, 0, false
	}
	p := point.Sub(c.Eye)
	return float32(size.X)/2 + p.Dot(right)/step, float32(size.Y)/2 - p.Dot(up)/step, true
}

// PixelSize is how many metres one pixel spans at a point, for handles of a constant size.
func (c Camera) PixelSize(point mgl32.Vec3, size image.Point) float32 {
	_, _, forward := c.Axes()
	_, halfHeight := c.spread(size)
	return point.Sub(c.Eye).Dot(forward) * 2 * halfHeight / float32(size.Y)
}

// spread is half the width and height of the view one metre from the eye.
func (c Camera) spread(size image.Point) (halfWidth, halfHeight float32) {
	fov := c.FOV
	if fov <= 0 {
		fov = picture.DefaultFOV
	}
	halfHeight = float32(math.Tan(float64(mgl32.DegToRad(min(fov, picture.MaxFOV))) / 2))
	return halfHeight * float32(size.X) / float32(size.Y), halfHeight
}

// corners lists a box's corners; bits 0, 1 and 2 of the index choose hi for X, Y and Z.
func corners(lo, hi mgl32.Vec3) (all [8]mgl32.Vec3) {
	for i := range all {
		all[i] = lo
		for axis := range 3 {
			if i>>axis&1 == 1 {
				all[i][axis] = hi[axis]
			}
		}
	}
	return all
}
