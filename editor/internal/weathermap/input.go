package weathermap

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/editor/internal/probe"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/editor/internal/zones"
	"github.com/squall/squall/viewport"
)

// In the window's units.
const (
	clickSlop = 3 // that the pointer may stray in a click
	markReach = 9 // of the camera's mark and the probe's
)

// A drag lasts from a press until its release.
type drag struct {
	zones.Drag
	press zones.Pointer
	// clicks is set for a press of the left button that nothing took, which is a click unless the pointer moves.
	clicks, moved bool
}

func vector(v fyne.Vector2) mgl64.Vec2 {
	x, y := v.Components()
	return mgl64.Vec2{float64(x), float64(y)}
}

func (m *Map) pointerAt(at fyne.Position) zones.Pointer {
	return zones.Pointer{Surface: m.View(), Position: vector(at), Modifier: ui.Modifiers()}
}

func groundAt(p zones.Pointer) mgl64.Vec2 {
	point, _ := p.Surface.Ground(p.Position)
	return point
}

// pointedAt returns the ground beneath the pointer, unless that is elsewhere or dragging.
func (m *Map) pointedAt() (point mgl64.Vec2, ok bool) {
	if m.pointer == nil || m.drag != nil {
		return point, false
	}
	return m.View().Ground(*m.pointer)
}

// MouseDown implements [desktop.Mouseable].
func (m *Map) MouseDown(event *desktop.MouseEvent) {
	if m.cancelDrag() || event.Button == desktop.MouseButtonSecondary {
		return // see TappedSecondary
	}
	ui.Focus(m)
	press := m.pointerAt(event.Position)
	if event.Button == desktop.MouseButtonPrimary && !m.editor.Drawing() {
		for _, offer := range []func(zones.Pointer) *zones.Drag{m.editor.Press, m.dragProbe, m.dragCamera} {
			if taken := offer(press); taken != nil {
				m.drag = &drag{Drag: *taken, press: press}
				return
			}
		}
	}
	start := m.View()
	m.drag = &drag{press: press, clicks: event.Button == desktop.MouseButtonPrimary, Drag: zones.Drag{
		Move:   func(p zones.Pointer) { m.setView(start.Panned(p.Position.Sub(press.Position))) },
		End:    func() {},
		Cancel: func() { m.setView(start) },
	}}
}

func isOn(p zones.Pointer, mark mgl64.Vec2) bool {
	at, _ := p.Surface.Screen(mark)
	return at.Sub(p.Position).Len() <= markReach
}

func (m *Map) dragProbe(press zones.Pointer) *zones.Drag {
	start, pinned := m.s.Probe()
	if !pinned || !isOn(press, mgl64.Vec2{start[0], start[2]}) {
		return nil
	}
	return &zones.Drag{
		Move:   func(p zones.Pointer) { m.pinProbe(groundAt(p)) },
		End:    func() {},
		Cancel: func() { m.s.PinProbe(start) },
	}
}

func (m *Map) pinProbe(point mgl64.Vec2) { probe.PinAbove(m.s, m.editor.Relief().On(point)) }

func (m *Map) dragCamera(press zones.Pointer) *zones.Drag {
	if !isOn(press, m.cameraSpot(m.View())) {
		return nil
	}
	start := m.s.Camera()
	return &zones.Drag{
		Move:   func(p zones.Pointer) { m.s.SetCamera(m.cameraOver(start, groundAt(p))) },
		End:    func() {},
		Cancel: func() { m.s.SetCamera(start) },
	}
}

// cameraOver moves a camera to a point, as high above the ground as it was.
func (m *Map) cameraOver(camera viewport.Camera, point mgl64.Vec2) viewport.Camera {
	level := m.editor.Relief()
	clearance := max(probe.EyeHeight, camera.Eye.Y()-level.On(flat(camera.Eye)).Y())
	by := level.On(point).Add(mgl32.Vec3{0, clearance, 0}).Sub(camera.Eye)
	camera.Eye = camera.Eye.Add(by)
	camera.Target = camera.Target.Add(by)
	return camera
}

// standAt puts the camera where a player would stand, looking level, the way that it faced.
func (m *Map) standAt(point mgl64.Vec2) {
	const ahead, clearance = 20, 2 * probe.EyeHeight
	camera := m.s.Camera()
	right, _, _ := camera.Axes()
	camera.Eye = m.editor.Relief().On(point).Add(mgl32.Vec3{0, clearance, 0})
	camera.Target = camera.Eye.Add(mgl32.Vec3{0, 1, 0}.Cross(right).Mul(ahead))
	m.s.SetCamera(camera)
}

