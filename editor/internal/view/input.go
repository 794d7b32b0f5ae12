package view

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/squall/squall/editor/internal/ui"
)

const (
	radiansPerUnit = 0.006
	zoomPerUnit    = 0.005 // of scrolling, as a power of e
	clickSlop      = 3     // units that the pointer may stray in a click
)

type activeDrag struct {
	Drag
	press     Pointer
	camera    bool // no tool took it
	moved     bool
	cancelled bool
}

func (v *View) pointer(at fyne.Position, button desktop.MouseButton) Pointer {
	return Pointer{
		X:        at.X,
		Y:        at.Y,
		Button:   button,
		Modifier: ui.Modifiers(),
		Camera:   v.session.Camera(),
		Size:     v.Extent(),
	}
}

// MouseDown implements [desktop.Mouseable].
func (v *View) MouseDown(event *desktop.MouseEvent) {
	if v.drag != nil {
		v.CancelDrag() // a second button backs out, as in Blender
		return
	}
	ui.Focus(v)
	press := v.pointer(event.Position, event.Button)
	press.Modifier = event.Modifier
	for _, tool := range v.tools {
		if tool.Press == nil {
			continue
		}
		if drag := tool.Press(press); drag != nil {
			v.drag = &activeDrag{Drag: *drag, press: press}
			return
		}
	}
	v.drag = &activeDrag{Drag: v.cameraDrag(press), press: press, camera: true}
}

// cameraDrag orbits, or pans with Shift; the right button looks round.
func (v *View) cameraDrag(press Pointer) Drag {
	last := press
	return Drag{
		Move: func(p Pointer) {
			dx, dy := p.X-last.X, p.Y-last.Y
			last = p
			switch {
			case press.Modifier&fyne.KeyModifierShift != 0:
				v.session.SetCamera(p.Camera.Pan(dx, dy, p.Size))
			case press.Button == desktop.MouseButtonSecondary:
				v.session.SetCamera(p.Camera.Turn(dx*radiansPerUnit/2, dy*radiansPerUnit/2))
			default:
				v.session.SetCamera(p.Camera.Orbit(dx*radiansPerUnit, dy*radiansPerUnit))
			}
		},
		Cancel: func() { v.session.SetCamera(press.Camera) },
	}
}

func (v *View) move(to fyne.Position) {
	d := v.drag
	if d == nil || d.cancelled {
		return
	}
	d.moved = d.moved || math.Hypot(float64(to.X-d.press.X), float64(to.Y-d.press.Y)) > clickSlop
	if d.moved && d.Move != nil {
		d.Move(v.pointer(to, d.press.Button))
	}
}

func (v *View) release() {
	d := v.drag
	v.drag = nil
	if d == nil || d.cancelled {
		return
	}
	if d.End != nil {
		d.End()
	}
	if !d.camera || d.moved {
		return
	}
	for _, tool := range v.tools {
		if tool.Click != nil && tool.Click(d.press) {
			return
		}
	}
}

// Dragging reports whether a button is down in the viewport.
func (v *View) Dragging() bool { return v.drag != nil }

// CancelDrag cancels the drag in progress, and reports whether there was one.
func (v *View) CancelDrag() bool {
	d := v.drag
	if d != nil && !d.cancelled {
		d.cancelled = true
		if d.Cancel != nil {
			d.Cancel()
		}
	}
	return d != nil
}

// MouseUp implements [desktop.Mouseable].
func (v *View) MouseUp(*desktop.MouseEvent) { v.release() }

// Dragged implements [fyne.Draggable].
func (v *View) Dragged(event *fyne.DragEvent) { v.move(event.Position) }

// DragEnd implements [fyne.Draggable].
func (v *View) DragEnd() { v.release() }

// MouseIn implements [desktop.Hoverable].
func (v *View) MouseIn(event *desktop.MouseEvent) { v.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable]. Fyne reports a drag of the right button this way.
func (v *View) MouseMoved(event *desktop.MouseEvent) {
	if event.Button != 0 {
		v.move(event.Position)
		return
	}
	for _, tool := range v.tools {
		if tool.Hover != nil {
			tool.Hover(v.pointer(event.Position, 0))
		}
	}
}

// MouseOut implements [desktop.Hoverable]. Fyne would not report the right button's release outside.
func (v *View) MouseOut() {
	if v.drag != nil && v.drag.press.Button == desktop.MouseButtonSecondary {
		v.release()
	}
}

// Scrolled implements [fyne.Scrollable]. It zooms; on a trackpad, sideways orbits and Shift pans.
func (v *View) Scrolled(event *fyne.ScrollEvent) {
	camera := v.session.Camera()
	by := event.Scrolled
	switch {
	case ui.Modifiers()&fyne.KeyModifierShift != 0:
		camera = camera.Pan(by.DX, by.DY, v.Extent())
	case math.Abs(float64(by.DX)) > math.Abs(float64(by.DY)):
		camera = camera.Orbit(by.DX*radiansPerUnit/2, 0)
	default:
		camera = camera.Zoom(float32(math.Exp(-zoomPerUnit * float64(by.DY))))
	}
	v.session.SetCamera(camera)
}

func (v *View) key(name fyne.KeyName, down bool) {
	for _, tool := range v.tools {
		if tool.Key != nil {
			tool.Key(name, down)
		}
	}
}

// KeyDown implements [desktop.Keyable].
func (v *View) KeyDown(event *fyne.KeyEvent) { v.key(event.Name, true) }

// KeyUp implements [desktop.Keyable].
func (v *View) KeyUp(event *fyne.KeyEvent) { v.key(event.Name, false) }

// FocusGained implements [fyne.Focusable].
func (v *View) FocusGained() {}

// FocusLost implements [fyne.Focusable].
func (v *View) FocusLost() { v.key("", false) }

// TypedRune implements [fyne.Focusable].
func (v *View) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable]. The arrows orbit, and Page Up and Page Down zoom.
func (v *View) TypedKey(event *fyne.KeyEvent) {
	const turn, zoom = math.Pi / 36, 1.15
	camera := v.session.Camera()
	switch event.Name {
	case fyne.KeyLeft:
		v.session.SetCamera(camera.Orbit(turn, 0))
	case fyne.KeyRight:
		v.session.SetCamera(camera.Orbit(-turn, 0))
	case fyne.KeyUp:
		v.session.SetCamera(camera.Orbit(0, turn))
	case fyne.KeyDown:
		v.session.SetCamera(camera.Orbit(0, -turn))
	case fyne.KeyPageUp:
		v.session.SetCamera(camera.Zoom(1 / zoom))
	case fyne.KeyPageDown:
		v.session.SetCamera(camera.Zoom(zoom))
	default:
		ui.PassKey(v, event)
	}
}
