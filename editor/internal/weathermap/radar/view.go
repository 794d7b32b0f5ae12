// Package radar paints the weather map: the level from above, one layer of weather over it, and a
// legend. It needs no window.
package radar

import "github.com/go-gl/mathgl/mgl64"

// The closest and the widest that a map goes, in metres to a unit of the window.
const closest, widest = 0.02, 2000

// A View is the piece of ground that the map shows, with north at the top.
type View struct {
	Centre mgl64.Vec2
	// Scale is the metres in one of the window's units, and Size the map's in those units.
	Scale float64
	Size  mgl64.Vec2
}

// Fitting returns the view of a size that just holds the ground between two corners.
func Fitting(lo, hi, size mgl64.Vec2) View {
	const room = 1.12
	extent := hi.Sub(lo)
	scale := room * max(extent.X()/size.X(), extent.Y()/size.Y())
	return View{Centre: lo.Add(hi).Mul(0.5), Scale: mgl64.Clamp(scale, closest, widest), Size: size}
}

// Screen returns where an X and Z are on the map. Every point has a position, though it may be off the edge.
func (v View) Screen(ground mgl64.Vec2) (screen mgl64.Vec2, ok bool) {
	return ground.Sub(v.Centre).Mul(1 / v.Scale).Add(v.Size.Mul(0.5)), true
}

// Ground is the inverse of [View.Screen].
func (v View) Ground(screen mgl64.Vec2) (ground mgl64.Vec2, ok bool) {
	return screen.Sub(v.Size.Mul(0.5)).Mul(v.Scale).Add(v.Centre), true
}

// Panned returns the view after the ground has been dragged by so many units.
func (v View) Panned(by mgl64.Vec2) View {
	v.Centre = v.Centre.Sub(by.Mul(v.Scale))
	return v
}

// Zoomed multiplies the scale by a factor, and keeps the ground at one position where it is.
func (v View) Zoomed(factor float64, about mgl64.Vec2) View {
	held, _ := v.Ground(about)
	v.Scale = mgl64.Clamp(v.Scale*factor, closest, widest)
	moved, _ := v.Screen(held)
	return v.Panned(about.Sub(moved))
}
