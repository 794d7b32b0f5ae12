// Package cull chooses what a pass draws of a scene's meshes: what is in view, in no more detail than shows.
// A choice depends on the view alone. assets/web/viewport/cull does the same for the player.
package cull

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Sphere bounds something.
type Sphere struct {
	Centre mgl32.Vec3
	Radius float32
}

// A View is what a pass sees, in perspective or along parallel rays.
type View struct {
	origin mgl32.Vec3
	planes [6]mgl32.Vec4 // facing inwards
	// along is the direction of parallel rays, and zero in perspective.
	along mgl32.Vec3
	// pixelsPerMetre is at a distance of one metre, in perspective.
	pixelsPerMetre float32
}

// NewView returns the view of a transform that takes points measured from an origin to a target of so many rows.
// In perspective the origin is the eye.
func NewView(transform mgl32.Mat4, origin mgl32.Vec3, rows int) *View {
	v := &View{origin: origin, pixelsPerMetre: transform.Row(1).Vec3().Len() * float32(rows) / 2}
	w := transform.Row(3)
	for axis := range 3 {
		v.planes[2*axis] = unitPlane(w.Add(transform.Row(axis)))
		v.planes[2*axis+1] = unitPlane(w.Sub(transform.Row(axis)))
	}
	if w.Vec3().Len() == 0 {
		v.along = transform.Row(2).Vec3().Normalize()
	}
	return v
}

// unitPlane scales a plane to measure in metres. A far plane that rounding has flattened keeps everything.
func unitPlane(plane mgl32.Vec4) mgl32.Vec4 {
	length := plane.Vec3().Len()
	if length < 1e-6 {
		return mgl32.Vec4{}
	}
	return plane.Mul(1 / length)
}

// PixelsPerMetre is the scale of the picture. In perspective it holds one metre from the eye.
func (v *View) PixelsPerMetre() float32 { return v.pixelsPerMetre }

func (v *View) parallel() bool { return v.along != mgl32.Vec3{} }

// clearance is how far a point is inside the frustum. It is negative outside.
func (v *View) clearance(point mgl32.Vec3) float32 {
	x, y, z := point[0]-v.origin[0], point[1]-v.origin[1], point[2]-v.origin[2]
	least := float32(math.MaxFloat32)
	for i := range v.planes {
		plane := &v.planes[i]
		if inside := plane[0]*x + plane[1]*y + plane[2]*z + plane[3]; inside < least {
			least = inside
		}
	}
	return least
}

// depth orders points from near to far.
func (v *View) depth(point mgl32.Vec3) float32 {
	x, y, z := point[0]-v.origin[0], point[1]-v.origin[1], point[2]-v.origin[2]
	if v.parallel() {
		return v.along[0]*x + v.along[1]*y + v.along[2]*z
	}
	return float32(math.Sqrt(float64(x*x + y*y + z*z)))
}

// pixelsAcross is the width on screen of a sphere at a depth.
func (v *View) pixelsAcross(radius, depth float32) float32 {
	if v.parallel() {
		return 2 * radius * v.pixelsPerMetre
	}
	return 2 * radius * v.pixelsPerMetre / max(depth, 1e-6)
}
