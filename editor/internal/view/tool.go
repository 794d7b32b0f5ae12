package view

import (
	"cmp"
	"image"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport"
)

// A Tool adds behaviour to the viewport. Any field may be nil. Tools are asked in the order that
// they were added, and whatever none takes moves the camera.
type Tool struct {
	// Press is offered each press of a button, and returns a drag to take it.
	Press func(Pointer) *Drag
	// Click gets a press and release on one spot that no tool took, and reports whether it used it.
	Click func(Pointer) bool
	// Hover gets the pointer's moves with no button down. Call [View.Redraw] if the overlay changes.
	Hover func(Pointer)
	// Key gets each key that goes down or up while the viewport has the focus, and its name is ""
	// when the focus is lost. Menu shortcuts fire too, except during a drag.
	Key func(name fyne.KeyName, down bool)
	// Step runs before each frame with the seconds since the last, and returns true to have another.
	// Call [View.Redraw] to start.
	Step func(seconds float64) bool
	// Draw adds to the frame's overlay, or changes the frame. Widths and sizes are in the window's
	// units, whatever the resolution. It must not change the session.
	Draw func(*viewport.Frame)

	stepped time.Time
}

// A Drag follows the pointer until its button is released, or Esc cancels it. Any field may be nil.
type Drag struct {
	Move   func(Pointer)
	End    func()
	Cancel func()
}

// Pointer is where the pointer is, in the window's units from the viewport's top left.
type Pointer struct {
	X, Y     float32
	Button   desktop.MouseButton
	Modifier fyne.KeyModifier
	Camera   viewport.Camera
	// Size is the viewport's, for the methods of Camera.
	Size image.Point
}

// Ray returns the eye and the unit direction through the pointer.
func (p Pointer) Ray() (origin, direction mgl32.Vec3) { return p.Camera.Ray(p.X, p.Y, p.Size) }

// Extends reports whether Ctrl or Shift is down, with which a click adds to the selection.
func (p Pointer) Extends() bool {
	return p.Modifier&(fyne.KeyModifierShift|fyne.KeyModifierShortcutDefault) != 0
}

// AddTool adds a tool, after those that are there.
func (v *View) AddTool(tool Tool) { v.tools = append(v.tools, &tool) }

// Extent is the viewport's size in the window's units, for the methods of Camera.
func (v *View) Extent() image.Point {
	return image.Pt(max(int(v.Size().Width), 1), max(int(v.Size().Height), 1))
}

func (v *View) stepTools() (moving bool) {
	const longest = 0.1 // seconds, so that a stall is not a leap
	for _, tool := range v.tools {
		if tool.Step == nil {
			continue
		}
		now, seconds := time.Now(), 0.0
		if !tool.stepped.IsZero() {
			seconds = min(now.Sub(tool.stepped).Seconds(), longest)
		}
		tool.stepped = (time.Time{})
		if tool.Step(seconds) {
			tool.stepped = now
			moving = true
		}
	}
	return moving
}

// decorate lets the tools draw, and turns their sizes into the frame's pixels.
func (v *View) decorate(frame *viewport.Frame) {
	for _, tool := range v.tools {
		if tool.Draw != nil {
			tool.Draw(frame)
		}
	}
	const lineWidth, handleSize = 1.5, 10
	scale := float32(frame.Size.Y) / float32(v.Extent().Y)
	overlay := &frame.Overlay
	for i, line := range overlay.Lines {
		overlay.Lines[i].Width = max(1, scale*cmp.Or(line.Width, lineWidth))
	}
	for i, box := range overlay.Boxes {
		overlay.Boxes[i].Width = max(1, scale*cmp.Or(box.Width, lineWidth))
	}
	for i, handle := range overlay.Handles {
		overlay.Handles[i].Size = scale * cmp.Or(handle.Size, handleSize)
	}
}
