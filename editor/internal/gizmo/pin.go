package gizmo

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// PinKind is what dragging a pin does.
type PinKind int

// The kinds of pin.
const (
	NoPin      PinKind = iota
	PointPin           // moves one point
	NewPin             // adds a point
	WholePin           // moves the whole figure
	RadiusPin          // changes a storm's radius
	FeatherPin         // changes the feather
)

// A Pin is one of a figure's handles. The zero value is none.
type Pin struct {
	Kind PinKind
	// Index is that of the point which it moves or adds.
	Index int
}

// Pins lists the figure's handles. Where two coincide, the earlier is meant.
func (f Figure) Pins() (pins []Pin) {
	for i := range f.Points {
		pins = append(pins, Pin{PointPin, i})
	}
	pins = append(pins, Pin{Kind: WholePin}, Pin{Kind: FeatherPin})
	if !f.Closed {
		pins = append(pins, Pin{Kind: RadiusPin})
	}
	for i := range f.Points {
		pins = append(pins, Pin{NewPin, i + 1})
	}
	return pins
}

// Spot is where a pin stands. New points wait in the middle of each edge, and ahead of a path's end.
func (f Figure) Spot(pin Pin) mgl64.Vec2 {
	const ahead = 0.5 // radii
	last := len(f.Points) - 1
	switch {
	case pin.Kind == PointPin:
		return f.Points[pin.Index]
	case pin.Kind == NewPin && !f.Closed && pin.Index > last:
		heading := Direction(f.Points[last].Sub(f.Points[max(0, last-1)]))
		return f.Points[last].Add(heading.Mul(ahead * f.Radius))
	case pin.Kind == NewPin:
		return f.Points[pin.Index-1].Add(f.Points[pin.Index%len(f.Points)]).Mul(0.5)
	case pin.Kind == RadiusPin, pin.Kind == FeatherPin:
		from, direction, distance := f.rail(pin)
		return from.Add(direction.Mul(distance))
	}
	return f.Centre
}

// rail returns the line along which a radius or a feather is dragged, and how far along it the pin stands.
// A storm's two pins are on opposite sides, so that a thin feather does not hide one.
func (f Figure) rail(pin Pin) (from, direction mgl64.Vec2, distance float64) {
	if pin.Kind == RadiusPin {
		return f.Centre, quarterTurn(f.Heading), f.Radius
	}
	if !f.Closed {
		return f.Centre, quarterTurn(f.Heading).Mul(-1), f.Radius + f.Feather
	}
	// A zone's is a quarter along its longest edge that faces open ground, clear of the other pins.
	line := f.Line()
	best := math.Inf(-1)
	for i, start := range f.Points {
		edge := line[i+1].Sub(start)
		foot, out := start.Add(edge.Mul(0.25)), f.outward(i)
		merit := edge.Len()
		if merit > best && !f.onFringe(foot.Add(out.Mul(f.Feather)), line) {
			merit = 0
		}
		if merit > best {
			best, from, direction = merit, foot, out
		}
	}
	return from, direction, f.Feather
}

// Rounded returns a point on a grid of step metres.
func Rounded(point mgl64.Vec2, step float64) mgl64.Vec2 {
	return mgl64.Vec2{roundTo(point[0], step), roundTo(point[1], step)}
}

func roundTo(metres, step float64) float64 { return toMicrometre(math.Round(metres/step) * step) }

// Dragged returns the figure after a pin has moved over the ground. What changes keeps to a grid of step metres.
func (f Figure) Dragged(pin Pin, by mgl64.Vec2, step float64) Figure {
	moved := f
	moved.Points = slices.Clone(f.Points)
	resized := func(size float64, key string) float64 {
		limits := schema.Find("places.storms." + key)
		if f.Closed {
			limits = schema.Find("places.zones." + key)
		}
		_, direction, _ := f.rail(pin)
		return mgl64.Clamp(roundTo(size+by.Dot(direction), step), limits.Min, limits.Max)
	}
	switch pin.Kind {
	case PointPin:
		moved.Points[pin.Index] = Rounded(f.Spot(pin).Add(by), step)
	case NewPin:
		moved.Points = slices.Insert(moved.Points, pin.Index, Rounded(f.Spot(pin).Add(by), step))
	case WholePin:
		by = Rounded(by, step)
		for i, p := range f.Points {
			moved.Points[i] = mgl64.Vec2{toMicrometre(p[0] + by[0]), toMicrometre(p[1] + by[1])}
		}
	case RadiusPin:
		moved.Radius = resized(f.Radius, "radius")
	case FeatherPin:
		moved.Feather = resized(f.Feather, "feather")
	}
	return moved
}

// Without returns the figure less one point. ok is false if it has none to spare.
func (f Figure) Without(index int) (less Figure, ok bool) {
	ok = len(f.Points) > f.FewestPoints()
	f.Points = slices.Delete(slices.Clone(f.Points), index, index+1)
	return f, ok
}

// FewestPoints is how many points a figure of this kind needs.
func (f Figure) FewestPoints() int {
	if f.Closed {
		return 3
	}
	return 1
}
