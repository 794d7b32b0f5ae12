package editor

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

// unfoldAll opens every section of Details.
func (e *testEditor) unfoldAll() {
	for _, object := range visible(e.Window) {
		if heading, ok := object.(*ui.Button); ok && heading.Style == ui.Heading && heading.Icon() == ui.IconRight {
			heading.Tapped(nil)
		}
	}
	e.settle()
}

func TestOpensOnRainWithAHalfMadeTurn(t *testing.T) {
	e := newTestEditor(t, "village")
	if sample := e.s.Sample(); sample.Look.Rain == 0 || !sample.Turn.Active() || !e.s.Moving() || e.s.Scene() == nil {
		t.Errorf("opened on rain %v, turn %+v, moving %v, scene %v", sample.Look.Rain, sample.Turn, e.s.Moving(), e.s.Scene() != nil)
	}
	if e.steps() != 0 || e.Window.Title() != "test – Squall" {
		t.Errorf("opening made %d steps, and the title is %q", e.steps(), e.Window.Title())
	}
}

func TestALongDragIsOneStep(t *testing.T) {
	e := newTestEditor(t, "village")
	seen := map[float64]bool{}
	e.s.Subscribe(session.WorldChanged, func() { seen[e.s.Sample().Turn.Progress] = true })
	slider := e.drag("Progress", 60, 500)
	if len(seen) < 20 || e.steps() != 0 {
		t.Fatalf("during the drag: %d previews and %d steps", len(seen), e.steps())
	}
	shown := e.s.Progress()
	slider.DragEnd()
	if e.steps() != 1 || e.s.Place().Weather.Progress != shown || !strings.Contains(e.Window.Title(), "*") {
		t.Errorf("after the drag: %d steps, progress %v (shown %v), title %q", e.steps(), e.s.Place().Weather.Progress, shown, e.Window.Title())
	}
}

func TestEscapeCancelsADrag(t *testing.T) {
	e := newTestEditor(t, "village")
	before := e.s.World().JSON()
	e.drag("Duration", 30, 10)
	e.press(fyne.KeyEscape)
	e.drag("Duration", 30, 10).DragEnd() // the button is still down
	if e.steps() != 0 || !bytes.Equal(e.s.World().JSON(), before) || e.control("Duration").(*ui.Number).Value() != 20 {
		t.Errorf("%d steps, and a duration of %v", e.steps(), e.s.Place().Weather.Duration)
	}
}

func TestUndoDuringADragEndsIt(t *testing.T) {
	e := newTestEditor(t, "village")
	e.enter("Duration", "40")
	e.drag("Duration", 30, 10)
	e.s.Undo()
	e.drag("Duration", 10, 10).DragEnd()
	if shown := e.control("Duration").(*ui.Number).Value(); e.steps() != 0 || e.s.Place().Weather.Duration != 20 || shown != 20 {
		t.Errorf("%d steps, and a duration of %v shown as %v", e.steps(), e.s.Place().Weather.Duration, shown)
	}
}

func TestRefreshingIsNoStep(t *testing.T) {
	e := newTestEditor(t, "showers")
	e.unfoldAll()
	e.enter("Sun intensity", "5")
	e.s.Select(session.Object{Kind: session.Volume, Place: e.s.Place().ID})
	e.enter("Intensity", "0.25")
	e.menu("Undo")
	e.menu("Undo")
	revision := e.s.Snapshot().Revision
	e.s.SetPlaying(true)
	for range 10 {
		e.now = e.now.Add(7 * time.Second)
		e.s.Tick()
		e.RefreshDetails()
		e.s.Deselect()
	}
	if snapshot := e.s.Snapshot(); snapshot.Revision != revision || snapshot.Redo == "" || e.control("Sun intensity").(*ui.Number).Value() != 3 {
		t.Errorf("revision %d became %d, with redo %q", revision, snapshot.Revision, snapshot.Redo)
	}
}

func TestPreviewingStormLeavesTheLookAlone(t *testing.T) {
	e := newTestEditor(t, "village")
	look := e.s.Place().Look
	e.tap("Storm")
	first := e.s.Sample().Look
	clearButton, storm := e.control("Clear").(*ui.Button), e.control("Storm").(*ui.Button)
	for range 99 {
		clearButton.Tapped(nil)
		storm.Tapped(nil)
	}
	if e.s.Place().Look != look || e.s.Sample().Look != first || first.SunIntensity >= look.SunIntensity {
		t.Errorf("the look %+v became %+v, driven to %+v", look, e.s.Place().Look, e.s.Sample().Look)
	}
}

