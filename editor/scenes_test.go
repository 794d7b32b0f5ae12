package editor

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

// saveLevel writes level/yard.gltf: one textured triangle of a given width, with its buffer and texture at relative paths.
func (e *testEditor) saveLevel(width float32, buffer, texture string) string {
	var data bytes.Buffer
	_ = binary.Write(&data, binary.LittleEndian, []float32{0, 0, 0, 0, 1, width, width, 0, 0, 0, 0, 0, 1, 1, 0}) // a buffer does not fail
	e.saveFile(filepath.Join("level", buffer), data.Bytes())
	e.saveFile(filepath.Join("level", texture), squarePNG(4))
	return e.saveFile("level/yard.gltf", fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
		"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}], "images": [{"uri": %q}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
			{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}],
		"bufferViews": [{"buffer": 0, "byteLength": 60}], "buffers": [{"uri": %q, "byteLength": 60}]}`, texture, buffer))
}

func (e *testEditor) textured() bool { return e.s.Scene().Meshes[0].Material.Texture != nil }

func TestImportAScaledSceneAndImportItAgain(t *testing.T) {
	e := newTestEditor(t, "village")
	e.s.SetCamera(aerial)
	path := e.saveLevel(800, "yard.bin", "yard.png")
	e.importFile(path)
	e.tap("Centimetres")
	e.wantText("8 × 8 m")
	e.tap("Into village")
	if scene := e.s.Place().Scene; scene.File != "scenes/yard.glb" || scene.Scale != 0.01 || e.steps() != 1 || e.s.Camera() == aerial || !e.textured() {
		t.Fatalf("step %d has %+v, seen from %v", e.steps(), scene, e.s.Camera().Eye)
	}

	e.s.SetCamera(aerial)
	e.saveLevel(1200, "yard.bin", "yard.png")
	e.tap("Re-import")
	e.wantText("12 × 12 m")
	if e.steps() != 2 || e.s.Camera() != aerial {
		t.Errorf("importing again left step %d, seen from %v", e.steps(), e.s.Camera().Eye)
	}
	e.menu("Undo")
	e.wantText("8 × 8 m")

	moved := filepath.Join(filepath.Dir(path), "moved.gltf")
	if err := os.Rename(path, moved); err != nil {
		t.Fatal(err)
	}
	e.menu("Re-import the Scene")
	e.wantText("is no longer there")
	e.tap("Find It…")
	e.pickFile(moved)
	e.wantText("12 × 12 m")
}

func TestANewPlaceAndItsChosenSceneAreOneStep(t *testing.T) {
	e := newTestEditor(t, "village")
	path := e.saveLevel(8, "yard.bin", "yard.png")
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	e.saveFile("level/yard.gltf", bytes.Replace(file, []byte(`}], "nodes": [{"mesh": 0}`),
		[]byte(`}, {"name": "Cellar", "nodes": [1]}], "nodes": [{"mesh": 0}, {"mesh": 0, "scale": [2, 2, 2]}`), 1))
	for i, id := range []string{"yard", "yard 2"} {
		e.importFile(path)
		if strings.Contains(e.text(), "default") {
			t.Errorf("the dialog warns of what it offers: %s", e.text())
		}
		e.choose("Which scene", "Cellar")
		e.tap("As a New Place")
		if e.s.Place().ID != id || e.steps() != i+1 {
			t.Fatalf("step %d shows %s", e.steps(), e.s.Place().ID)
		}
		e.wantText("16 × 16 m and 2 high")
	}
	e.menu("Re-import the Scene")
	e.wantText("16 × 16 m, and")
	e.s.Jump(0)
	if len(e.s.Document().Places) != 1 {
		t.Errorf("%d places are left", len(e.s.Document().Places))
	}
}

func TestFilesOutsideTheFolderNeedTheAuthorsSay(t *testing.T) {
	e := newTestEditor(t, "village")
	path := e.saveLevel(8, "yard.bin", "../shared.png")
	e.importFile(path)
	e.wantText("shared.png")
	e.press(fyne.KeyReturn) // the default leaves it out, with a warning
	e.wantText("shared.png")
	e.tap("As a New Place")
	if e.s.Place().ID != "yard" || e.textured() || e.s.Document().Places[0].Scene.File != "" {
		t.Fatalf("the scene went to %s, textured %v", e.s.Place().ID, e.textured())
	}
	e.menu("Re-import the Scene")
	e.tap("Use Them")
	if !e.textured() {
		t.Error("the texture that was allowed is missing")
	}

	e.saveLevel(7, "yard.bin", "../shared.png")
	e.menu("Re-import the Scene") // it does not ask about the same file again
	e.wantText("7 × 7 m")

	steps := e.steps()
	e.saveLevel(6, "yard.bin", "../private.png")
	e.menu("Re-import the Scene")
	e.wantText("../private.png")
	e.press(fyne.KeyReturn)
	e.importFile(e.saveLevel(9, "../shared.bin", "../private.png"))
	e.tap("List Them…")
	e.wantText("../private.png")
	e.press(fyne.KeyReturn)
	e.importFile(e.saveLevel(9, "../shared.bin", "yard.png"))
	e.wantText("cannot be read without")
	e.press(fyne.KeyReturn)
	if e.steps() != steps || e.Window.Canvas().Overlays().Top() != nil {
		t.Errorf("the default answer made %d steps, and left: %s", e.steps()-steps, e.text())
	}
}

func TestACancelledOrBrokenImportChangesNothing(t *testing.T) {
	e := newTestEditor(t, "village")
	e.Import(e.saveLevel(8, "yard.bin", "yard.png"))
	e.wantText("Reading yard.gltf")
	e.tap("Cancel")
	if e.Window.Canvas().Overlays().Top() != nil {
		t.Errorf("a cancelled import shows: %s", e.text())
	}
	e.saveFile("level/yard.bin", []byte("short"))
	e.importFile(filepath.Join(e.folder, "level/yard.gltf"))
	e.wantText("Cannot import")
	if e.steps() != 0 {
		t.Errorf("there are %d steps", e.steps())
	}
}
