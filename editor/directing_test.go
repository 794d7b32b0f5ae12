package editor

import (
	"bytes"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	mouse "fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/timeline/plot"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/room"
	"github.com/squall/squall/viewport"
	"github.com/squall/squall/weather"
)

// newTestClip opens a new clip of three minutes, in two steps. Its track counts from the clip's start.
func newTestClip(t *testing.T) *testTrack {
	t.Helper()
	k := newTestTrack(t)
	k.choose("Clips", "New Clip")
	k.enter("Length", "3:00")
	k.start = 0
	k.lanes = k.Lanes()
	return k
}

func (k *testTrack) clickLane(lane plot.Lane, seconds float64) {
	k.hold(lane, seconds)
	k.release()
}

func (k *testTrack) dragInLane(lane plot.Lane, seconds ...float64) {
	k.hold(lane, seconds...)
	k.release()
}

// clickViewport clicks where the viewport shows a point.
func (e *testEditor) clickViewport(point mgl32.Vec3) {
	x, y, _ := e.s.Camera().Project(point, e.View.Extent())
	event := &mouse.MouseEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(x, y)}, Button: mouse.MouseButtonPrimary}
	e.View.MouseDown(event)
	e.View.MouseUp(event)
	e.settle()
}

// timeField returns the timeline's field.
func (e *testEditor) timeField() *ui.TextField {
	for _, object := range visible(e.Window) {
		if field, ok := object.(*ui.TextField); ok && strings.HasPrefix(field.Tip, "The playhead") {
			return field
		}
	}
	e.t.Fatal("there is no time field")
	return nil
}

func (e *testEditor) typeTime(text string) {
	e.timeField().Edit()
	e.typeText(text)
	e.press(fyne.KeyReturn)
}

func (e *testEditor) playFor(seconds time.Duration) {
	e.now = e.now.Add(seconds * time.Second)
	e.s.Tick()
	e.settle()
}

func TestACutsceneIsDirectedFromTheLanesInAStepEach(t *testing.T) {
	k := newTestClip(t)
	blank := k.s.World().JSON()
	k.clickLane(k.lanes.Storms, 0)
	k.pick("From the west")
	k.clickLane(k.lanes.Strikes, 90.4)
	k.clickViewport(mgl32.Vec3{-8, 0, 6})
	k.clickLane(k.lanes.Cues, 120)
	k.pick("Mist")
	k.clickLane(k.lanes.Hour, 165)
	k.typeTime("0:30")
	k.tap("Sunset")
	if k.s.Local() != 165 {
		t.Errorf("editing a key left the playhead at %v", k.s.Local())
	}
	k.clickLane(k.lanes.Wind, 90)
	k.enter("Wind speed", "14")

	clip := k.s.Clip()
	if k.steps() != 9 || len(clip.Storms) != 1 || len(clip.Strikes) != 1 || len(clip.Cues) != 1 || len(clip.Keys) != 2 {
		t.Fatalf("after %d steps the world is %s", k.steps(), k.s.World().JSON())
	}
	sampler, start := k.s.Sampler(), k.s.Origin()
	early := sampler.ActiveStorms(start+20, nil)
	if len(early) != 1 || early[0].Position[0] > -1000 || sampler.StateAt(start+90, clip.Strikes[0].Position) != "storm" {
		t.Errorf("at 0:20 the storms are %+v; want one far to the west that is overhead at 1:30", early)
	}
	if _, flash := sampler.Flash(start+90.02, 1); clip.Strikes[0].At != 90 || flash < 0.99 {
		t.Errorf("the strike is %+v, with a flash of %v", clip.Strikes[0], flash)
	}
	if sun := sampler.Sky(start + 170).Sun; sun[1] < 0 || sun[1] > 0.1 || sun[0] > 0 {
		t.Errorf("at 2:50 the sun is at %v, want it low in the west", sun)
	}
	if wind := sampler.Condition("wind", start+90); math.Abs(wind-14) > 1e-6 {
		t.Errorf("at 1:30 the wind is %v", wind)
	}
	if place := k.s.Place(); len(place.Cues)+len(place.Storms)+len(place.Strikes)+len(place.Plays) > 0 {
		t.Errorf("the place's own timeline changed: %s", k.s.World().JSON())
	}
	for range 7 {
		k.menu("Undo")
	}
	if !bytes.Equal(k.s.World().JSON(), blank) || k.s.Clip() == nil {
		t.Errorf("undoing left %s", k.s.World().JSON())
	}
}

