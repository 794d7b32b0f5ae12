package editor

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/sound"
	"github.com/squall/squall/weather"
)

// pickFile types a name, or a path, into the file dialog.
func (e *testEditor) pickFile(name string) {
	e.typeText(name)
	e.press(fyne.KeyReturn)
}

func (e *testEditor) read(name string) []byte {
	e.t.Helper()
	data, err := os.ReadFile(filepath.Join(e.folder, name))
	if err != nil {
		e.t.Fatal(err)
	}
	return data
}

func (e *testEditor) write(name string, data []byte) {
	e.t.Helper()
	if err := os.WriteFile(filepath.Join(e.folder, name), data, 0o600); err != nil {
		e.t.Fatal(err)
	}
}

func (e *testEditor) wantTitle(title string) {
	e.t.Helper()
	if got := e.Window.Title(); got != title+" – Squall" {
		e.t.Errorf("the title is %q, want %q; the window shows %s", got, title, e.text())
	}
}

func TestNewFromATemplateNeverOverwrites(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.tap("Storm")
	e.menu("New…")
	e.tap("Snowy pass")
	e.tap("Create…")
	e.pickFile("test")
	e.wantText("test.squall already exists")
	e.pickFile("2")
	e.wantTitle("test2")
	if e.s.World().Name() != "Snowy pass" || e.s.Sample().Look.Snow == 0 {
		t.Errorf("the new world is %q, with snow %v", e.s.World().Name(), e.s.Sample().Look.Snow)
	}
	e.menu("Open…")
	e.pickFile("test.squall")
	e.wantTitle("test*")
	e.wantText("Restored your unsaved steps")
	if recent := e.s.Preferences().Recent; len(recent) != 2 || filepath.Base(recent[1]) != "test2.squall" {
		t.Errorf("the recent projects are %v", recent)
	}
}

func TestSaveDiscardAndSaveAs(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.tap("Mist")
	e.menu("Save")
	e.tap("Storm")
	e.menu("Discard Changes")
	e.wantTitle("test")
	e.menu("Undo")
	e.wantTitle("test*")

	e.write("other.squall", []byte("precious"))
	e.menu("Save As…")
	e.pickFile("other")
	e.tap("Cancel")
	if string(e.read("other.squall")) != "precious" {
		t.Fatal("the file was replaced without a yes")
	}
	e.tap("Save")
	e.tap("Replace")
	e.wantTitle("other")
	if e.s.Snapshot().Saved.Document().Places[0].Weather.Preset != "storm" {
		t.Error("the copy's saved world is not the current one")
	}
}

func TestExportOffersToSaveAndImportReadsItBack(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.tap("Storm")
	e.menu("Export World…")
	e.tap("Save and export")
	e.pickFile("world")
	exported := e.read("world.json")
	if world, err := weather.Load(exported); err != nil || world.Document().Places[0].Weather.Preset != "storm" {
		t.Fatalf("exported %s, %v", exported, err)
	}
	e.tap("Mist")
	e.menu("Import…")
	e.pickFile("world.json")
	e.tap("Replace everything")
	if !bytes.Equal(e.s.World().JSON(), exported) || e.steps() != 3 {
		t.Errorf("importing gave %d steps, and the window shows %s", e.steps(), e.text())
	}
	e.write("bad.json", []byte(`{"format": 1, "places": [{"id": "a", "look": {"rain": 2}}]}`))
	e.menu("Import…")
	e.pickFile("bad.json")
	e.wantText("places[0].look.rain")
}

func TestADeletedProjectIsNoticedAndSavedElsewhere(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.tap("Mist")
	if err := os.Remove(e.s.Snapshot().Path); err != nil {
		t.Skip("this system does not delete an open file: ", err)
	}
	e.tap("Storm")
	e.wantText("was deleted, moved or replaced")
	e.tap("Save As…")
	e.pickFile("kept")
	e.wantTitle("kept")
	if e.s.Place().Weather.Preset != "mist" {
		t.Errorf("the preset is %s", e.s.Place().Weather.Preset)
	}
}

func TestADamagedProjectIsRescued(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.tap("Storm")
	if err := e.s.OpenScratch(); err != nil {
		t.Fatal(err)
	}
	e.settle() // the project closes in the background
	damaged := e.read("test.squall")
	damaged = damaged[:3*os.Getpagesize()]
	e.write("test.squall", damaged)
	e.menu("Open…")
	e.pickFile(filepath.Join(e.folder, "test.squall"))
	e.wantText("is damaged")
	e.tap("Rescue into a new file")
	e.tap("Open it")
	if e.s.Snapshot().Name() != "test-recovered" || e.s.Place().Weather.Preset != "storm" || !bytes.Equal(e.read("test.squall"), damaged) {
		t.Errorf("%s is open, in %s", e.s.Snapshot().Name(), e.s.Place().Weather.Preset)
	}
}

func TestAnAuthorsOwnLoop(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.write("gale.wav", sound.EncodeWAV(slices.Repeat([]sound.Frame{{0.5, 0.5}, {-0.5, -0.5}}, sound.SampleRate)))
	e.write("world.wav", e.s.World().JSON())
	e.tap("Sound")
	e.tap("Wind loop")
	e.pickFile("world.wav")
	e.wantText("not a sound")
	e.press(fyne.KeyEscape)
	e.tap("Wind loop")
	e.pickFile("gale.wav")
	if e.s.Place().Sound != (weather.Sound{Wind: "sounds/gale.wav"}) {
		t.Errorf("the sounds are %+v; the window shows %s", e.s.Place().Sound, e.text())
	}
	e.tap("Revert Wind loop")
	if e.s.Place().Sound != (weather.Sound{}) || e.control("Listen").(*ui.Check).Checked() {
		t.Errorf("after reverting the sounds are %+v, or the editor did not start muted", e.s.Place().Sound)
	}
}
