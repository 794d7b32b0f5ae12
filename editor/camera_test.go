package editor

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

func TestOrbitPanAndZoom(t *testing.T) {
	e := newTestEditor(t, "empty")
	start := e.s.Camera()
	drag := func(modifier fyne.KeyModifier) {
		e.s.ResetCamera()
		e.View.MouseDown(&desktop.MouseEvent{Button: desktop.MouseButtonTertiary, Modifier: modifier})
		e.View.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(80, 20)}})
	}
	scroll := func(dx, dy float32) {
		e.s.ResetCamera()
		e.View.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(dx, dy)})
	}
	expect := func(what string, eyeMoved, targetMoved, nearer bool) {
		t.Helper()
		got := e.s.Camera()
		if (got.Eye != start.Eye) != eyeMoved || (got.Target != start.Target) != targetMoved || (got.Distance() < 0.99*start.Distance()) != nearer {
			t.Errorf("%s took the camera from %v to %v", what, start, got)
		}
		e.View.DragEnd()
	}
	drag(0)
	expect("a drag", true, false, false)
	drag(fyne.KeyModifierShift)
	expect("a drag with Shift", true, true, false)
	drag(0)
	e.press(fyne.KeyEscape)
	expect("a cancelled drag", false, false, false)
	scroll(0, 25)
	expect("the wheel", true, false, true)
	scroll(25, 2)
	expect("a sideways scroll", true, false, false)
	if e.steps() != 0 {
		t.Errorf("the camera made %d steps of history", e.steps())
	}
}