func TestTheCueMenuLeadsToARainbow(t *testing.T) {
	k := newTestClip(t)
	k.clickLane(k.lanes.Cues, 120)
	k.pick("More in the Library…")
	k.tapCard("Sun shower")
	if cues := k.s.Clip().Cues; len(cues) != 1 || cues[0].At != 120 || cues[0].Target != "sun shower" {
		t.Errorf("the clip has the cues %v", cues)
	}
	k.menu("Presets")
	k.clickLane(k.Lanes().Hour, 165)
	k.wantText("Key the time of day")
}

func TestAClipsThingsAreDraggedTypedAndDeleted(t *testing.T) {
	k := newTestClip(t)
	k.s.Add(session.Strike, weather.AuthoredStrike{At: 47.3})
	k.s.Add(session.Cue, weather.Cue{At: 10, Target: "rain", Duration: 20})
	k.dragInLane(k.lanes.Cues, 15, 30, 52) // its start clings to the strike
	if cue := k.s.Clip().Cues[0]; cue.At != 47.3 {
		t.Errorf("the cue is %+v", cue)
	}
	k.dragInLane(k.lanes.Strikes, 47.3, 100, 400)
	if strike := k.s.Clip().Strikes[0]; strike.At != 180 {
		t.Errorf("dragged past the end, the strike is %+v", strike)
	}
	k.enter("At", "1:30")
	k.enter("At", "3:01")
	k.wantMessage("3:01 is after the end of the clip, at 3:00")
	k.press(fyne.KeyEscape)
	if strike := k.s.Clip().Strikes[0]; strike.At != 90 || k.steps() != 7 {
		t.Errorf("after %d steps the strike is %+v", k.steps(), strike)
	}
	k.Window.Canvas().Unfocus()
	k.press(fyne.KeyDelete)
	if len(k.s.Clip().Strikes) != 0 || k.s.Selection().Kind != session.Clip {
		t.Errorf("Delete left %+v, with %+v selected", k.s.Clip(), k.s.Selection())
	}
	k.enter("Length", "30")
	k.press(fyne.KeyEscape)
	if k.s.Clip().Length != 180 {
		t.Errorf("the clip ends at %v, before its cue", k.s.Clip().Length)
	}

	k.menu("Snap on the Timeline")
	k.dragInLane(k.lanes.Cues, 50, 55, 62.2)
	if cue := k.s.Clip().Cues[0]; cue.At != 59.5 {
		t.Errorf("with no snapping the cue is %+v", cue)
	}
}

func TestAKeysHourAndWindMoveApartAndPastOtherKeys(t *testing.T) {
	k := newTestClip(t)
	k.s.AddKey(weather.Keyframe{At: 30, Hour: new(9.0), WindSpeed: new(3.0)})
	k.s.AddKey(weather.Keyframe{At: 60, WindFrom: new(90.0)})
	k.settle()
	want := func(selected int, times []float64, channels ...session.Channels) {
		t.Helper()
		var gotTimes []float64
		var got []session.Channels
		for _, key := range k.s.Clip().Keys {
			gotTimes = append(gotTimes, key.At)
			got = append(got, session.ChannelsOf(key))
		}
		if !slices.Equal(gotTimes, times) || !slices.Equal(got, channels) || k.s.Selection() != k.s.Object(session.Key, selected) {
			t.Fatalf("the keys at %v hold %v, with %+v selected", gotTimes, got, k.s.Selection())
		}
	}
	const hour, wind, both = session.HourChannel, session.WindChannel, session.AllChannels
	k.dragInLane(k.lanes.Hour, 30, 45, 60, 90)
	want(2, []float64{30, 60, 90}, wind, wind, hour)
	k.dragInLane(k.lanes.Hour, 90, 70, 60)
	want(1, []float64{30, 60}, wind, both)
	k.enter("At", "0:15")
	want(0, []float64{15, 30}, both, wind)
	k.s.SeekLocal(120)
	k.menu("Duplicate")
	want(2, []float64{15, 30, 120}, both, wind, both)
	k.TappedSecondary(new(k.point(120, k.lanes.Wind)))
	k.pick("Remove the key")
	want(2, []float64{15, 30, 120}, both, wind, hour)
}

