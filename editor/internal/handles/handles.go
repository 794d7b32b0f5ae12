// Package handles is what the pointer and the keys do in the viewport: selecting, moving and
// resizing objects, framing them, and flying.
package handles

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/squall/squall/editor/internal/gizmo"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/view"
	"github.com/squall/squall/viewport"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// outlineColors has the colour of the outline of each kind of object that stands in the scene.
var outlineColors = [...]color.NRGBA{
	session.Volume:     {120, 200, 255, 255},
	session.ShelterBox: {130, 230, 170, 255},
	session.Emitter:    {255, 170, 80, 255},
}

type handles struct {
	s       *session.Session
	view    *view.View
	hovered gizmo.Grip
	held    bool
	// near is the object whose dot or edge the pointer is on, if any.
	near session.Object
}

// Install adds the viewport's tools, with their commands and buttons.
func Install(sh *shell.Shell) {
	h := &handles{s: sh.Session, view: sh.View}
	sh.View.AddTool(view.Tool{Press: h.press, Click: h.click, Hover: h.hover, Draw: h.draw})
	h.s.Subscribe(session.SelectionChanged, func() { h.hovered, h.held = gizmo.Grip{}, false })
	h.s.Subscribe(session.SelectionChanged|session.WorldChanged|session.CameraMoved, func() {
		h.near = session.Object{}
	})
	h.addCommands(sh)
	installFlight(sh)
}

func viewOf(p view.Pointer) gizmo.View { return gizmo.View{Camera: p.Camera, Size: p.Size} }

func (h *handles) body(o session.Object) (gizmo.Body, bool) { return gizmo.Of(o.In(h.s.Document())) }

// gripped returns the body that has handles: the selected one, unless it is hidden.
func (h *handles) gripped() (gizmo.Body, bool) {
	body, ok := h.body(h.s.Selection())
	return body, ok && !h.s.Hidden(h.s.Selection())
}

// each visits the objects of the place that are not hidden.
func (h *handles) each(visit func(session.Object, gizmo.Body)) {
	for _, kind := range [...]session.Kind{session.Volume, session.ShelterBox, session.Emitter} {
		for _, o := range h.s.Objects(kind, h.s.Place().ID) {
			if body, ok := h.body(o); ok && !h.s.Hidden(o) {
				visit(o, body)
			}
		}
	}
}

// draw leaves out the emitters' dots while only the place is selected, since they would cover small flames.
func (h *handles) draw(frame *viewport.Frame) {
	const faint = 150
	selected := h.s.Selection()
	h.each(func(o session.Object, body gizmo.Body) {
		ink := outlineColors[o.Kind]
		switch {
		case h.s.IsSelected(o) || o == h.near:
			body.Outline(&frame.Overlay, ink, true)
		case h.s.Preferences().Outlines && (o.Kind != session.Emitter || selected.Kind != session.Place):
			ink.A = faint
			body.Outline(&frame.Overlay, ink, false)
		}
	})
	if body, ok := h.gripped(); ok {
		body.DrawGrips(&frame.Overlay, gizmo.View{Camera: frame.Camera, Size: h.view.Extent()}, h.hovered, h.held)
	}
}

func (h *handles) hover(p view.Pointer) {
	var grip gizmo.Grip
	if body, ok := h.gripped(); ok {
		grip = body.GripAt(viewOf(p), p.X, p.Y)
	}
	var near session.Object
	if under := h.under(p, 0); len(under) > 0 && grip.Action == gizmo.None {
		near = under[0]
	}
	if grip != h.hovered || near != h.near {
		h.hovered = grip
		h.near = near
		h.view.Redraw()
	}
}

// under lists what the pointer is on, the likeliest first. The sides of boxes count up to a depth.
func (h *handles) under(p view.Pointer, depth float32) (objects []session.Object) {
	ranks := map[session.Object]float32{}
	h.each(func(o session.Object, body gizmo.Body) {
		if rank, ok := body.Under(viewOf(p), p.X, p.Y, depth); ok {
			objects = append(objects, o)
			ranks[o] = rank
		}
	})
	slices.SortStableFunc(objects, func(a, b session.Object) int { return cmp.Compare(ranks[a], ranks[b]) })
	return objects
}

// hasSurfaces reports whether a level is in sight.
func (h *handles) hasSurfaces() bool {
	return h.s.Scene() != nil && !h.s.Hidden(session.Object{Place: h.s.Place().ID})
}

