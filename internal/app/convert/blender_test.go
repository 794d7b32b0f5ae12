package convert_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/app/convert"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene/gltf"
	"github.com/squall/squall/weather"
)

func TestLevelsMadeInBlender(t *testing.T) {
	blender := need(t, convert.Blender)
	folder := filepath.Join(t.TempDir(), "Jürgen's levels")
	run(t, blender, "--background", "--factory-startup", "-noaudio", "--python-exit-code", "1", "--python", "testdata/make_levels.py", "--", folder)
	for name, test := range map[string]func(*testing.T, string){
		"every format gives the same yard":    testEveryFormat,
		"a town comes in as it renders":       testTown,
		"another scene can be chosen":         testChosenScene,
		"a file that is cut short is refused": testCutShort,
		"an OBJ can be imported again":        testImportAgain,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, folder)
		})
	}
}

func testEveryFormat(t *testing.T, folder string) {
	for _, files := range [][]string{
		{"yard.glb"},
		{"yard.blend", "textures/tiles.png"},
		{"yard.fbx", "textures/tiles.png"},
		{"yard.obj", "yard.mtl", "textures/tiles.png"},
	} {
		t.Run(files[0], func(t *testing.T) {
			read, origin, err := readLevel(t, filepath.Join(folder, files[0]), convert.Tools{}, gltf.Options{})
			testkit.OK(t, err)
			testkit.Equal(t, read.Warnings, nil)
			testkit.Equal(t, read.Scene.Triangles(), 4)
			testkit.Equal(t, redTextures(read.Scene), 1)
			wantHeights(t, read.Scene, spot{"the roof", 4, -6, 3}, spot{"the ground", 4, 6, 0})
			testkit.Equal(t, stampedFiles(origin), files)
		})
	}
}

func testTown(t *testing.T, folder string) {
	town := filepath.Join(folder, "town.blend")
	read, _, err := readLevel(t, town, convert.Tools{}, gltf.Options{})
	testkit.OK(t, err)
	wantHeights(t, read.Scene,
		spot{"an object disabled in renders", -8, -8, 0},
		spot{"a collection disabled in renders", -8, -4, 0},
		spot{"an object whose eye is shut", -8, 0, 3},
		spot{"an object disabled in viewports", -8, 4, 3},
		spot{"a collection whose eye is shut", -8, 8, 3},
		spot{"the child of a turned parent", -5, 0, 3},
		spot{"an excluded collection", 0, 0, 0},
		spot{"its first instance", 0, 8, 5},
		spot{"its second instance", 4, 8, 5},
		spot{"an instance from geometry nodes", 9, 1, 4},
		spot{"the mesh that those replace", 8, 2, 0},
		spot{"a filled curve", -3, -7, 2})
	testkit.WantText(t, strings.Join(read.Warnings, "\n"), "left out: Cutter, Draft", `only "Scene" is read`)
	testkit.Equal(t, len(read.Outside), 1)
	testkit.Equal(t, redTextures(read.Scene), 1)
	lamp := read.Scene.Lights[0]
	if lamp.Position.Sub(mgl32.Vec3{1, 6, -2}).Len() > 1e-4 || lamp.Direction.Y() > -0.999 {
		t.Errorf("the lamp is at %v, and points along %v", lamp.Position, lamp.Direction)
	}

	view := read.Scene.Views[0]
	if view.ID != "Gate" || view.Eye != (weather.Vec3{0, 2, 9}) || math.Abs(view.Target[1]-2) > 0.01 || view.Target[2] >= 9 {
		t.Errorf("the camera's view is %+v", view)
	}

	markers := func() []string { return testkit.Must(filepath.Glob(filepath.Join(folder, "marker-*"))) }
	testkit.Equal(t, markers(), nil)
	// Both scripts do work, in a Blender that is told to trust them.
	run(t, need(t, convert.Blender), "--background", "--factory-startup", "-noaudio", "--enable-autoexec", town)
	testkit.Equal(t, len(markers()), 2)
}

func testChosenScene(t *testing.T, folder string) {
	read, _, err := readLevel(t, filepath.Join(folder, "town.blend"), convert.Tools{}, gltf.Options{Scene: "cellar"})
	testkit.OK(t, err)
	testkit.Equal(t, read.Scene.Triangles(), 2)
	testkit.Equal(t, read.Scenes[read.Chosen], "Cellar")
}

func testCutShort(t *testing.T, folder string) {
	for _, name := range []string{"town.blend", "yard.fbx"} {
		whole := testkit.Must(os.ReadFile(filepath.Join(folder, name)))
		cut := write(t, filepath.Join(t.TempDir(), name), string(whole[:len(whole)/2]))
		_, _, err := readLevel(t, cut, convert.Tools{}, gltf.Options{})
		testkit.WantError(t, err, cut, "cannot open it", " again")
	}
}

func testImportAgain(t *testing.T, _ string) {
	const triangle = "v 0 2 0\nv 0 2 4\nv 4 2 0\nf 1 2 3\n"
	p := newProject(t)
	path := write(t, filepath.Join(t.TempDir(), "hut.obj"), triangle)
	imported := testkit.Must(project.ReadImport(t.Context(), path, project.ImportOptions{Convert: true}))
	testkit.OK(t, p.Import(t.Context(), imported, "a"))
	testkit.OK(t, p.Import(t.Context(), imported, "b"))

	write(t, path, triangle+"v 4 2 4\nf 2 4 3\n")
	_, changed := p.SceneChanged(t.Context(), "scenes/hut.glb")
	testkit.Equal(t, changed, true)
	origin, _ := p.SceneOrigin("scenes/hut.glb")
	imported = testkit.Must(project.ReadImport(t.Context(), origin.Path, project.ImportOptions{Convert: origin.Converted}))
	testkit.OK(t, p.Import(t.Context(), imported, "a"))
	other := p.Snapshot().World.Document().Places[1].Scene
	other.Floor = false
	testkit.Equal(t, testkit.Must(p.Snapshot().Assets.Scene(t.Context(), other)).Triangles(), 2)
}

func newProject(t *testing.T) *project.Project {
	document := []byte(`{"format": 1, "places": [{"id": "a"}, {"id": "b"}]}`)
	p := testkit.Must(project.Create(filepath.Join(t.TempDir(), "game.squall"), document))
	t.Cleanup(func() { testkit.OK(t, p.Close()) })
	return p
}
