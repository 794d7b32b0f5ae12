package timeline

import (
	"fmt"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/probe"
	"github.com/squall/squall/editor/internal/quantity"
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

// cueAt returns the cue under a point, or -1, and whether the point is on its end.
func (t *Track) cueAt(x, y float64) (index int, end bool) {
	if x < 0 || !t.lanes.Cues.Holds(y) {
		return -1, false
	}
	return t.axis.CueAt(t.session.Place().Cues, t.selected(session.Cue), x)
}

// MouseDown implements [desktop.Mouseable].
func (t *Track) MouseDown(event *desktop.MouseEvent) {
	t.cancelDrag()
	t.pressing = true
	ui.Focus(t)
	t.pressing = false
	x, y := locate(event.Position)
	cue, end := t.cueAt(x, y)
	storm, stormEnd := t.stormAt(x, y)
	volume, onVolume := t.lanes.VolumeAt(y)
	switch {
	case event.Button == desktop.MouseButtonTertiary:
		t.drag = t.pan(x)
	case event.Button != desktop.MouseButtonPrimary: // see TappedSecondary
	case cue >= 0:
		t.drag = t.dragCue(cue, end, x)
	case storm >= 0:
		t.drag = t.dragStorm(storm, stormEnd, x)
	case x >= 0 && t.lanes.Cues.Holds(y):
		t.drag = t.scrub()
		t.drag.click = func() { t.offerCue(t.axis.Snap(t.axis.Time(x))) }
	case x >= 0:
		t.drag = t.scrub()
		t.drag.move(x)
	case onVolume:
		t.session.Select(session.Object{Kind: session.Volume, Place: t.session.Place().ID, Index: volume})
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
	if cue, _ := t.cueAt(x, y); cue >= 0 {
		t.offerTargets(cue)
	} else if x >= 0 {
		t.offerCue(t.axis.Snap(t.axis.Time(x)))
	}
}

// scrub drags the playhead. Play waits for the release.
func (t *Track) scrub() *drag {
	s := t.session
	start := s.Playhead()
	playing := s.Playing()
	following := s.Following()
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
			s.Seek(max(t.axis.From, min(t.axis.Snap(t.axis.Time(inside)), t.axis.From+t.axis.Span)))
			t.hint.SetText(t.describe(s.Playhead()))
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
func (t *Track) Scrolled(event *fyne.ScrollEvent) {
	const zoomPerUnit, panPerUnit = 0.012, 3
	x, _ := locate(event.Position)
	dx := float64(event.Scrolled.DX)
	dy := float64(event.Scrolled.DY)
	if t.drag != nil {
		return
	}
	switch {
	case ui.Modifiers()&fyne.KeyModifierShift != 0 || math.Abs(dx) > math.Abs(dy):
		t.setAxis(t.axis.Placing(t.axis.Time(-(dx+dy)*panPerUnit), 0))
	default:
		t.setAxis(t.axis.Zoomed(t.axis.Span*math.Exp(-dy*zoomPerUnit), t.axis.Time(max(x, 0))))
	}
}

// MouseIn implements [desktop.Hoverable].
func (t *Track) MouseIn(event *desktop.MouseEvent) { t.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable]. It says what is under the pointer.
func (t *Track) MouseMoved(event *desktop.MouseEvent) {
	if t.drag != nil {
		return
	}
	s, text := t.session, ""
	x, y := locate(event.Position)
	cue, end := t.cueAt(x, y)
	storm, stormEnd := t.stormAt(x, y)
	volume, onVolume := t.lanes.VolumeAt(y)
	t.cursor = desktop.DefaultCursor
	at := t.axis.Snap(t.axis.Time(x))
	switch {
	case cue >= 0:
		text = t.describeCue(cue) + "  ·  Right-click to change it"
		t.cursor = desktop.PointerCursor
		if end {
			t.cursor = desktop.HResizeCursor
		}
	case storm >= 0:
		text = t.describeStorm(storm)
		t.cursor = desktop.PointerCursor
		if stormEnd {
			t.cursor = desktop.HResizeCursor
		}
	case onVolume:
		text = s.Name(session.Object{Kind: session.Volume, Place: s.Place().ID, Index: volume})
		if x >= 0 {
			text += fmt.Sprintf("  ·  %s  ·  intensity %.0f%%", t.when(at), 100*s.Place().Volumes[volume].IntensityAt(at))
		}
	case x >= 0 && t.lanes.Cues.Holds(y):
		text = "Click to place a cue at " + t.when(at)
		t.cursor = desktop.CrosshairCursor
	case x >= 0:
		text = t.describe(at)
	}
	t.hint.SetText(text)
}

// MouseOut implements [desktop.Hoverable].
func (t *Track) MouseOut() { t.hint.SetText("") }

// Cursor implements [desktop.Cursorable].
func (t *Track) Cursor() desktop.Cursor {
	if t.cursor == nil {
		return desktop.DefaultCursor
	}
	return t.cursor
}

// when writes an instant as briefly as the zoom allows.
func (t *Track) when(at float64) string {
	date, clock, _ := strings.Cut(quantity.FormatTime(at), " ")
	if t.axis.Span > plot.Day {
		return date + " " + clock[:len("15:04")]
	}
	return clock
}

func (t *Track) describe(at float64) string {
	sample := probe.Sample(t.session, at)
	text := t.when(at) + "  ·  " + form.Title(sample.State)
	if sample.Temperature.Valid {
		text += fmt.Sprintf(", %.0f °C", sample.Temperature.Value)
	}
	if cause := probe.Cause(t.session, sample); cause != "" {
		text += ", " + cause
	}
	return text + fmt.Sprintf("  ·  rain %.0f%%, wetness %.0f%%", 100*sample.Look.Rain, 100*sample.Ground.Wetness)
}

// FocusGained implements [fyne.Focusable].
func (t *Track) FocusGained() {
	ui.SetVisible(t.ring, !t.pressing)
	if !t.pressing {
		t.hint.SetText("Left and Right move the playhead; Up and Down choose a cue")
	}
}

// FocusLost implements [fyne.Focusable].
func (t *Track) FocusLost() {
	ui.SetVisible(t.ring, false)
	t.hint.SetText("")
}

// TypedRune implements [fyne.Focusable].
func (t *Track) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable].
func (t *Track) TypedKey(event *fyne.KeyEvent) {
	s := t.session
	cue := t.selected(session.Cue)
	shift := ui.Modifiers()&fyne.KeyModifierShift != 0
	step := t.stepOf(event.Name)
	key := event.Name
	switch {
	case t.drag != nil:
		if key == fyne.KeyEscape {
			t.cancelDrag()
		}
	case step != 0 && shift && cue >= 0:
		t.nudgeCue(cue, step)
	case step != 0:
		s.Seek(t.axis.Snap(s.Playhead() + step))
	case key == fyne.KeyUp || key == fyne.KeyDown:
		t.selectCueBeside(key == fyne.KeyUp)
	case key == fyne.KeyReturn && cue >= 0:
		t.offerTargets(cue)
	default:
		ui.PassKey(t, event)
	}
}

// stepOf returns how many seconds a key moves the playhead or a cue, which is 0 for most keys.
func (t *Track) stepOf(key fyne.KeyName) float64 {
	const nudge = 6 // units, at least
	switch key {
	case fyne.KeyLeft:
		return -t.axis.Step(nudge)
	case fyne.KeyRight:
		return t.axis.Step(nudge)
	case fyne.KeyPageUp:
		return -t.axis.Span / 2
	case fyne.KeyPageDown:
		return t.axis.Span / 2
	}
	return 0
}