func TestPresetClearsTheTurnAndTargetWakesTheSlider(t *testing.T) {
	e := newTestEditor(t, "village")
	e.s.Seek(1_800_000_123.5)
	e.tap("Storm")
	if w := e.s.Place().Weather; w.Preset != "storm" || w.Target != "" || w.Progress != 0 || w.EpochSeconds != 1_800_000_123.5 {
		t.Errorf("the weather is %+v", w)
	}
	e.s.Seek(1_800_000_200)
	e.tap("Storm")
	e.drag("Progress", 50, 5).DragEnd()
	if e.steps() != 1 {
		t.Errorf("the same preset and a dead slider made %d steps of 1", e.steps())
	}
	e.choose("Target", "Mist")
	e.enter("Progress", "25")
	if turn := e.s.Sample().Turn; turn != (weather.Turn{From: "storm", To: "mist", Progress: 0.25}) {
		t.Errorf("the turn is %+v", turn)
	}
	e.wantText("Storm turning to mist, 25%")
}

func TestNowSaysWhatOverridesThePreset(t *testing.T) {
	e := newTestEditor(t, "empty")
	now := e.s.Playhead()
	e.s.Edit("Direct", e.s.InPlace(func(place *weather.Place) {
		place.Cues = []weather.Cue{{At: now + 20, Duration: 1}, {At: now + 10, Target: "storm", Duration: 1}}
		place.Occasions = []weather.Occasion{weather.NewOccasion("snow", "02-01", "02-20")}
	}))
	for ahead, want := range map[float64]string{0: "", 15: "A cue holds", 25: "", 25 * 86400: "The occasion from 02-01 to 02-20 holds"} {
		e.s.Seek(now + ahead)
		e.wantText(want)
		if want == "" && strings.Contains(e.text(), "holds this weather") {
			t.Errorf("%v s ahead, the window shows: %s", ahead, e.text())
		}
	}
	e.s.Seek(now + 25*86400)
	e.wantText("Snow cover | 85% | Snow | 55%")
}

func TestChoosingThePresetAgainCuresAFutureEpoch(t *testing.T) {
	e := newTestEditor(t, "empty")
	now := e.s.Playhead()
	for _, ahead := range []float64{86400, 0, 60} {
		e.s.Seek(now + ahead)
		e.tap("Storm")
	}
	if warnings := e.s.World().Warnings(now); len(warnings) > 0 || e.steps() != 2 {
		t.Errorf("step %d warns: %v", e.steps(), warnings)
	}
}

func TestOwnPresetIsShownAsCustom(t *testing.T) {
	e := newTestEditor(t, "village")
	e.s.Edit("Add a preset", func(d *weather.Document) { d.Presets = map[string]weather.Preset{"sandstorm": {"dust": 1.0}} })
	e.choose("More", "Sandstorm")
	e.wantText("Custom: Sandstorm")
}

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	e := newTestEditor(t, "village")
	for _, c := range []struct {
		typed   string
		want    float64
		message string
	}{
		{"1,5 min", 90, "Set duration"},
		{"soon", 90, `"soon" is not a number`},
		{"2 days", 90, "172800 s is outside 0.1 s to 86400 s"},
		{"3 km", 90, "measured in s"},
		{"2,5", 2.5, "Set duration"},
	} {
		e.enter("Duration", c.typed)
		if e.s.Place().Weather.Duration != c.want {
			t.Errorf("typing %q gave %v", c.typed, e.s.Place().Weather.Duration)
		}
		e.wantText(c.message)
	}
}

func TestRevertShowsOnlyForAChangedValue(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.tap("Fog and sky")
	if findControl(e.Window, "Revert Fog density") != nil {
		t.Error("an unchanged value has a revert button")
	}
	usual := e.s.Place().Look.FogDensity
	e.enter("Fog density", "0")
	e.wantText("no fog to thicken")
	e.tap("Revert Fog density")
	if e.s.Place().Look.FogDensity != usual || findControl(e.Window, "Revert Fog density") != nil || strings.Contains(e.text(), "no fog") {
		t.Errorf("after reverting, the density is %v and the window shows %s", e.s.Place().Look.FogDensity, e.text())
	}
}

func TestEveryKeyOfTheLookAndGroundHasAFieldWithHelp(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.unfoldAll()
	var tips []string
	for _, object := range visible(e.Window) {
		if label, ok := object.(*ui.Label); ok {
			tips = append(tips, label.Tip)
		}
	}
	for _, row := range slices.Concat(session.Place.Row().Find("look").Fields, session.Place.Row().Find("ground").Fields) {
		if !slices.ContainsFunc(tips, func(tip string) bool { return strings.HasPrefix(tip, row.Help) && strings.HasSuffix(tip, row.Key+".") }) {
			t.Errorf("%s has no field", row.Key)
		}
	}
}