// Dragged implements [fyne.Draggable].
func (m *Map) Dragged(event *fyne.DragEvent) {
	d := m.drag
	if d == nil {
		return
	}
	p := m.pointerAt(event.Position)
	m.pointer = &p.Position
	d.moved = d.moved || p.Position.Sub(d.press.Position).Len() > clickSlop
	if d.moved {
		d.Move(p)
	}
}

// MouseUp implements [desktop.Mouseable].
func (m *Map) MouseUp(*desktop.MouseEvent) { m.DragEnd() }

// DragEnd implements [fyne.Draggable].
func (m *Map) DragEnd() {
	d := m.drag
	m.drag = nil
	if d == nil {
		return
	}
	d.End()
	if d.clicks && !d.moved {
		m.click(d.press)
	}
}

// click adds a point to a drawing, or selects by a line, or by what holds the point, or nothing.
func (m *Map) click(p zones.Pointer) {
	if m.editor.Click(p) || m.editor.SelectHolding(groundAt(p)) {
		return
	}
	m.s.Deselect()
}

func (m *Map) cancelDrag() bool {
	d := m.drag
	m.drag = nil
	if d != nil {
		d.Cancel()
	}
	return d != nil
}

// TappedSecondary implements [fyne.SecondaryTappable]. It finishes a drawing, removes a point, or offers a menu.
func (m *Map) TappedSecondary(event *fyne.PointEvent) {
	p := m.pointerAt(event.Position)
	p.Secondary = true
	if m.editor.Click(p) {
		return
	}
	if removal := m.editor.Press(p); removal != nil {
		removal.End()
		return
	}
	point := groundAt(p)
	ui.ShowMenuAt(m, event.AbsolutePosition, []*fyne.MenuItem{
		{Label: "Pin the Probe Here", Action: func() { m.pinProbe(point) }},
		{Label: "Let the Probe Follow the Camera", Disabled: !probe.Pinned(m.s), Action: m.s.UnpinProbe},
		{Label: "Stand Here", Action: func() { m.standAt(point) }},
	})
}

// Scrolled implements [fyne.Scrollable]. The wheel zooms about the pointer; with Shift, it pans.
func (m *Map) Scrolled(event *fyne.ScrollEvent) {
	const zoomPerUnit = 0.008
	switch {
	case m.drag != nil:
	case ui.Modifiers()&fyne.KeyModifierShift != 0:
		m.setView(m.View().Panned(vector(event.Scrolled)))
	default:
		m.setView(m.View().Zoomed(math.Exp(-zoomPerUnit*float64(event.Scrolled.DY)), vector(event.Position)))
	}
}

// MouseIn implements [desktop.Hoverable].
func (m *Map) MouseIn(event *desktop.MouseEvent) { m.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable].
func (m *Map) MouseMoved(event *desktop.MouseEvent) {
	if m.drag != nil {
		return
	}
	p := m.pointerAt(event.Position)
	m.pointer = &p.Position
	m.editor.Hover(p)
	m.onPoint()
}

// MouseOut implements [desktop.Hoverable].
func (m *Map) MouseOut() {
	m.pointer = nil
	m.onPoint()
}

// Cursor implements [desktop.Cursorable].
func (m *Map) Cursor() desktop.Cursor {
	if m.editor.Drawing() {
		return desktop.CrosshairCursor
	}
	return desktop.DefaultCursor
}

// FocusGained implements [fyne.Focusable].
func (m *Map) FocusGained() {}

// FocusLost implements [fyne.Focusable].
func (m *Map) FocusLost() {}

// TypedRune implements [fyne.Focusable].
func (m *Map) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable]. The arrows pan, and Page Up and Page Down zoom.
func (m *Map) TypedKey(event *fyne.KeyEvent) {
	const pan, zoom = 30, 1.25
	if m.drag != nil {
		if event.Name == fyne.KeyEscape {
			m.cancelDrag()
		}
		return
	}
	if m.editor.Key(event.Name) {
		return
	}
	view := m.View()
	switch event.Name {
	case fyne.KeyLeft:
		m.setView(view.Panned(mgl64.Vec2{pan, 0}))
	case fyne.KeyRight:
		m.setView(view.Panned(mgl64.Vec2{-pan, 0}))
	case fyne.KeyUp:
		m.setView(view.Panned(mgl64.Vec2{0, pan}))
	case fyne.KeyDown:
		m.setView(view.Panned(mgl64.Vec2{0, -pan}))
	case fyne.KeyPageUp:
		m.setView(view.Zoomed(1/zoom, view.Size.Mul(0.5)))
	case fyne.KeyPageDown:
		m.setView(view.Zoomed(zoom, view.Size.Mul(0.5)))
	default:
		ui.PassKey(m, event)
	}
}
