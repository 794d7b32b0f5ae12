package gizmo

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport"
)

// Action is what dragging a grip does.
type Action int

// The actions.
const (
	None   Action = iota
	Slide         // the dot in the middle moves the body over the level
	Move          // an arrow moves it along one axis
	Resize        // a dot on a side moves that side
)

// A Grip is one of a body's handles. The zero value is none.
type Grip struct {
	Action Action
	Axis   int
	// Side is 1 or -1, for Resize.
	Side float32
}

// Sizes in the window's units.
const (
	arrowLength = 72
	crowded     = 2 * dotReach // a grip nearer than this to the middle is left out
)

var (
	axisColors  = [3]color.NRGBA{{245, 80, 95, 255}, {135, 214, 40, 255}, {60, 150, 250, 255}}
	middleColor = color.NRGBA{235, 238, 242, 255}
	activeColor = color.NRGBA{255, 230, 90, 255}
)

// direction is the unit vector along which a grip is dragged.
func (b Body) direction(g Grip) mgl32.Vec3 {
	switch {
	case g.Action != Resize:
		return axes[g.Axis]
	case b.Shape == Cone:
		_, u, v := b.sprayAxes()
		if g.Axis == 0 {
			return u.Mul(g.Side)
		}
		return v.Mul(g.Side)
	}
	return axes[g.Axis].Mul(g.Side)
}

// Tip is where a grip's dot or arrowhead stands.
func (b Body) Tip(g Grip, v View) mgl32.Vec3 {
	switch g.Action {
	case Move:
		return b.Centre().Add(axes[g.Axis].Mul(arrowLength * v.metresPerUnit(b.Centre())))
	case Resize:
		return b.Centre().Add(b.direction(g).Mul(float32(b.Half[g.Axis])))
	}
	return b.Centre()
}

// grips lists those that can be dragged from this view, the dots first. One that points at the eye cannot.
func (b Body) grips(v View) (grips []Grip) {
	x, y, ahead := v.Camera.Project(b.Centre(), v.Size)
	add := func(g Grip) {
		tip := b.Tip(g, v)
		endOn := mgl32.Abs(tip.Sub(v.Camera.Eye).Normalize().Dot(b.direction(g))) > 0.995
		if v.metresPerUnit(tip) > 0 && !endOn && (!ahead || v.distance(x, y, tip, tip) >= crowded) {
			grips = append(grips, g)
		}
	}
	for axis := range 3 {
		if b.Shape != Point && (b.Shape != Cone || axis != 1) {
			add(Grip{Resize, axis, 1})
			add(Grip{Resize, axis, -1})
		}
	}
	if ahead {
		grips = append(grips, Grip{Action: Slide})
		for axis := range 3 {
			add(Grip{Action: Move, Axis: axis})
		}
	}
	return grips
}

// GripAt returns the grip at a screen position. A dot wins over an arrow that runs through it.
func (b Body) GripAt(v View, x, y float32) (found Grip) {
	nearest := float32(math.MaxFloat32)
	for _, g := range b.grips(v) {
		tip := b.Tip(g, v)
		distance := v.distance(x, y, tip, tip)
		if distance > dotReach {
			shaft := v.distance(x, y, b.Centre(), tip)
			if g.Action != Move || shaft > lineReach {
				continue
			}
			distance = dotReach + shaft
		}
		if distance < nearest {
			nearest, found = distance, g
		}
	}
	return found
}

// DrawGrips adds the handles to an overlay, with one of them highlighted. While it is held, that one alone is drawn.
func (b Body) DrawGrips(overlay *viewport.Overlay, v View, highlighted Grip, held bool) {
	grips := b.grips(v)
	if held {
		grips = []Grip{highlighted}
	}
	for _, g := range grips {
		handle := viewport.Handle{Position: b.Tip(g, v), Color: axisColors[g.Axis], Size: 10}
		if g.Action == Slide {
			handle.Color = middleColor
			handle.Size = 12
		}
		if g == highlighted {
			handle.Color = activeColor
			handle.Size += 2
		}
		if g.Action == Move {
			handle.Direction = axes[g.Axis]
			handle.Size += 2
			overlay.Lines = append(overlay.Lines, viewport.Line{
				From:  b.Centre(),
				To:    handle.Position,
				Color: handle.Color,
				Width: 2.5,
				OnTop: true,
			})
		}
		if held && g.Action != Slide {
			rail := b.direction(g).Mul(2 * v.Camera.Eye.Sub(b.Centre()).Len())
			overlay.Lines = append(overlay.Lines, viewport.Line{
				From:  b.Centre().Sub(rail),
				To:    b.Centre().Add(rail),
				Color: axisColors[g.Axis],
				Width: 1,
			})
		}
		overlay.Handles = append(overlay.Handles, handle)
	}
}
