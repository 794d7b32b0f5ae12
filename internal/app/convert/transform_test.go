package convert_test

import (
	"errors"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/app/convert"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
)

// redRoof returns a GLB of one red triangle at a height of 2.
func redRoof() string {
	red := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	red.SetNRGBA(0, 0, color.NRGBA{R: 255, A: 255})
	up := mgl32.Vec3{0, 1, 0}
	roof := scene.Mesh{
		Material:  scene.Material{BaseColor: mgl32.Vec4{1, 1, 1, 1}, Texture: &scene.Texture{Image: red}},
		Positions: []mgl32.Vec3{{0, 2, 0}, {0, 2, 4}, {4, 2, 0}},
		Normals:   []mgl32.Vec3{up, up, up},
		UVs:       []mgl32.Vec2{{0, 0}, {0, 1}, {1, 0}},
		Indices:   []uint32{0, 1, 2},
	}
	return string(testkit.Must(gltf.Encode(scene.New([]scene.Mesh{roof}, nil))))
}

func TestDraco(t *testing.T) {
	t.Parallel()
	tools := convert.Tools{GLTFTransform: need(t, convert.GLTFTransform)}
	folder := filepath.Join(t.TempDir(), "100% Jürgen's & more")
	plain := write(t, filepath.Join(folder, "plain.glb"), redRoof())
	whole, loose := filepath.Join(folder, "whole.glb"), filepath.Join(folder, "loose.gltf")
	run(t, tools.GLTFTransform, "draco", plain, whole)
	run(t, tools.GLTFTransform, "draco", plain, loose)
	for path, files := range map[string]int{whole: 1, loose: 3} {
		read, origin, err := readLevel(t, path, tools, gltf.Options{})
		testkit.OK(t, err)
		wantHeights(t, read.Scene, spot{path, 1, 1, 2})
		testkit.Equal(t, redTextures(read.Scene), 1)
		testkit.Equal(t, origin.Converted, true)
		testkit.Equal(t, len(origin.Files), files)
	}

	// The tool keeps to the reader's rules about files.
	text := string(testkit.Must(os.ReadFile(loose)))
	inner := write(t, filepath.Join(folder, "inner", "level.gltf"), strings.ReplaceAll(text, `"uri": "`, `"uri": "..\\`))
	_, _, err := readLevel(t, inner, tools, gltf.Options{})
	testkit.Equal(t, errors.Is(err, gltf.ErrOutside), true)
	testkit.OK(t, os.Remove(testkit.Must(filepath.Glob(filepath.Join(folder, "*.png")))[0]))
	read, _, err := readLevel(t, inner, tools, gltf.Options{AllowOutside: true})
	testkit.OK(t, err)
	testkit.WantText(t, read.Warnings[0], ".png", "there is no such file")
	testkit.Equal(t, read.Scene.Triangles(), 1)
}
