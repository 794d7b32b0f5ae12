package editor

import (
	"bytes"
	"math"
	"testing"

	"fyne.io/fyne/v2"
	mouse "fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/editor/internal/gizmo"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/viewport"
)

var aerial = viewport.Camera{Eye: mgl32.Vec3{9, 14, 16}}

func buttonAt(at fyne.Position, button mouse.MouseButton) *mouse.MouseEvent {
	return &mouse.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: button}
}

// A dragTarget is a widget that follows the pointer from a press.
type dragTarget interface {
	mouse.Mouseable
	fyne.Draggable
}

// pullBy presses on a widget and moves the pointer in small steps. The button stays down until DragEnd.
func pullBy(target dragTarget, from fyne.Position, dx, dy float32) {
	const steps = 20
	target.MouseDown(buttonAt(from, mouse.MouseButtonPrimary))
	for i := float32(1); i <= steps; i++ {
		target.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: from.AddXY(dx*i/steps, dy*i/steps)}})
	}
}

func (e *testEditor) onScreen(point mgl32.Vec3) fyne.Position {
	x, y, _ := e.s.Camera().Project(point, e.View.Extent())
	return fyne.NewPos(x, y)
}

func (e *testEditor) selectedBody() gizmo.Body {
	e.t.Helper()
	body, ok := gizmo.Of(e.s.Selection().In(e.s.Document()))
	if !ok {
		e.t.Fatalf("%+v is selected, which has no handles", e.s.Selection())
	}
	return body
}

func (e *testEditor) pullGrip(grip gizmo.Grip, dx, dy float32) {
	pullBy(e.View, e.onScreen(e.selectedBody().Tip(grip, gizmo.View{Camera: e.s.Camera(), Size: e.View.Extent()})), dx, dy)
}

func (e *testEditor) clickView(at fyne.Position) {
	e.View.MouseDown(buttonAt(at, mouse.MouseButtonPrimary))
	e.View.MouseUp(nil)
}

func TestDraggingAHandleIsOneStep(t *testing.T) {
	for _, kind := range []string{"Rain Volume", "Shelter Box", "Leaves"} {
		e := newTestEditor(t, "empty")
		e.s.SetCamera(aerial)
		e.menu(kind)
		for _, grip := range []gizmo.Grip{{Action: gizmo.Move, Axis: 1}, {Action: gizmo.Slide}, {Action: gizmo.Resize, Axis: 0, Side: -1}} {
			before, steps := e.s.World().JSON(), e.steps()
			e.pullGrip(grip, -30, 12)
			shown := e.selectedBody()
			if bytes.Equal(e.s.World().JSON(), before) || e.steps() != steps {
				t.Fatalf("%s, %+v: the drag showed nothing, or made %d steps", kind, grip, e.steps()-steps)
			}
			e.View.DragEnd()
			if got := e.selectedBody(); e.steps() != steps+1 || got.Position != shown.Position || got.Half != shown.Half || e.s.Camera() != aerial {
				t.Errorf("%s, %+v: %d steps left %+v, after showing %+v", kind, grip, e.steps()-steps, got, shown)
			}
			e.s.Undo()
			if !bytes.Equal(e.s.World().JSON(), before) {
				t.Errorf("%s, %+v: one undo did not take the drag back", kind, grip)
			}
		}
	}
}

func TestAHandleDragThatIsCutShortLeavesNoStep(t *testing.T) {
	for name, c := range map[string]struct {
		interrupt func(*testEditor)
		steps     int
	}{
		"Esc":              {func(e *testEditor) { e.press(fyne.KeyEscape) }, 1},
		"the right button": {func(e *testEditor) { e.View.MouseDown(buttonAt(fyne.Position{}, mouse.MouseButtonSecondary)) }, 1},
		"undo":             {func(e *testEditor) { e.menu("Undo") }, 0},
	} {
		e := newTestEditor(t, "empty")
		e.s.SetCamera(aerial)
		worlds := [][]byte{e.s.World().JSON()}
		e.menu("Shelter Box")
		worlds = append(worlds, e.s.World().JSON())
		e.pullGrip(gizmo.Grip{Action: gizmo.Slide}, 40, 0)
		c.interrupt(e)
		e.View.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(300, 300)}})
		e.View.DragEnd()
		if e.steps() != c.steps || !bytes.Equal(e.s.World().JSON(), worlds[c.steps]) {
			t.Errorf("%s left %d steps and %s", name, e.steps(), e.s.World().JSON())
		}
	}
}

func TestSnappingAndDroppingToGround(t *testing.T) {
	e := newTestEditor(t, "village")
	e.s.SetCamera(aerial)
	e.menu("Shelter Box")
	standing := e.selectedBody().Position[1]
	if lo, _ := e.selectedBody().Corners(); lo.Y() > e.s.InView().Y()-0.1 {
		t.Errorf("the box starts at %v, which leaves dips in the ground at %v wet", lo.Y(), e.s.InView().Y())
	}
	e.menu("Snap to the Grid")
	e.pullGrip(gizmo.Grip{Action: gizmo.Move, Axis: 1}, 0, -47)
	e.View.DragEnd()
	if raised := e.selectedBody().Position[1]; raised < standing+1 || math.Mod(raised, 0.5) != 0 {
		t.Errorf("it rose from %v to %v", standing, raised)
	}
	e.press(fyne.KeyG)
	if math.Abs(e.selectedBody().Position[1]-standing) > 0.051 || e.steps() != 3 {
		t.Errorf("it dropped to %v, not %v, in step %d", e.selectedBody().Position[1], standing, e.steps())
	}
}

func TestClickingSelectsWhatIsInSight(t *testing.T) {
	e := newTestEditor(t, "village")
	fire := session.Object{Kind: session.Emitter, Place: e.s.Place().ID}
	spot := e.s.Place().Emitters[0].Position
	at := e.onScreen(mgl32.Vec3{float32(spot[0]), float32(spot[1]), float32(spot[2])})
	e.clickView(at)
	if e.s.Selection() != fire {
		t.Fatalf("a click on the fire selected %+v", e.s.Selection())
	}
	e.press(fyne.KeyH)
	e.clickView(at)
	if e.s.Selection().Kind != session.Place || len(e.s.Frame().Hidden.Emitters) != 1 || e.steps() != 0 {
		t.Errorf("a click on the hidden fire selected %+v, after %d steps", e.s.Selection(), e.steps())
	}
}

func TestFramingAndACameraForEachPlace(t *testing.T) {
	e := newTestEditor(t, "village")
	first := e.s.Selection()
	e.menu("Shelter Box")
	e.press(fyne.KeyF)
	framed := e.s.Camera()
	lo, hi := e.selectedBody().Corners()
	for _, corner := range []fyne.Position{e.onScreen(lo), e.onScreen(hi)} {
		if size := e.View.Size(); corner.X < 0 || corner.Y < 0 || corner.X > size.Width || corner.Y > size.Height || framed.Distance() > 15 {
			t.Errorf("a corner is at %v, from %v m", corner, framed.Distance())
		}
	}
	e.menu("Place")
	e.s.SetCamera(aerial)
	second := e.s.Selection()
	if err := e.s.OpenScratch(); err != nil {
		t.Fatal(err)
	}
	if err := e.s.Open(e.folder + "/test.squall"); err != nil {
		t.Fatal(err)
	}
	for place, want := range map[session.Object]viewport.Camera{first: framed, second: aerial} {
		e.s.Select(place)
		if e.s.Camera() != want {
			t.Errorf("%s reopened with %+v, want %+v", place.Place, e.s.Camera(), want)
		}
	}
}
