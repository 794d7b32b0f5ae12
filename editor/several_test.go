package editor

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	mouse "fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/editor/internal/gizmo"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/particle"
)

func (e *testEditor) addZone(preset string) {
	var zone weather.Zone
	session.Zone.Row().Reset(&zone)
	zone.ID = "marsh"
	zone.Preset = preset
	zone.Outline = []weather.Vec2{{20, 20}, {29, 20}, {20, 29}}
	e.s.Add(session.Zone, zone)
}

// clickOutlineWith clicks a row with a key down.
func (e *testEditor) clickOutlineWith(name string, modifier fyne.KeyModifier) {
	e.t.Helper()
	rows, names := e.outline()
	rows[slices.Index(names, name)].(mouse.Mouseable).MouseDown(&mouse.MouseEvent{Modifier: modifier})
	e.clickOutline(name, 0.5)
}

func (e *testEditor) wantSelected(want ...string) {
	e.t.Helper()
	var names []string
	for _, o := range e.s.Selected() {
		names = append(names, e.s.Name(o))
	}
	if !slices.Equal(names, want) {
		e.t.Fatalf("%q are selected, want %q", names, want)
	}
}

// threeEmitters has a, b and c in a row on an empty floor.
func threeEmitters(t *testing.T) *testEditor {
	e := newTestEditor(t, "empty")
	e.s.SetCamera(aerial)
	for i, id := range []string{"a", "b", "c"} {
		emitter := weather.NewEmitter()
		emitter.ID = id
		emitter.Position = weather.Vec3{float64(4 * i), 1, 0}
		emitter.Rate = float64(10 + i)
		e.s.Add(session.Emitter, emitter)
	}
	return e
}

func TestSelectingSeveral(t *testing.T) {
	e := threeEmitters(t)
	e.clickOutlineWith("a", 0)
	e.clickOutlineWith("c", fyne.KeyModifierShift)
	e.wantSelected("a", "b", "c")
	e.clickOutlineWith("b", fyne.KeyModifierShortcutDefault)
	e.wantSelected("a", "c")
	e.wantText("2 emitters")
	press := buttonAt(e.onScreen(mgl32.Vec3{4, 1, 0}), mouse.MouseButtonPrimary)
	press.Modifier = fyne.KeyModifierShift
	e.View.MouseDown(press)
	e.View.MouseUp(nil)
	e.wantSelected("a", "c", "b")
	e.clickOutlineWith("b", 0)
	e.wantSelected("b")
}

func TestEditingSeveralIsOneStepAndShowsWhatDiffers(t *testing.T) {
	e := threeEmitters(t)
	e.menu("Select All")
	steps := e.steps()
	rate := e.inRow("Rate").(*ui.Number)
	position := e.control("Position").(*fyne.Container).Objects
	x, y := position[0].(*ui.Number), position[1].(*ui.Number)
	if !rate.Mixed() || !x.Mixed() || y.Mixed() || !e.control("Name").(*ui.TextField).Disabled() {
		t.Errorf("mixed: rate %v, X %v, Y %v", rate.Mixed(), x.Mixed(), y.Mixed())
	}
	for field, typed := range map[*ui.Number]string{rate: "12", y: "3"} { // 12 is the last one's own rate
		field.Tapped(nil)
		e.typeText(typed)
		e.press(fyne.KeyReturn)
	}
	for i, emitter := range e.s.Place().Emitters {
		if emitter.Rate != 12 || emitter.Position != (weather.Vec3{float64(4 * i), 3, 0}) {
			t.Errorf("%s has rate %v at %v", emitter.ID, emitter.Rate, emitter.Position)
		}
	}
	if rate.Mixed() || e.steps() != steps+2 {
		t.Errorf("the rate is mixed: %v, after %d steps", rate.Mixed(), e.steps()-steps)
	}
	e.wantSelected("a", "b", "c")
}

func TestMovingDuplicatingAndRemovingSeveral(t *testing.T) {
	e := threeEmitters(t)
	e.addZone("mist")
	e.menu("Select All")
	e.wantText("Of these, the fields below edit 3 emitters.")
	before, steps := e.s.World().JSON(), e.steps()
	e.pullGrip(gizmo.Grip{Action: gizmo.Move}, -40, 0)
	e.View.DragEnd()
	place := e.s.Place()
	by := place.Emitters[0].Position[0]
	if by > -0.5 || !mgl32.FloatEqual(float32(place.Emitters[2].Position[0]-by), 8) || !mgl32.FloatEqual(float32(place.Zones[0].Outline[0][0]-by), 20) {
		t.Errorf("moved by %v to %v and %v", by, place.Emitters[2].Position, place.Zones[0].Outline)
	}
	e.menu("Duplicate")
	e.wantSelected("a 2", "b 2", "c 2", "marsh 2")
	e.menu("Remove")
	if len(e.s.Place().Emitters) != 3 || len(e.s.Place().Zones) != 1 || e.s.Selection().Kind != session.Place || e.steps() != steps+3 {
		t.Errorf("%d steps left %s", e.steps()-steps, e.s.World().JSON())
	}
	e.s.Jump(steps)
	if !bytes.Equal(e.s.World().JSON(), before) {
		t.Error("undoing the three steps did not bring the world back")
	}
}

func TestFramingSeveralShowsThemAll(t *testing.T) {
	e := threeEmitters(t)
	e.addZone("mist")
	e.menu("Select All")
	e.press(fyne.KeyF)
	for _, point := range []mgl32.Vec3{{0, 1, 0}, {29, 0, 20}, {20, 0, 29}} {
		if at, size := e.onScreen(point), e.View.Size(); at.X < 0 || at.Y < 0 || at.X > size.Width || at.Y > size.Height {
			t.Errorf("%v is at %v, in a view of %v", point, at, size)
		}
	}
}

