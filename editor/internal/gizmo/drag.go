package gizmo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// grazing is the slope of a ray below which it is no use for pointing at a level plane.
	grazing = 0.12
	// farthest is how many times farther away than it began a drag may take a body. Without it,
	// a pointer near the horizon would throw the body out of sight.
	farthest = 8
)

// A Drag is a grip that is held.
type Drag struct {
	start   Body
	grip    Grip
	grabbed mgl32.Vec3 // where the pointer took hold, on the line or the plane of the drag
	// sideways is set for a slide seen from too low, which keeps to a line across the view.
	sideways bool
	line     mgl32.Vec3
	reach    float32
}

// Options are the modifiers of a drag.
type Options struct {
	// Snap is the grid's step in metres, or 0.
	Snap float64
	// BothSides resizes a box about its centre.
	BothSides bool
}

// Grab starts a drag at a screen position.
func (b Body) Grab(g Grip, v View, x, y float32) Drag {
	eye, ray := v.Camera.Ray(x, y, v.Size)
	d := Drag{start: b, grip: g, line: b.direction(g), reach: farthest * b.Tip(g, v).Sub(eye).Len()}
	d.sideways = g.Action == Slide && mgl32.Abs(ray.Y()) < grazing
	if d.sideways {
		d.line, _, _ = v.Camera.Axes()
	}
	var ok bool
	d.grabbed, ok = d.pointedAt(v, x, y)
	if !ok {
		d.grabbed = b.Tip(g, v)
	}
	return d
}

// pointedAt returns the point of the drag's line or plane that is nearest to the pointer.
func (d Drag) pointedAt(v View, x, y float32) (point mgl32.Vec3, ok bool) {
	eye, ray := v.Camera.Ray(x, y, v.Size)
	offset := d.start.Centre().Sub(eye)
	if d.grip.Action == Slide && !d.sideways {
		depth := offset.Y() / ray.Y()
		return eye.Add(ray.Mul(depth)), depth > 0 && depth < d.reach
	}
	cos := d.line.Dot(ray)
	along := (cos*offset.Dot(ray) - offset.Dot(d.line)) / (1 - cos*cos)
	point = d.start.Centre().Add(d.line.Mul(along))
	depth := point.Sub(eye).Dot(ray)
	return point, depth > 0 && depth < d.reach
}

// To returns the body with the pointer at a screen position. ok is false where the pointer
// is on nothing, as above the horizon.
func (d Drag) To(v View, x, y float32, options Options) (b Body, ok bool) {
	point, ok := d.pointedAt(v, x, y)
	b = d.start
	if !ok {
		return b, false
	}
	by := point.Sub(d.grabbed)
	axis := d.grip.Axis
	snap := func(metres float64) float64 {
		if options.Snap > 0 {
			return toMicrometre(math.Round(metres/options.Snap) * options.Snap)
		}
		return toCentimetre(metres)
	}
	limit := func(half float64) float64 { return toMicrometre(min(max(half, b.limits.Min), b.limits.Max)) }
	side := float64(d.grip.Side)
	switch {
	case d.grip.Action == Slide:
		b.Position[0] = snap(b.Position[0] + float64(by[0]))
		b.Position[2] = snap(b.Position[2] + float64(by[2]))
	case d.grip.Action == Move:
		b.Position[axis] = snap(b.Position[axis] + float64(by[axis]))
	case b.Shape != Box:
		radius := limit(snap(b.Half[0] + float64(by.Dot(d.line))))
		b.Half = [3]float64{radius, radius, radius}
	default:
		face := snap(b.Position[axis] + side*b.Half[axis] + float64(by[axis]))
		opposite := b.Position[axis] - side*b.Half[axis]
		if options.BothSides {
			b.Half[axis] = limit(side * (face - b.Position[axis]))
		} else {
			b.Half[axis] = limit(side * (face - opposite) / 2)
			b.Position[axis] = toMicrometre(opposite + side*b.Half[axis])
		}
	}
	return b, true
}
