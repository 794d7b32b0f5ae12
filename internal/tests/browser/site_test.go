//go:build cgo

package browser_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/app/cli"
	"github.com/squall/squall/internal/tests/browser"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
)

func squall(t *testing.T, args ...string) {
	t.Helper()
	var output strings.Builder
	if cli.Run(t.Context(), args, cli.Env{Stdout: &output, Stderr: &output, Now: time.Now}) != 0 {
		t.Fatalf("squall %q: %s", args, output.String())
	}
}

// publish writes the package of testdata/world.json, with the files that it names, and returns its folder.
func publish(t *testing.T, without string) string {
	t.Helper()
	source, folder := t.TempDir(), filepath.Join(t.TempDir(), "weather")
	var badge bytes.Buffer
	if err := png.Encode(&badge, chequers(16)); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{
		"world.json": testkit.Must(os.ReadFile("testdata/world.json")), "shed.glb": testkit.Must(gltf.Encode(shed())), "badge.png": badge.Bytes(),
	} {
		if err := os.WriteFile(filepath.Join(source, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	squall(t, "publish", filepath.Join(source, "world.json"), "-o", folder, "--without", without)
	return folder
}

// serve is a static host with a folder under each path.
func serve(t *testing.T, folders map[string]string) string {
	routes := http.NewServeMux()
	for path, folder := range folders {
		routes.Handle(path, http.StripPrefix(path, http.FileServer(http.Dir(folder))))
	}
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL
}

// chequers differs in each direction, and has a hole.
func chequers(side int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	quarters := []color.NRGBA{{230, 40, 30, 255}, {240, 220, 60, 255}, {30, 90, 220, 255}, {}}
	for i := range side * side {
		x, y := i%side, i/side
		picture.SetNRGBA(x, y, quarters[2*x/side+2*y/side*2])
	}
	return picture
}

// shed has every kind of material, and a spot.
func shed() *scene.Scene {
	panel := func(m scene.Material, corner, across, up mgl32.Vec3) scene.Mesh {
		normal := across.Cross(up).Normalize()
		return scene.Mesh{
			Material: m, Indices: []uint32{0, 1, 2, 0, 2, 3}, UVs: []mgl32.Vec2{{0, 2}, {2, 2}, {2, 0}, {0, 0}},
			Positions: []mgl32.Vec3{corner, corner.Add(across), corner.Add(across).Add(up), corner.Add(up)},
			Normals:   []mgl32.Vec3{normal, normal, normal, normal},
		}
	}
	white, east, up := mgl32.Vec4{1, 1, 1, 1}, mgl32.Vec3{2, 0, 0}, mgl32.Vec3{0, 2, 0}
	tiles, mirrored := &scene.Texture{Image: chequers(8), Nearest: true}, &scene.Texture{Image: chequers(16), WrapU: scene.Mirror, WrapV: scene.Clamp}
	return scene.New([]scene.Mesh{
		panel(scene.Material{BaseColor: white, Texture: tiles, Roughness: 0.6, AlphaMode: scene.Mask, AlphaCutoff: 0.5}, mgl32.Vec3{-3, 0, -1}, east, up),
		panel(scene.Material{BaseColor: white, Roughness: 0.3, Metallic: 1, Emissive: mgl32.Vec3{2, 2, 2}, EmissiveTexture: mirrored}, mgl32.Vec3{-1, 0, -1}, east, up),
		panel(scene.Material{BaseColor: mgl32.Vec4{0.1, 0.9, 0.4, 0.5}, Roughness: 0.1, AlphaMode: scene.Blend}, mgl32.Vec3{0.5, 0, 1}, east, up),
		panel(scene.Material{BaseColor: mgl32.Vec4{0.5, 0.3, 0.2, 1}, Roughness: 0.7, DoubleSided: true}, mgl32.Vec3{-3, 2, -1}, mgl32.Vec3{4, 0, 0}, mgl32.Vec3{0, 0, 2}),
	}, []scene.Light{{
		Kind: scene.SpotLight, Position: mgl32.Vec3{-3, 1.8, 1}, Direction: mgl32.Vec3{1, -2, 1}.Normalize(),
		Color: mgl32.Vec3{1, 0.2, 0.8}, Intensity: 30, Range: 8, InnerCone: 0.3, OuterCone: 0.5,
	}})
}

// A difference is in levels of 255, taking each pixel's worst channel.
type difference struct {
	mean float64
	// far is the share of pixels that are more than 16 levels apart.
	far float64
}

func (d difference) String() string {
	return fmt.Sprintf("%.2f levels on average, with %.2f%% of pixels far apart", d.mean, 100*d.far)
}

func compare(a, b image.Image, within image.Rectangle) (d difference) {
	pixels := float64(within.Dx() * within.Dy())
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			p, q := color.RGBAModel.Convert(a.At(x, y)).(color.RGBA), color.RGBAModel.Convert(b.At(x, y)).(color.RGBA)
			apart := max(math.Abs(float64(p.R)-float64(q.R)), math.Abs(float64(p.G)-float64(q.G)), math.Abs(float64(p.B)-float64(q.B)))
			d.mean += apart / pixels
			if apart > 16 {
				d.far += 1 / pixels
			}
		}
	}
	return d
}

// keep saves a picture among the test's artifacts, which go test -artifacts leaves behind.
func keep(t *testing.T, name string, picture image.Image) image.Image {
	var encoded bytes.Buffer
	if err := errors.Join(png.Encode(&encoded, picture), os.WriteFile(filepath.Join(t.ArtifactDir(), name+".png"), encoded.Bytes(), 0o600)); err != nil {
		t.Error(err)
	}
	return picture
}

// wantTrue fails unless each JavaScript expression is true.
func wantTrue(t *testing.T, page *browser.Page, expressions ...string) {
	t.Helper()
	for _, expression := range expressions {
		if !browser.Eval[bool](page, expression) {
			t.Errorf("false: %s", expression)
		}
	}
}

func wantQuietConsole(t *testing.T, page *browser.Page) {
	t.Helper()
	for _, complaint := range page.Complaints() {
		t.Errorf("the console has: %.2000s", complaint)
	}
}
