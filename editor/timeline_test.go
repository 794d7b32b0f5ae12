package editor

import (
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	mouse "fyne.io/fyne/v2/driver/desktop"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/timeline"
	"github.com/squall/squall/editor/internal/timeline/plot"
	"github.com/squall/squall/weather"
)

// A testTrack works the timeline in seconds from where the playhead began.
type testTrack struct {
	*testEditor
	*timeline.Track
	start float64
	lanes plot.Lanes
}

func newTestTrack(t *testing.T, cues ...weather.Cue) *testTrack {
	t.Helper()
	e := newTestEditor(t, "empty")
	k := &testTrack{testEditor: e, start: e.s.Playhead()}
	for _, object := range visible(e.Window) {
		if track, ok := object.(*timeline.Track); ok {
			k.Track = track
		}
	}
	for _, cue := range cues {
		cue.At += k.start
		e.s.Add(session.Cue, cue)
	}
	e.s.Deselect()
	e.settle()
	k.lanes = k.Lanes()
	return k
}

func (k *testTrack) point(seconds float64, lane plot.Lane) fyne.PointEvent {
	return fyne.PointEvent{Position: fyne.NewPos(float32(plot.Gutter+k.Axis().X(k.start+seconds)), float32(lane.Top+5))}
}

// hold presses at the first of some instants, and drags through the rest.
func (k *testTrack) hold(lane plot.Lane, seconds ...float64) {
	k.MouseDown(&mouse.MouseEvent{PointEvent: k.point(seconds[0], lane), Button: mouse.MouseButtonPrimary})
	for _, at := range seconds[1:] {
		k.Dragged(&fyne.DragEvent{PointEvent: k.point(at, lane)})
	}
}

func (k *testTrack) release() {
	k.MouseUp(nil)
	k.DragEnd()
	k.settle()
}

func (k *testTrack) want(steps int, cues ...weather.Cue) {
	k.t.Helper()
	got := slices.Clone(k.s.Place().Cues)
	for i := range got {
		got[i].At -= k.start
	}
	if !slices.Equal(got, cues) || k.steps() != steps {
		k.t.Fatalf("after %d steps the cues are %+v; want %d steps and %+v", k.steps(), got, steps, cues)
	}
}

func TestCuesArePlacedDraggedResizedRetargetedAndRemovedInAStepEach(t *testing.T) {
	k := newTestTrack(t)
	k.hold(k.lanes.Cues, 20)
	k.release()
	k.pick("Storm")
	k.want(1, weather.Cue{At: 20, Target: "storm", Duration: 6})
	k.wantText("It starts in 20 s.")

	k.hold(k.lanes.Cues, 22, 30, 41, 52)
	k.release()
	k.want(2, weather.Cue{At: 50, Target: "storm", Duration: 6})

	k.hold(k.lanes.Cues, 56, 60, 70)
	k.release()
	k.want(3, weather.Cue{At: 50, Target: "storm", Duration: 20})

	k.TappedSecondary(new(k.point(60, k.lanes.Cues)))
	k.pick("Back to the source")
	k.want(4, weather.Cue{At: 50, Duration: 20})

	k.press(fyne.KeyDelete)
	k.want(5)
}

func TestADragOfACueThatEndsOtherwiseLeavesNoStep(t *testing.T) {
	storm := weather.Cue{At: 20, Target: "storm", Duration: 10}
	k := newTestTrack(t, storm)
	k.hold(k.lanes.Cues, 24, 60)
	k.press(fyne.KeyEscape)
	k.Dragged(&fyne.DragEvent{PointEvent: k.point(70, k.lanes.Cues)})
	k.release()
	k.want(1, storm)

	k.hold(k.lanes.Cues, 24, 60, 24)
	k.release()
	k.want(1, storm)

	k.hold(k.lanes.Cues, 24, 60)
	k.s.Undo() // takes the cue from under the pointer
	k.Dragged(&fyne.DragEvent{PointEvent: k.point(70, k.lanes.Cues)})
	k.release()
	k.want(0)
}

func TestScrubbingHoldsPlayAndEscGoesBack(t *testing.T) {
	k := newTestTrack(t)
	k.s.SetFollowing(true)
	k.hold(k.lanes.Ruler, 10, 40)
	if got := k.s.Playhead() - k.start; got != 40 || k.s.Playing() {
		t.Errorf("under the pointer the playhead is at %g s, and playing is %v", got, k.s.Playing())
	}
	k.press(fyne.KeyEscape)
	k.release()
	if !k.s.Following() {
		t.Error("Esc did not return to the wall clock")
	}
	k.hold(k.lanes.States, 30)
	k.release()
	if k.s.Playhead() != k.start+30 || !k.s.Playing() || k.s.Following() {
		t.Errorf("after a click the playhead is at %g s, and playing is %v", k.s.Playhead()-k.start, k.s.Playing())
	}
}

func TestPlayingSamplesNothingUntilThePageTurns(t *testing.T) {
	k := newTestTrack(t)
	k.s.SetPlaying(true)
	k.settle()
	page, busy := k.Axis(), 0
	for range 1500 {
		k.now = k.now.Add(100 * time.Millisecond)
		k.s.Tick()
		if !k.s.Idle() {
			busy++
			k.settle()
		}
	}
	if busy != 1 || k.Axis() == page || !k.Axis().Holds(k.s.Playhead()) {
		t.Errorf("150 s of play took %d surveys, and left the axis at %+v", busy, k.Axis())
	}
}

func TestTheTimelineFromTheKeyboard(t *testing.T) {
	k := newTestTrack(t, weather.Cue{At: 1000, Target: "snow", Duration: 10}, weather.Cue{At: 20, Target: "storm", Duration: 10})
	k.Window.Canvas().Focus(k.Track)
	k.press(fyne.KeyRight)
	if got := k.s.Playhead() - k.start; got <= 0 || got > 2 {
		t.Errorf("Right moved the playhead by %g s", got)
	}
	for _, want := range []float64{25, 1005} {
		k.press(fyne.KeyN)
		if k.s.Playhead() != k.start+want || !k.Axis().Holds(k.start+want) {
			t.Errorf("the next change is at %g s, want %g and in sight", k.s.Playhead()-k.start, want)
		}
	}
	k.press(fyne.KeyN)
	k.wantText("does not change within a year")
	k.press(fyne.KeyUp)
	k.press(fyne.KeyUp)
	if k.s.Selection().Index != 1 || !k.Axis().Holds(k.start+20) {
		t.Errorf("Up twice chose %+v, with the axis at %+v", k.s.Selection(), k.Axis())
	}
	for range 12 {
		k.press(fyne.KeyMinus)
	}
	k.wantText("1 year")
}
