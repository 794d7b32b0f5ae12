package editor

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/google/go-cmp/cmp"

	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/particle"
)

// enterByTip types into the field whose help starts so.
func (e *testEditor) enterByTip(tip, text string) {
	e.t.Helper()
	for _, object := range visible(e.Window) {
		own := ""
		switch field := object.(type) {
		case *ui.Number:
			own = field.Tip
		case *ui.TextField:
			own = field.Tip
		}
		if strings.HasPrefix(own, tip) {
			object.(fyne.Tappable).Tapped(&fyne.PointEvent{})
			e.typeText(text)
			e.press(fyne.KeyReturn)
			return
		}
	}
	e.t.Fatalf("no field has the help %q", tip)
}

func (e *testEditor) declareValue(name string) {
	e.t.Helper()
	e.tap("Add a value…")
	e.typeText(name)
	e.press(fyne.KeyReturn)
}

func (e *testEditor) wantValues(want map[string]float64) {
	e.t.Helper()
	if got := e.s.Document().Values; len(got)+len(want) > 0 && !cmp.Equal(got, want) {
		e.t.Errorf("the world's values are %v, want %v", got, want)
	}
}

// withFishBite has a value that the preset "gale" sets, and that the emitter "bubbles" follows.
func withFishBite(t *testing.T) *testEditor {
	t.Helper()
	e := newTestEditor(t, "empty")
	e.s.Edit("Set up", func(d *weather.Document) {
		d.Values = map[string]float64{"fishBite": 1}
		d.Presets = map[string]weather.Preset{"gale": {"wind": 4.0, "values": map[string]float64{"fishBite": 3}}}
		bubbles := weather.NewEmitter()
		bubbles.ID = "bubbles"
		bubbles.Follow = &particle.Follow{Condition: "fishBite", Between: particle.Range{0, 3}, Share: [2]float64{0, 1}}
		d.Places[0].ID = "quay"
		d.Places[0].Emitters = []weather.Emitter{bubbles}
		d.Places[0].Weather.Preset = "gale"
	})
	e.tap("Presets")
	return e
}

func TestAValueIsDeclaredAndSetForEachPreset(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.tap("Presets")
	e.declareValue(" fish Bite ")
	e.enterByTip("What fish Bite is in every preset", "0,5")
	e.choose("Clear", "Rain")
	e.enterByTip("What fish Bite is in Rain", "2")
	e.wantValues(map[string]float64{"fish Bite": 0.5})
	e.wantPresets(map[string]weather.Preset{"rain": {"values": map[string]float64{"fish Bite": 2}}})
	e.tap("Use here")
	if got, _ := e.s.Sample().Values.Get("fish bite"); got != 2 || e.steps() != 4 {
		t.Errorf("after %d steps the sample has %v", e.steps(), got)
	}
	e.tap("Give fish Bite its default here")
	e.wantPresets(nil)
}

func TestAValueCannotTakeABadName(t *testing.T) {
	e := withFishBite(t)
	for name, reason := range map[string]string{
		" ":                      "needs a name",
		"FISHBITE":               `already a value called "fishBite"`,
		"Rain":                   "already a condition",
		strings.Repeat("x", 500): "characters",
	} {
		e.declareValue(name)
		e.wantText(reason)
		e.tap("Cancel")
	}
	e.wantValues(map[string]float64{"fishBite": 1})
}

func TestRenamingAValueUpdatesItsUses(t *testing.T) {
	e := withFishBite(t)
	before := string(e.s.World().JSON())
	e.enterByTip("The name by which a game asks for fishBite", "FishBite")
	e.enterByTip("The name by which a game asks for FishBite", "nibbles")
	if got := string(e.s.World().JSON()); got != strings.ReplaceAll(before, "fishBite", "nibbles") || e.steps() != 3 {
		t.Errorf("after %d steps the world is %s", e.steps(), got)
	}
}

func TestRemovingAValueInUseSaysWhere(t *testing.T) {
	e := withFishBite(t)
	e.tap("Remove fishBite from the world")
	e.wantText("Gale")
	e.wantText("bubbles")
	e.tap("Remove")
	if got := string(e.s.World().JSON()); strings.Contains(got, "fishBite") || e.steps() != 2 {
		t.Errorf("after %d steps the world is %s", e.steps(), got)
	}
	e.wantPresets(map[string]weather.Preset{"gale": {"wind": 4.0}})
}

func TestACopyOfAPresetHasItsValues(t *testing.T) {
	e := withFishBite(t)
	e.choose("New from", "Gale")
	if got := e.s.Document().Presets["gale 2"].Values()["fishBite"]; got != 3 {
		t.Errorf("the copy has %v", got)
	}
}