func TestAClipPlaysFromItsStartLoopsAndStopsAtItsEnd(t *testing.T) {
	k := newTestClip(t)
	k.typeTime("2:50")
	if focused := k.Window.Canvas().Focused(); focused != nil {
		t.Errorf("after Enter, a %T keeps the keys", focused)
	}
	k.press(fyne.KeySpace)
	k.playFor(60)
	if k.s.Local() != 190 || k.s.Playing() {
		t.Errorf("the playhead is at %v, and playing is %v", k.s.Local(), k.s.Playing())
	}
	k.menu("Loop the Clip")
	k.press(fyne.KeySpace)
	k.playFor(200)
	if k.s.Local() != 20 || k.timeField().Text() != "0:20" {
		t.Errorf("the loop has come to %v, shown as %q", k.s.Local(), k.timeField().Text())
	}
	k.MouseDown(&mouse.MouseEvent{PointEvent: k.point(75, k.lanes.Ruler), Button: mouse.MouseButtonPrimary, Modifier: fyne.KeyModifierShift})
	k.Dragged(&fyne.DragEvent{PointEvent: k.point(105, k.lanes.Ruler)})
	k.release()
	k.playFor(90)
	if k.s.Local() != 80 {
		t.Errorf("the loop %+v has come to %v", k.s.Loop(), k.s.Local())
	}
	k.choose("clip", "The Place's Timeline")
	if k.s.Playhead() != 1_800_000_000 || k.Axis().InClip() || !k.Axis().Holds(k.s.Playhead()) {
		t.Errorf("back in the place, the playhead is at %v on %+v", k.s.Playhead(), k.Axis())
	}
}

func TestEscLeavesTheTimeField(t *testing.T) {
	k := newTestClip(t)
	for _, typed := range []string{"", "1:3", "soon"} {
		k.Window.Canvas().Focus(k.timeField())
		k.typeText(typed)
		if typed == "soon" { // which is refused
			k.press(fyne.KeyReturn)
		}
		k.press(fyne.KeyEscape)
		if focused := k.Window.Canvas().Focused(); focused != nil || k.s.Local() != 0 {
			t.Errorf("after %q and Esc, a %T has the keys, and the playhead is at %v", typed, focused, k.s.Local())
		}
	}
}

func TestPlaysFollowTheirClipThroughRenamingAndDeleting(t *testing.T) {
	k := newTestClip(t)
	k.s.Add(session.Cue, weather.Cue{At: 0, Target: "snow", Duration: 1})
	k.choose("clip", "The Place's Timeline")
	k.start = k.s.Playhead()
	k.clickLane(k.Lanes().Plays, 20)
	k.pick("clip")
	k.dragInLane(k.Lanes().Plays, 30, 40, 50)
	if before, after := k.s.Sampler().State(k.start+39), k.s.Sampler().State(k.start+42); before != "clear" || after != "snow" {
		t.Errorf("the play %+v turns %s into %s", k.s.Place().Plays, before, after)
	}
	k.tap("Open the clip")
	k.typeTime("10")
	k.enter("Name", "siege")
	if k.s.Clip().ID != "siege" || k.s.Place().Plays[0].Clip != "siege" || k.s.Playhead() != k.start+50 {
		t.Errorf("at %v the world is %s", k.s.Playhead()-k.start, k.s.World().JSON())
	}
	k.choose("siege", "Duplicate the Clip")
	if clip := k.s.Clip(); clip.ID != "siege 2" || len(clip.Cues) != 1 {
		t.Errorf("the copy is %+v", clip)
	}
	k.choose("siege 2", "siege")
	k.choose("siege", "Delete the Clip")
	if place := k.s.Place(); len(place.Clips) != 1 || len(place.Plays) != 0 || k.s.Clip() != nil {
		t.Errorf("deleting left %s", k.s.World().JSON())
	}
	k.menu("Undo")
	if len(k.s.Place().Plays) != 1 {
		t.Errorf("undoing left %s", k.s.World().JSON())
	}
}

func TestAClipsStormIsDrawnWithThePen(t *testing.T) {
	k := newTestClip(t)
	k.s.SetCamera(overhead)
	k.clickLane(k.lanes.Storms, 30)
	k.pick("Draw Its Path")
	k.clickViewport(mgl32.Vec3{-20, 0, 0})
	k.clickViewport(mgl32.Vec3{20, 0, 0})
	k.View.KeyDown(&fyne.KeyEvent{Name: fyne.KeyReturn})
	if storms := k.s.Clip().Storms; len(storms) != 1 || len(storms[0].Path) != 2 || k.s.Selection() != k.s.Object(session.Storm, 0) {
		t.Fatalf("the world is %s", k.s.World().JSON())
	}
	k.enter("Sets out", "1:00")
	k.tap("Go to it")
	if active := k.s.Sampler().ActiveStorms(k.s.Playhead(), nil); k.s.Local() != 90 || len(active) != 1 {
		t.Errorf("at %v the storms are %+v", k.s.Local(), active)
	}
}

