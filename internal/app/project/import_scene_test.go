package project

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
	"github.com/squall/squall/weather"
)

const twoPlaces = `{"format": 1, "places": [{"id": "a"}, {"id": "b"}]}`

// canopyGLB returns a flat roof at a height of 2, made of side × side unit squares from the origin.
func canopyGLB(t testing.TB, side uint32) string {
	m := scene.Mesh{Material: scene.Material{Roughness: 1}}
	for i := range (side + 1) * (side + 1) {
		x, z := i%(side+1), i/(side+1)
		m.Positions, m.Normals = append(m.Positions, mgl32.Vec3{float32(x), 2, float32(z)}), append(m.Normals, mgl32.Vec3{0, 1, 0})
		if x < side && z < side {
			m.Indices = append(m.Indices, i, i+side+1, i+1, i+1, i+side+1, i+side+2)
		}
	}
	return string(testkit.Must(gltf.Encode(scene.New([]scene.Mesh{m}, nil))))
}

// looseTriangle is a .gltf file whose buffer, of zeros, is a file of its own.
func looseTriangle(buffer string) string {
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
		"materials": [{"emissiveTexture": {"index": 0}}], "textures": [{"source": 0}], "images": [{"uri": "gone.png"}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": %q}]}`, buffer)
}

func importScene(t testing.TB, p *Project, path, place string, options SceneOptions) {
	t.Helper()
	testkit.OK(t, p.Import(t.Context(), testkit.Must(ReadImport(t.Context(), path, ImportOptions{Scene: options})), place))
}

// shownScenes describes each place's scene as its file, scale and triangles.
func shownScenes(t *testing.T, p *Project) (shown []string) {
	for _, place := range p.Snapshot().World.Document().Places {
		place.Scene.Floor = false
		geometry := testkit.Must(p.Snapshot().Assets.Scene(t.Context(), place.Scene))
		shown = append(shown, fmt.Sprint(place.Scene.File, " ", place.Scene.Scale, " ", geometry.Triangles()))
	}
	return shown
}

func TestALevelDoesNotInheritTheVillagesFires(t *testing.T) {
	document := testkit.Must(weather.Parse(testkit.Must(assets.TemplateWorld("village"))))
	document.Places[0].Emitters = append(document.Places[0].Emitters, weather.NewEmitter())
	p := create(t, string(testkit.Must(weather.New(document)).JSON()))
	importScene(t, p, writeIn(t, t.TempDir(), "forge.glb", canopyGLB(t, 1)), "", SceneOptions{})
	for _, e := range p.Snapshot().World.Document().Places[0].Emitters {
		if authors := e.ID == ""; e.Enabled != authors {
			t.Errorf("emitter %q is enabled: %v", e.ID, e.Enabled)
		}
	}
}

func TestImportingASceneAgainUpdatesItsPlacesAndKeepsTheirScales(t *testing.T) {
	p, folder := create(t, twoPlaces), t.TempDir()
	path := writeIn(t, folder, "Old Forge: 2.glb", canopyGLB(t, 1))
	importScene(t, p, path, "a", SceneOptions{Scale: 3})
	importScene(t, p, path, "b", SceneOptions{})
	first := []string{"scenes/Old-Forge-2.glb 3 2", "scenes/Old-Forge-2.glb 1 2"}
	testkit.Equal(t, shownScenes(t, p), first)

	p = reopen(t, p, Open)
	writeIn(t, folder, filepath.Base(path), canopyGLB(t, 2))
	origin, _ := p.SceneOrigin("scenes/Old-Forge-2.glb")
	importScene(t, p, origin.Path, "a", SceneOptions{})
	testkit.Equal(t, shownScenes(t, p), []string{"scenes/Old-Forge-2.glb 3 8", "scenes/Old-Forge-2.glb 1 8"})
	testkit.OK(t, p.Undo())
	testkit.Equal(t, shownScenes(t, p), first)

	importScene(t, p, writeIn(t, t.TempDir(), filepath.Base(path), canopyGLB(t, 3)), "a", SceneOptions{})
	testkit.Equal(t, shownScenes(t, p), []string{"scenes/Old-Forge-2-2.glb 1 18", first[1]})
}

func TestAFailedSceneImportLeavesTheProjectAlone(t *testing.T) {
	p, folder := create(t, twoPlaces), t.TempDir()
	before := p.Snapshot().Revision
	sound := writeIn(t, folder, "sound.glb", canopyGLB(t, 2))
	wantMessage(t, importPath(t, p, writeIn(t, folder, "cut.glb", canopyGLB(t, 2)[:200]), ""), "cut short")
	wantIs(t, importPath(t, p, writeIn(t, folder, "in/level.gltf", looseTriangle("../sound.glb")), ""), gltf.ErrOutside)
	wantMessage(t, importPath(t, p, sound, "c"), `no place "c"`)
	writeIn(t, folder, "broken.glb", "glTF")
	wantMessage(t, importPath(t, p, writeIn(t, folder, "world.json", `{"format": 1, "places": [{"id": "a", "scene": "broken.glb"}]}`), ""), "broken.glb")
	ctx, cancel := context.WithCancel(t.Context())
	_, err := ReadImport(ctx, sound, ImportOptions{Progress: func(float64) { cancel() }})
	wantIs(t, err, context.Canceled)
	testkit.Equal(t, p.Snapshot().Revision, before)
}

func TestAWorldsLooseSceneIsStoredWhole(t *testing.T) {
	p, folder := create(t, twoPlaces), t.TempDir()
	writeIn(t, folder, "art/level.gltf", looseTriangle("level.bin"))
	writeIn(t, folder, "art/level.bin", string(make([]byte, 36)))
	path := writeIn(t, folder, "world.json", `{"format": 1, "places": [{"id": "a", "scene": "art/level.gltf"}]}`)
	imported := testkit.Must(ReadImport(t.Context(), path, ImportOptions{}))
	testkit.Equal(t, imported.Warnings, []string{`art/level.gltf: images[0] "gone.png" is left out: there is no such file`})
	testkit.OK(t, p.Import(t.Context(), imported, ""))
	testkit.OK(t, os.RemoveAll(folder))
	testkit.Equal(t, shownScenes(t, p), []string{"art/level.gltf.glb 1 1"})
}

func TestAPlacesSceneIsScaledFlooredAndKept(t *testing.T) {
	assets := create(t, `{"format": 1, "places": [{"id": "a", "scene": "a.glb"}]}`, Asset{"a.glb", []byte(canopyGLB(t, 1))}).Snapshot().Assets
	wanted := weather.Scene{File: "a.glb", Scale: 4, Floor: true}
	shown := testkit.Must(assets.Scene(t.Context(), wanted))
	testkit.Equal(t, shown.Framing.Max, mgl32.Vec3{4, 8, 4})
	testkit.Equal(t, shown.Triangles(), 2+scene.New(nil, nil).WithFloor().Triangles())
	testkit.Equal(t, testkit.Must(assets.Scene(t.Context(), wanted)) == shown, true)
	testkit.Equal(t, testkit.Must(assets.Scene(t.Context(), weather.NewPlace("v").Scene)) == scene.Village(), true)
}

// BenchmarkImportScene goes from a GLB on disk to a step on disk.
func BenchmarkImportScene(b *testing.B) {
	for _, side := range []uint32{224, 388, 708} {
		b.Run(fmt.Sprint(2*side*side, " triangles"), func(b *testing.B) {
			path := writeIn(b, b.TempDir(), "level.glb", canopyGLB(b, side))
			b.SetBytes(testkit.Must(os.Stat(path)).Size())
			b.ReportAllocs()
			for b.Loop() {
				b.StopTimer()
				p := create(b, twoPlaces)
				runtime.GC()
				b.StartTimer()
				importScene(b, p, path, "", SceneOptions{})
			}
		})
	}
}
