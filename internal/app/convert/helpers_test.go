package convert_test

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/squall/squall/internal/app/convert"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
)

// need returns an installed tool's program. glTF Transform may also be the checkout's own.
func need(t *testing.T, tool string) string {
	t.Helper()
	program, err := convert.Tools{}.Find(tool)
	if err != nil {
		program, err = convert.Tools{GLTFTransform: "../../../node_modules/.bin"}.Find(tool)
	}
	testkit.Need(t, err)
	return program
}

func run(t *testing.T, program string, args ...string) {
	t.Helper()
	if output, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	testkit.OK(t, os.MkdirAll(filepath.Dir(path), 0o777))
	testkit.OK(t, os.WriteFile(path, []byte(text), 0o777))
	return path
}

// readLevel reads a level as an import does, converting it if need be.
func readLevel(t *testing.T, path string, tools convert.Tools, options gltf.Options) (gltf.Result, project.SceneOrigin, error) {
	data := testkit.Must(os.ReadFile(path))
	return project.ReadLevel(t.Context(), path, data, project.ImportOptions{Convert: true, Tools: tools}, options)
}

// A spot is a point on the ground, and the height of the highest surface over it.
type spot struct {
	name         string
	x, z, height float64
}

func wantHeights(t *testing.T, level *scene.Scene, spots ...spot) {
	t.Helper()
	shelter := level.Shelter()
	for _, s := range spots {
		if got := shelter.Height(s.x, s.z); math.Abs(got-s.height) > 0.02 {
			t.Errorf("%s: the height at %v, %v is %v, want %v", s.name, s.x, s.z, got, s.height)
		}
	}
}

// redTextures counts the meshes that have the tests' texture.
func redTextures(level *scene.Scene) (count int) {
	for _, mesh := range level.Meshes {
		if texture := mesh.Material.Texture; texture != nil {
			if r, g, _, _ := texture.Image.At(0, 0).RGBA(); r == 0xffff && g == 0 {
				count++
			}
		}
	}
	return count
}

func stampedFiles(origin project.SceneOrigin) (paths []string) {
	for _, file := range origin.Files {
		paths = append(paths, file.Path)
	}
	return paths
}