func TestDrivesMoodsAndTheCycle(t *testing.T) {
	e := newTestEditor(t, "village")
	e.tap("Lights")
	if drive := e.s.Place().Weather.Drive; drive != weather.DriveAll&^weather.DriveLights {
		t.Errorf("the drives are %b", drive)
	}
	e.wantText("not driven")

	before := e.s.Place().Weather
	e.tap("Night")
	if e.s.Sampler().Sky(e.s.Playhead()).Night != 1 || e.s.Place().Weather.Target != before.Target {
		t.Errorf("night gave %+v and %+v", e.s.Place().Daylight, e.s.Place().Weather)
	}

	e.tap("Clear")
	e.tap("Cycle")
	e.enter("Sequence", "clear, Storm")
	e.choose("Add to the sequence", "Mist")
	e.tap("Earlier")
	e.enter("Hold", "8")
	if w := e.s.Place().Weather; !slices.Equal(w.Sequence, []string{"clear", "mist", "storm"}) || e.s.Sampler().State(e.s.Playhead()+30) != "mist" {
		t.Errorf("the weather is %+v", w)
	}
	e.enter("Sequence", "clear, strom")
	e.wantText(`"Storm"`)
}

func TestALoopingDayDoesNotJumpAsItIsEdited(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.enter("Time of day", "15:00")
	e.choose("Sun", "Loop")
	e.s.Seek(e.s.Playhead() + 100) // two hours of a 20-minute day
	e.enter("Day length", "1 h")
	if hour := e.s.Sampler().Sky(e.s.Playhead()).Hour; hour < 16.99 || hour > 17.01 {
		t.Errorf("the hour is %v, want 17", hour)
	}
}

func TestVolumesFromDetails(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.tap("Snow volume")
	e.tap("Alternate clear spells and showers")
	e.enter("Clear spell", "4")
	e.wantText("Shower, 20 s left")
	e.menu("Duplicate")
	e.tap("Enabled")
	volumes := e.s.Place().Volumes
	if len(volumes) != 2 || volumes[1].ID != "snow 2" || !volumes[0].Enabled || volumes[1].Enabled || volumes[1].Cycle.ClearSeconds != 4 {
		t.Fatalf("the volumes are %+v", volumes)
	}
	e.press(fyne.KeyDelete)
	if len(e.s.Place().Volumes) != 1 || e.s.Selection().Kind != session.Place {
		t.Errorf("after Delete: %+v, with %+v selected", e.s.Place().Volumes, e.s.Selection())
	}
}

func TestTypingStaysWithItsObject(t *testing.T) {
	e := newTestEditor(t, "showers")
	west, east := session.Object{Kind: session.Volume, Place: "green"}, session.Object{Kind: session.Volume, Place: "green", Index: 1}
	e.s.Select(west)
	e.tap("Intensity")
	e.typeText("0.11")
	e.s.Select(east)
	if volumes := e.s.Place().Volumes; volumes[0].Intensity != 0.11 || volumes[1].Intensity != 0.8 {
		t.Errorf("the intensities are %v and %v", volumes[0].Intensity, volumes[1].Intensity)
	}

	e.menu("Duplicate")
	e.tap("Intensity")
	e.typeText("0.22")
	e.s.Undo() // takes away the volume being typed in
	e.s.Select(east)
	if volumes := e.s.Place().Volumes; len(volumes) != 2 || volumes[1].Intensity != 0.8 || e.s.Snapshot().Redo == "" {
		t.Errorf("after undo the volumes are %+v", volumes)
	}
}

func TestShortcutsWaitWhileTyping(t *testing.T) {
	e := newTestEditor(t, "showers")
	e.s.Select(session.Object{Kind: session.Volume, Place: "green"})
	e.tap("Name")
	for _, key := range []fyne.KeyName{fyne.KeySpace, fyne.KeyDelete, fyne.KeyM, fyne.KeyEscape} {
		e.press(key)
	}
	if e.s.Playing() || e.steps() != 0 || e.s.Selection().Kind != session.Volume {
		t.Errorf("playing %v, %d steps, %+v selected", e.s.Playing(), e.steps(), e.s.Selection())
	}
	e.press(fyne.KeySpace)
	if !e.s.Playing() {
		t.Error("Space does not play once the typing is over")
	}
}

func TestFitsTheSmallestScreen(t *testing.T) {
	e := newTestEditor(t, "showers")
	e.unfoldAll()
	e.s.Edit("Rename", e.s.InPlace(func(p *weather.Place) { p.ID = strings.Repeat("long name ", 12) + "x" }))
	// A 1920×1080 screen at scale 2, less the menu bar and the window's frame.
	if least := e.Window.Content().MinSize(); least.Width > 960 || least.Height > 490 {
		t.Errorf("the window needs %v", least)
	}
}