func (e *testEditor) addPictured(file string, width int) []byte {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, width, 4))); err != nil {
		e.t.Fatal(err)
	}
	emitter := weather.NewEmitter()
	emitter.ID = "fish"
	emitter.Image = &particle.Image{File: file, Columns: 1, Rows: 1}
	e.s.Add(session.Emitter, emitter, project.Asset{Name: emitter.Image.File, Data: picture.Bytes()})
	return picture.Bytes()
}

func TestPastingIntoAnotherProjectBringsWhatIsNeeded(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.s.Edit("Declare", func(d *weather.Document) {
		d.Values = map[string]float64{"fishBite": 1, "poison": 0, "unused": 2}
		d.Presets = map[string]weather.Preset{
			"toxic": {"rain": 1.0, "values": map[string]float64{"poison": 1}},
			"spare": {"dust": 1.0},
		}
	})
	e.addZone("toxic")
	picture := e.addPictured("images/fish.png", 4)
	e.choose("Follows", "Value: fishBite")
	e.menu("Select All")
	e.menu("Copy")

	if err := e.s.Create(e.folder+"/other.squall", "empty"); err != nil {
		t.Fatal(err)
	}
	own := e.addPictured("images/fish.png", 8) // another picture of the same name
	e.menu("Paste")
	e.wantSelected("marsh", "fish 2")
	document := e.s.Document()
	if !slices.Equal(e.s.World().Values(), []string{"fishBite", "poison"}) || len(document.Presets) != 1 || document.Presets["toxic"].Values()["poison"] != 1 || e.steps() != 2 {
		t.Errorf("step %d has the values %v and presets %v", e.steps(), document.Values, document.Presets)
	}
	e.wantPictures(own, picture)
}

func TestPastedImagesKeepApartWhenOneIsRenamed(t *testing.T) {
	e := newTestEditor(t, "empty")
	first := e.addPictured("images/fish.png", 4)
	second := e.addPictured("images/fish-2.png", 6)
	e.menu("Select All")
	e.menu("Copy")
	if err := e.s.Create(e.folder+"/other.squall", "empty"); err != nil {
		t.Fatal(err)
	}
	own := e.addPictured("images/fish.png", 8)
	e.menu("Paste")
	e.wantPictures(own, first, second)
}

// wantPictures checks the image of each emitter.
func (e *testEditor) wantPictures(pictures ...[]byte) {
	e.t.Helper()
	for i, want := range pictures {
		data, err := e.s.Snapshot().Assets.Read(e.s.Place().Emitters[i].Image.File)
		if err != nil || !bytes.Equal(data, want) {
			e.t.Errorf("emitter %d has the wrong picture: %v", i, err)
		}
	}
}

func TestCutGoesToAnotherPlaceAndACueToThePlayhead(t *testing.T) {
	e := threeEmitters(t)
	e.menu("Cut")
	e.menu("Place")
	e.menu("Paste")
	if places := e.s.Document().Places; len(places[0].Emitters) != 2 || len(places[1].Emitters) != 1 {
		t.Errorf("the world is %s", e.s.World().JSON())
	}
	e.s.Add(session.Cue, weather.Cue{At: 100, Target: "storm", Duration: 5})
	e.menu("Copy")
	e.menu("Paste")
	if cues := e.s.Place().Cues; len(cues) != 2 || cues[1].At != e.s.Epoch() {
		t.Errorf("the cues are %+v", cues)
	}
}

func TestPastingSomethingElseChangesNothing(t *testing.T) {
	e := newTestEditor(t, "empty")
	for text, want := range map[string]string{
		"":      "nothing from Squall",
		"hello": "nothing from Squall",
		`{"squallObjects": {"format": 1, "places": [{"id": "a"}]}}`:                                             "nothing from Squall",
		`{"squallObjects": {"format": 99, "places": [{"id": "a"}]}}`:                                            "cannot paste that",
		`{"squallObjects": {"format": 1, "places": [{"id": "a", "emitters": [{"image": {"file": "a.png"}}]}]}}`: "the image a.png",
	} {
		fyne.CurrentApp().Clipboard().SetContent(text)
		e.menu("Paste")
		if message, problem := e.s.Message(); !problem || !strings.Contains(message, want) || e.steps() != 0 {
			t.Errorf("pasting %q made %d steps and said %q", text, e.steps(), message)
		}
	}
}

func TestAnEmittersDotLandsOnTheSurfaceUnderThePointer(t *testing.T) {
	e := newTestEditor(t, "village")
	e.s.Select(session.Object{Kind: session.Emitter, Place: e.s.Place().ID})
	from := e.onScreen(e.selectedBody().Centre())
	to := fyne.NewPos(e.View.Size().Width*0.65, e.View.Size().Height*0.45) // a house front
	hit, ok := e.s.Scene().Cast(e.s.Camera().Ray(to.X, to.Y, e.View.Extent()))
	if !ok || hit.Position.Y() < 1.5 {
		t.Fatalf("the pointer is not on a house: %+v", hit)
	}
	pullBy(e.View, from, to.X-from.X, to.Y-from.Y)
	e.View.DragEnd()
	want := hit.Position.Add(hit.Normal.Mul(0.41)) // clear of the wall by its radius and 15 cm
	if at := e.selectedBody().Centre(); at.Sub(want).Len() > 0.05 || e.steps() != 1 {
		t.Errorf("it is at %v, want %v, after %d steps", at, want, e.steps())
	}
}
