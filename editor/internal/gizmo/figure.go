package gizmo

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// A Figure is a zone's outline or a storm's path, as the handles see it. It lies on the ground, in X and Z.
type Figure struct {
	Points []mgl64.Vec2
	// Closed is true of a zone.
	Closed          bool
	Radius, Feather float64
	// Centre is the middle of a zone, or of a storm's disc. Heading is the unit vector along which that travels.
	Centre, Heading mgl64.Vec2
}

// FigureOf returns the figure of a *weather.Zone, or of a *weather.Storm at the start of its path.
// Nothing else has one.
func FigureOf(object any) (f Figure, ok bool) {
	switch o := object.(type) {
	case *weather.Zone:
		f = Figure{Points: convert[mgl64.Vec2](o.Outline), Closed: true, Feather: o.Feather}
		for _, p := range f.Points {
			f.Centre = f.Centre.Add(p.Mul(1 / float64(len(f.Points))))
		}
		return f, true
	case *weather.Storm:
		f = Figure{Points: convert[mgl64.Vec2](o.Path), Radius: o.Radius, Feather: o.Feather}
		f.Centre = f.Points[0]
		f.Heading = Direction(f.Points[min(1, len(f.Points)-1)].Sub(f.Centre))
		return f, true
	}
	return f, false
}

// Store writes the figure into an object of the kind that it came from.
func (f Figure) Store(object any) {
	switch o := object.(type) {
	case *weather.Zone:
		o.Outline = convert[weather.Vec2](f.Points)
		o.Feather = f.Feather
	case *weather.Storm:
		o.Path = convert[weather.Vec2](f.Points)
		o.Radius = f.Radius
		o.Feather = f.Feather
	}
}

func convert[To, From ~[2]float64](points []From) []To {
	converted := make([]To, len(points))
	for i, p := range points {
		converted[i] = To(p)
	}
	return converted
}

// Direction returns a vector's unit vector, which for no vector at all is east.
func Direction(v mgl64.Vec2) mgl64.Vec2 {
	if v.Len() == 0 {
		return mgl64.Vec2{1, 0}
	}
	return v.Normalize()
}

func quarterTurn(v mgl64.Vec2) mgl64.Vec2 { return mgl64.Vec2{-v.Y(), v.X()} }

// Line returns the outline, which ends where it began, or the path.
func (f Figure) Line() []mgl64.Vec2 {
	if f.Closed {
		return append(slices.Clone(f.Points), f.Points[0])
	}
	return f.Points
}

// Length is the length of the line in metres.
func (f Figure) Length() (metres float64) {
	line := f.Line()
	for i := 1; i < len(line); i++ {
		metres += line[i].Sub(line[i-1]).Len()
	}
	return metres
}

// Extent returns the north-west and the south-east corner of all the ground that the figure reaches.
func (f Figure) Extent() (lo, hi mgl64.Vec2) {
	reach := f.Radius + f.Feather
	lo, hi = f.Points[0], f.Points[0]
	for _, p := range f.Points {
		for axis := range 2 {
			lo[axis] = min(lo[axis], p[axis]-reach)
			hi[axis] = max(hi[axis], p[axis]+reach)
		}
	}
	return lo, hi
}

// Reach returns the figure's extent as a box, for framing, at the height of the ground in its middle.
// The level may be nil.
func (f Figure) Reach(level *scene.Scene) (lo, hi mgl32.Vec3) {
	from, to := f.Extent()
	lo = mgl32.Vec3{float32(from.X()), 0, float32(from.Y())}
	hi = mgl32.Vec3{float32(to.X()), 0, float32(to.Y())}
	if level != nil {
		above := lo.Add(hi).Mul(0.5).Add(mgl32.Vec3{0, level.Bounds.Max.Y(), 0})
		lo[1], _ = level.Ground(above)
		hi[1] = lo[1]
	}
	return lo, hi
}

// LineDistance is how far a point is from a line through some points.
func LineDistance(point mgl64.Vec2, line []mgl64.Vec2) float64 {
	nearest := point.Sub(line[0]).Len()
	for i := 1; i < len(line); i++ {
		span := line[i].Sub(line[i-1])
		offset := point.Sub(line[i-1])
		if span.LenSqr() > 0 {
			along := mgl64.Clamp(offset.Dot(span)/span.LenSqr(), 0, 1)
			nearest = min(nearest, offset.Sub(span.Mul(along)).Len())
		}
	}
	return nearest
}

// Holds reports whether a point is inside a zone, or in a storm's disc.
func (f Figure) Holds(point mgl64.Vec2) bool {
	if !f.Closed {
		return point.Sub(f.Centre).Len() <= f.Radius
	}
	// A ray from inside crosses the outline an odd number of times.
	crossings := 0
	for i, from := range f.Points {
		to := f.Points[(i+1)%len(f.Points)]
		straddles := (from.Y() > point.Y()) != (to.Y() > point.Y())
		if straddles && point.X() < from.X()+(to.X()-from.X())*(point.Y()-from.Y())/(to.Y()-from.Y()) {
			crossings++
		}
	}
	return crossings%2 == 1
}

// Ring returns a circle as a line that ends where it began.
func Ring(centre mgl64.Vec2, radius float64, sides int) []mgl64.Vec2 {
	ring := make([]mgl64.Vec2, sides+1)
	for i := range ring {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		ring[i] = centre.Add(mgl64.Vec2{cos, sin}.Mul(radius))
	}
	return ring
}

// outward returns the unit vector that points out of a zone, across the edge that starts at a point.
func (f Figure) outward(index int) mgl64.Vec2 {
	area := 0.0
	for i, from := range f.Points {
		area += quarterTurn(from).Dot(f.Points[(i+1)%len(f.Points)])
	}
	along := Direction(f.Points[(index+1)%len(f.Points)].Sub(f.Points[index]))
	return quarterTurn(along).Mul(-math.Copysign(1, area))
}

// onFringe reports whether a point that is a feather away from one part of a zone's line is no nearer to another.
func (f Figure) onFringe(point mgl64.Vec2, line []mgl64.Vec2) bool {
	return LineDistance(point, line) >= 0.999*f.Feather && !f.Holds(point)
}

// Fringe returns the lines on which the figure's weight has fallen to nothing.
func (f Figure) Fringe() (lines [][]mgl64.Vec2) {
	const sides, alongEdge, arcStep = 64, 12, 0.2
	if !f.Closed {
		return [][]mgl64.Vec2{Ring(f.Centre, f.Radius+f.Feather, sides)}
	}
	line := f.Line()
	var run []mgl64.Vec2
	endRun := func() {
		if len(run) > 1 {
			lines = append(lines, run)
		}
		run = nil
	}
	add := func(point mgl64.Vec2) {
		if f.onFringe(point, line) {
			run = append(run, point)
		} else {
			endRun()
		}
	}
	for i, from := range f.Points {
		to := line[i+1]
		out := f.outward(i)
		for step := range alongEdge + 1 {
			add(from.Add(to.Sub(from).Mul(float64(step) / alongEdge)).Add(out.Mul(f.Feather)))
		}
		// An arc goes round the corner to the next edge.
		next := f.outward((i + 1) % len(f.Points))
		turn := math.Atan2(quarterTurn(out).Dot(next), out.Dot(next))
		steps := math.Ceil(math.Abs(turn) / arcStep)
		for step := 1.0; step <= steps; step++ {
			add(to.Add(mgl64.Rotate2D(turn * step / steps).Mul2x1(out).Mul(f.Feather)))
		}
	}
	endRun()
	return lines
}