func TestABoltIsAimedInThePlaceAndEscCancels(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.s.SetCamera(overhead)
	e.press(fyne.KeyB)
	e.press(fyne.KeyEscape)
	e.clickViewport(mgl32.Vec3{})
	if e.steps() != 0 {
		t.Fatalf("after Esc a click made %s", e.s.World().JSON())
	}
	at := e.s.Playhead()
	e.press(fyne.KeyB)
	e.clickViewport(mgl32.Vec3{})
	first := e.s.Place().Strikes[0]
	e.tap("Aim it again")
	e.clickViewport(mgl32.Vec3{20, 0, 0})
	strikes := e.s.Place().Strikes
	if e.steps() != 2 || len(strikes) != 1 || strikes[0].At != at || strikes[0].Position[0] < first.Position[0]+10 {
		t.Errorf("after %d steps the strikes are %+v, and the first was %+v", e.steps(), strikes, first)
	}
}

func TestAFirstClipLiesOverTheClimateAtThePlayhead(t *testing.T) {
	e := newTestEditor(t, "valley")
	e.typeTime("2025-07-01 15:00")
	summer := e.s.Playhead()
	e.choose("Clips", "New Clip")
	if e.s.Origin() != summer || e.steps() != 1 {
		t.Errorf("after %d steps the clip starts at %v", e.steps(), weather.Time(e.s.Origin()))
	}
	e.s.CloseClip()
	e.typeTime("2025-12-01 15:00")
	e.choose("Clips", "New Clip")
	if e.s.Origin() != summer {
		t.Errorf("a second clip moved the first to %v", weather.Time(e.s.Origin()))
	}
}

func TestTheCutsceneTemplate(t *testing.T) {
	e := newTestEditor(t, "cutscene")
	clip := e.s.Clip()
	if clip == nil || e.s.Local() != 0 {
		t.Fatalf("it opens at %v in the clip %v", e.s.Local(), clip)
	}
	spire := clip.Strikes[0].Position

	t.Run("a click on the tower's wall takes its spire", func(t *testing.T) {
		wall := mgl32.Vec3{float32(spire[0]), float32(spire[1]) - 20, float32(spire[2])}
		e.s.SetCamera(viewport.Camera{Eye: wall.Add(mgl32.Vec3{-100, 0, 80}), Target: wall})
		e.press(fyne.KeyB)
		e.clickViewport(wall)
		got := e.s.Clip().Strikes[1].Position
		if math.Hypot(got[0]-spire[0], got[2]-spire[2]) > 0.5 || math.Abs(got[1]-spire[1]) > 2 {
			t.Errorf("the bolt strikes %v, and the template's %v", got, spire)
		}
		e.menu("Undo")
	})
	t.Run("stopped at its time, the bolt shows", func(t *testing.T) {
		e.typeTime("1:30")
		frame := e.s.Frame()
		if _, flash := frame.Weather.Flash(frame.Time, 1); flash < 0.99 {
			t.Errorf("the flash is %v", flash)
		}
	})
	t.Run("it reopens where it was left", func(t *testing.T) {
		e.typeTime("1:30")
		if err := e.s.OpenScratch(); err != nil || e.s.Clip() != nil {
			t.Fatalf("another project opens with the clip %v: %v", e.s.Clip(), err)
		}
		if err := e.s.Open(filepath.Join(e.folder, "test.squall")); err != nil || e.s.Clip() == nil || e.s.Local() != 90 {
			t.Errorf("it reopens at %v in the clip %v: %v", e.s.Local(), e.s.Clip(), err)
		}
		e.settle()
	})
}

func TestSharePlaysAClipForALateJoiner(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv(room.TokenVariable, "")
	k := newTestClip(t)
	k.s.Add(session.Cue, weather.Cue{At: 100, Target: "snow", Duration: 1})
	k.s.Save()
	k.tap("Share")
	k.enter("Starts in", "0")
	k.tap("Play the clip")
	k.wantText("Playing “clip”: 0:")
	viewer := joinRoom(t, regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(k.text()))
	awaitState(t, viewer, 110, "snow")
	awaitState(t, viewer, 200, "clear")
	k.tap("Hand back now")
	awaitState(t, viewer, 110, "clear")
	k.wantText("follows its own weather")
}
