package editor

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/internal/tests/levels"
)

// shows runs the UI thread until the window shows a text, and reports whether it did so in time.
func (e *testEditor) shows(text string, within time.Duration) bool {
	deadline := time.After(within)
	for !strings.Contains(e.text(), text) {
		select {
		case call := <-e.posted:
			call()
		case <-deadline:
			return false
		}
	}
	return true
}

func farmWithSilo(height float32) []byte {
	f := farm()
	f.Place("Silo", levels.Box(mgl32.Vec3{10, 0, 10}, mgl32.Vec3{12, height, 12}), 0)
	return f.GLB()
}

func TestAChangedLevelIsOfferedOnceAndUpdatesEveryPlace(t *testing.T) {
	const offer = "farm.glb has changed"
	e, _ := withLevel(t, farm().GLB())
	first := e.s.Selection()
	e.menu("Duplicate")
	e.press(fyne.KeyF2)
	e.typeText("wi")
	e.saveFile("farm.glb", farmWithSilo(8))
	if !e.shows(offer, time.Minute) {
		t.Fatal("the change was not noticed")
	}
	e.typeText("nter")
	e.press(fyne.KeyReturn)
	if e.s.Place().ID != "winter" {
		t.Errorf("the offer got in the way of typing: the place is %q", e.s.Place().ID)
	}

	e.tap("Not now")
	if e.shows(offer, 1500*time.Millisecond) {
		t.Error("the same change was offered again")
	}
	e.saveFile("farm.glb", farmWithSilo(9))
	if !e.shows(offer, time.Minute) {
		t.Fatal("the second change was not noticed")
	}
	e.tap("Re-import It")
	e.wantText("This also updates the level in " + first.Place)
	if strings.Contains(e.text(), offer) {
		t.Error("the offer outlasts the re-import")
	}
	e.wantDrawn(mgl32.Vec3{11, 9, 11}, true)
	e.s.Select(first)
	e.settle()
	e.wantDrawn(mgl32.Vec3{11, 9, 11}, true)
}

func objOfSide(side string) []byte {
	return []byte("o Slab\nv 0 0 0\nv 0 0 " + side + "\nv " + side + " 1 0\nf 1 2 3\n")
}

func TestConvertingThroughBlender(t *testing.T) {
	blender, err := exec.LookPath("blender")
	if err != nil {
		t.Skip("no Blender")
	}
	e := newTestEditor(t, "village")
	t.Setenv("SQUALL_BLENDER", filepath.Join(e.folder, "not-installed"))
	e.saveFile("slab.obj", objOfSide("8"))
	e.menu("Scene from a File…")
	e.wantText("slab.obj")
	e.pickFile("slab.obj")
	e.wantText("install Blender")
	e.tap("Find It…")
	e.pickFile(blender)

	e.wantText("Convert it with Blender?")
	e.control("Convert").(fyne.Tappable).Tapped(&fyne.PointEvent{})
	e.wantText("Converting slab.obj")
	e.tap("Cancel")
	if e.steps() != 0 || e.Window.Canvas().Overlays().Top() != nil {
		t.Fatalf("cancelling left step %d, and: %s", e.steps(), e.text())
	}

	e.importFile(filepath.Join(e.folder, "slab.obj"))
	e.tap("Convert")
	e.tap("Into village")
	e.wantText("8 × 8 m")
	e.saveFile("slab.obj", objOfSide("12"))
	e.tap("Re-import") // it does not ask again
	e.wantText("12 × 12 m")
}

func TestAnFBXFileIsConverted(t *testing.T) {
	if _, err := exec.LookPath("blender"); err != nil {
		t.Skip("no Blender")
	}
	e := newTestEditor(t, "village")
	const exportCube = "import bpy; bpy.ops.export_scene.fbx(filepath='Cube.FBX', check_existing=False, object_types={'MESH'})"
	export := exec.Command("blender", "--background", "--factory-startup", "--python-exit-code", "1", "--python-expr", exportCube)
	export.Dir = e.folder
	if output, err := export.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	e.importFile(filepath.Join(e.folder, "Cube.FBX"))
	e.wantText("is an FBX file")
	e.tap("Convert")
	e.tap("Into village")
	e.wantText("2 × 2 m")
}

func TestAConverterThatHasGoneIsForgotten(t *testing.T) {
	e := newTestEditor(t, "village")
	t.Setenv("SQUALL_BLENDER", filepath.Join(e.folder, "not-installed"))
	e.s.Prefer(func(p *session.Preferences) { p.Tools.Blender = filepath.Join(e.folder, "removed") })
	e.importFile(e.saveFile("slab.obj", objOfSide("8")))
	e.wantText("install Blender")
	if path := e.s.Preferences().Tools.Blender; path != "" {
		t.Errorf("the preferences still have %s", path)
	}
}

func TestAReimportWaitsForTypingToEnd(t *testing.T) {
	e, _ := withLevel(t, farm().GLB())
	e.saveFile("farm.glb", farmWithSilo(8))
	e.Command("Re-import the Scene").Run()
	e.control("Duration").(fyne.Tappable).Tapped(&fyne.PointEvent{})
	e.typeText("1")
	e.settle() // the file has been read
	e.typeText("5")
	e.press(fyne.KeyReturn)
	if duration := e.s.Place().Weather.Duration; duration != 15 {
		t.Errorf("the duration is %v", duration)
	}
	if !e.shows("Imported", time.Minute) {
		t.Fatal("the re-import never came")
	}
	e.settle()
	e.wantDrawn(mgl32.Vec3{11, 8, 11}, true)
}
