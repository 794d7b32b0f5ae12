package gpu

import (
	"errors"
	"io/fs"
	"path"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/internal/tests/gltest"
)

func attachContext(t testing.TB) {
	runtime.LockOSThread()
	ctx := gltest.Context(t)
	t.Cleanup(ctx.Destroy)
	if err := ctx.Attach(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(ctx.Detach)
	if err := gl.InitWithProcAddrFunc(ctx.ProcAddress); err != nil {
		t.Fatal(err)
	}
}

// The web player compiles the same files, so each must pass as GLSL ES 3.00 too.
func TestShadersCompileForDesktopAndWeb(t *testing.T) {
	attachContext(t)
	const es = "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
	variants := [][]string{
		{"QUALITY 0", "LAMPS 0", "SAMPLES 1", "BOXES 0"},
		{"QUALITY 1", "LAMPS 2", "SAMPLES 1", "BOXES 0", "RAIN", "IMAGES", "INSTANCED", "WATER"},
		{"QUALITY 2", "LAMPS 0", "SAMPLES 1", "BOXES 0", "SPLASH", "STAND_IN"},
		{"QUALITY 2", "LAMPS 0", "SAMPLES 1", "BOXES 0", "DRIP", "FACINGS", "WET", "SNOW", "BASINS", "RUNNELS", "SHALLOWS", "LARGE_LEVEL", "STREAMERS"},
		{"QUALITY 2", "LAMPS 0", "SAMPLES 1", "BOXES 0", "INSTANCED", "VIEWS", "BLEND"},
		{"QUALITY 3", "LAMPS 4", "SAMPLES 2", "BOXES 4", "FOOTPRINTS 2", "SHADOW", "WET", "SNOW", "REFLECTIONS", "SPOTS", "SSAO", "NIGHT", "BEAMS", "GLOW",
			"MASK", "BASE_MAP uv", "EMISSIVE", "EMISSIVE_MAP uv", "FINISH_MAP uv", "NORMAL_MAP uv", "CAVITY_MAP secondUV", "SECOND_UV", "DETAIL", "FOLIAGE", "THIN", "SWAY",
			"LAMP_SHADOWS 2", "LAMP_ROWS 8", "LAMP_FACE_SIDE 512", "LAMP_FACE_SPREAD 1.03", "LAMP_NEAR 0.3"},
	}
	stages := map[string]uint32{".vert": gl.VERTEX_SHADER, ".frag": gl.FRAGMENT_SHADER}
	files, err := fs.ReadDir(assets.Shaders(), ".")
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d shaders: %v", len(files), err)
	}
	for _, file := range files {
		stage, ok := stages[path.Ext(file.Name())]
		if !ok {
			continue
		}
		for _, version := range []string{desktop, es} {
			for _, defines := range variants {
				text, err := source(assets.Shaders(), version, file.Name(), defines)
				if err := errors.Join(err, attach(gl.CreateProgram(), stage, text)); err != nil {
					t.Errorf("%s as %.15s with %s: %v", file.Name(), version, defines[0], err)
				}
			}
		}
	}
}

func TestIncludesAreExpandedOnce(t *testing.T) {
	files := fstest.MapFS{
		"main": {Data: []byte("#include \"a\"\n#include \"b\"\r\nmain\n")},
		"a":    {Data: []byte("#include \"b\"\na\n")},
		"b":    {Data: []byte("#include \"a\"\nb\n")},
	}
	var out strings.Builder
	if err := expand(&out, files, "main", map[string]bool{}); err != nil || out.String() != "b\na\nmain\n" {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestABrokenShaderIsReportedByName(t *testing.T) {
	attachContext(t)
	d := NewDevice(fstest.MapFS{"screen.vert": {Data: []byte("void main() {}")}, "bad.frag": {Data: []byte("nonsense")}})
	d.Use("screen.vert", "bad.frag")
	if err := d.Err(); err == nil || !strings.Contains(err.Error(), "bad.frag") {
		t.Errorf("got %v", err)
	}
}
