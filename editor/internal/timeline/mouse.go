package timeline

import (
	"cmp"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/timeline/plot"
	"github.com/squall/squall/editor/internal/ui"
)

// pointer is what the mouse is doing to a track.
type pointer struct {
	cursor   desktop.Cursor
	pressing bool // so that the focus is known to come from a click
	drag     *drag
}

// A drag lasts from a press until its release. Positions are along the axis.
type drag struct {
	move           func(x float64)
	finish, cancel func()
	click          func() // if set, replaces finish when the pointer has not moved
	moved          bool
}

// locate returns a point as a position along the axis and a height.
func locate(at fyne.Position) (x, y float64) { return float64(at.X) - plot.Gutter, float64(at.Y) }

// MouseDown implements [desktop.Mouseable].
func (t *Track) MouseDown(event *desktop.MouseEvent) {
	t.cancelDrag()
	t.pressing = true
	ui.Focus(t)
	t.pressing = false
	x, y := locate(event.Position)
	th, onThing := t.thingAt(x, y)
	kind, channel, onLane := t.laneAt(y)
	row, onRow := t.lanes.RowAt(y)
	shift := event.Modifier&fyne.KeyModifierShift != 0
	switch {
	case event.Button == desktop.MouseButtonTertiary:
		t.drag = t.pan(x)
	case event.Button != desktop.MouseButtonPrimary: // see TappedSecondary
	case x >= 0 && shift && t.axis.InClip() && t.lanes.Ruler.Holds(y):
		t.drag = t.markLoop(x)
	case onThing:
		t.drag = t.dragThing(th, x)
	case x >= 0 && onLane:
		t.drag = t.scrub()
		t.drag.click = func() { t.place(kind, channel, t.pointedAt(x)) }
	case x >= 0:
		t.drag = t.scrub()
		t.drag.move(x)
	case onRow && row.Value == "":
		t.session.Select(t.session.Object(session.Volume, row.Index))
	case t.axis.InClip():
		t.session.Select(t.session.ClipObject())
	}
}

// MouseUp implements [desktop.Mouseable].
func (t *Track) MouseUp(*desktop.MouseEvent) { t.DragEnd() }

// Dragged implements [fyne.Draggable].
func (t *Track) Dragged(event *fyne.DragEvent) {
	x, _ := locate(event.Position)
	if t.drag != nil {
		t.drag.moved = true
		t.drag.move(x)
	}
}

// DragEnd implements [fyne.Draggable].
func (t *Track) DragEnd() {
	if d := t.drag; d != nil {
		t.drag = nil
		d.finish()
		if !d.moved && d.click != nil {
			d.click()
		}
	}
}

func (t *Track) cancelDrag() bool {
	d := t.drag
	t.drag = nil
	if d != nil {
		d.cancel()
	}
	return d != nil
}

// TappedSecondary implements [fyne.SecondaryTappable].
func (t *Track) TappedSecondary(event *fyne.PointEvent) {
	x, y := locate(event.Position)
	kind, channel, onLane := t.laneAt(y)
	if !onLane {
		kind = session.Cue
	}
	if th, ok := t.thingAt(x, y); ok {
		t.offerChanges(th)
	} else if x >= 0 {
		t.place(kind, channel, t.pointedAt(x))
	}
}

// markLoop drags out the stretch of a clip that loops. A click alone loops the whole clip.
func (t *Track) markLoop(from float64) *drag {
	s := t.session
	before, start := s.Loop(), t.pointedAt(from)
	return &drag{
		move: func(x float64) {
			end := t.pointedAt(x)
			s.SetLoop(session.Loop{On: true, From: min(start, end), To: max(start, end)})
			t.hint.SetText("Loop from " + t.axis.When(s.Loop().From) + " to " + t.axis.When(s.Loop().To))
		},
		finish: func() {},
		click:  func() { s.SetLoop(session.Loop{On: true}) },
		cancel: func() { s.SetLoop(before) },
	}
}

// scrub drags the playhead. Play waits for the release.
func (t *Track) scrub() *drag {
	s := t.session
	start := s.Playhead()
	playing := s.Playing()
	following := s.Following()
	anchors := t.anchors(session.Object{})
	held := false
	resume := func() {
		if held && playing {
			s.SetPlaying(true)
		}
	}
	return &drag{
		move: func(x float64) {
			held = true
			if s.Playing() {
				s.SetPlaying(false)
			}
			// Dragging past an end pulls more time into sight.
			inside := max(0, min(x, t.axis.Width))
			t.axis = t.axis.Placing(t.axis.Time((x-inside)/4), 0)
			s.SeekLocal(max(t.axis.From, min(t.snapped(t.axis.Time(inside), anchors), t.axis.From+t.axis.Span)))
			t.hint.SetText(t.describe(s.Local()))
		},
		finish: resume,
		cancel: func() {
			s.Seek(start)
			resume()
			if following {
				s.SetFollowing(true)
			}
		},
	}
}

func (t *Track) pan(from float64) *drag {
	start := t.axis
	return &drag{
		move:   func(x float64) { t.setAxis(start.Placing(start.Time(from-x), 0)) },
		finish: func() {},
		cancel: func() { t.setAxis(start) },
	}
}

// Scrolled implements [fyne.Scrollable]. The wheel zooms about the pointer; sideways or with Shift, it pans.
// Over the names of the rows, it scrolls them.
func (t *Track) Scrolled(event *fyne.ScrollEvent) {
	const zoomPerUnit, panPerUnit = 0.012, 3
	x, y := locate(event.Position)
	dx := float64(event.Scrolled.DX)
	dy := float64(event.Scrolled.DY)
	if t.drag != nil {
		return
	}
	switch {
	case x < 0 && t.lanes.Rows.Holds(y):
		t.firstRow -= cmp.Compare(dy, 0)
		t.update()
	case ui.Modifiers()&fyne.KeyModifierShift != 0 || math.Abs(dx) > math.Abs(dy):
		t.setAxis(t.axis.Placing(t.axis.Time(-(dx+dy)*panPerUnit), 0))
	default:
		t.setAxis(t.axis.Zoomed(t.axis.Span*math.Exp(-dy*zoomPerUnit), t.axis.Time(max(x, 0))))
	}
}