// surface returns where the pointer is on the scene.
func (h *handles) surface(p view.Pointer) (hit scene.Hit, ok bool) {
	if !h.hasSurfaces() {
		return hit, false
	}
	return h.s.Scene().Cast(p.Ray())
}

// click selects what is under the pointer. Clicking again goes on to whatever is behind that.
// With Ctrl or Shift it adds the object to the selection, or takes it out.
func (h *handles) click(p view.Pointer) bool {
	if p.Button != desktop.MouseButtonPrimary {
		return false
	}
	depth := float32(math.MaxFloat32)
	hit, onLevel := h.surface(p)
	if onLevel {
		depth = hit.Distance
	}
	under := h.under(p, depth)
	if p.Extends() {
		if len(under) > 0 {
			h.s.ToggleSelected(under[0])
		}
		return len(under) > 0
	}
	if onLevel && h.selectPart(hit, under) {
		return true
	}
	if len(under) == 0 {
		h.s.Deselect()
		return false
	}
	next := (slices.Index(under, h.s.Selection()) + 1) % len(under)
	h.s.Select(under[next])
	return true
}

func (h *handles) press(p view.Pointer) *view.Drag {
	body, ok := h.gripped()
	h.hover(p)
	if !ok || h.hovered.Action == gizmo.None || p.Button != desktop.MouseButtonPrimary {
		return nil
	}
	s := h.s
	object := h.s.Selection()
	grip := h.hovered
	drag := body.Grab(grip, viewOf(p), p.X, p.Y)
	label := "Move " + s.SelectionName()
	if grip.Action == gizmo.Resize {
		label = "Resize " + s.Name(object)
	}
	// An emitter belongs on something, and a box round something, so Shift means the opposite for each.
	stands := object.Kind == session.Emitter && h.hasSurfaces()
	gesture := s.Begin(label)
	finish := func(end func()) func() {
		return func() {
			if h.held {
				s.Say("")
			}
			h.held = false
			end()
			h.view.Redraw()
		}
	}
	return &view.Drag{
		End:    finish(gesture.Commit),
		Cancel: finish(gesture.Cancel),
		Move: func(p view.Pointer) {
			h.held = gesture.Active()
			if !h.held {
				return
			}
			shift := p.Modifier&fyne.KeyModifierShift != 0
			prefs := s.Preferences()
			options := gizmo.Options{BothSides: shift}
			ctrl := p.Modifier&fyne.KeyModifierShortcutDefault != 0
			if prefs.Snap != ctrl { // Ctrl switches snapping
				options.Snap = prefs.SnapStep
			}
			moved, ok := drag.To(viewOf(p), p.X, p.Y, options)
			if shift != stands && grip.Action == gizmo.Slide {
				var hit scene.Hit
				hit, ok = h.surface(p)
				moved = body.Against(hit)
			}
			if ok {
				s.Say(describe(moved, grip, stands))
				gesture.Preview(h.dragged(body, moved, grip))
			}
		},
	}
}

// dragged returns the change that takes the selected body from start to moved. A move takes the rest of the selection along.
func (h *handles) dragged(start, moved gizmo.Body, grip gizmo.Grip) session.Change {
	object := h.s.Selection()
	selected := h.s.Selected()
	var by [3]float64
	for axis := range by {
		by[axis] = moved.Position[axis] - start.Position[axis]
	}
	return func(document *weather.Document) {
		moved.Store(object.In(document))
		for _, other := range selected {
			if other != object && grip.Action != gizmo.Resize {
				gizmo.Shift(other.In(document), by)
			}
		}
	}
}

// describe is the status line during a drag, which also teaches the modifiers.
func describe(b gizmo.Body, grip gizmo.Grip, stands bool) string {
	const keys = "Ctrl switches snapping  ·  Esc cancels"
	at := fmt.Sprintf("At %g, %g, %g  ·  ", b.Position[0], b.Position[1], b.Position[2])
	switch {
	case grip.Action == gizmo.Slide && stands:
		return at + "Shift keeps its height  ·  " + keys
	case grip.Action == gizmo.Slide:
		return at + "Shift stands it on the surface  ·  " + keys
	case grip.Action == gizmo.Move:
		return at + keys
	case b.Shape == gizmo.Box:
		return fmt.Sprintf("%g × %g × %g m  ·  Shift moves both sides  ·  %s", 2*b.Half[0], 2*b.Half[1], 2*b.Half[2], keys)
	}
	return fmt.Sprintf("Radius %g m  ·  %s", b.Half[0], keys)
}
