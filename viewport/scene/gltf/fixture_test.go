package gltf_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
)

type vec = mgl32.Vec3

func packed(values ...any) (data []byte) {
	for _, v := range values {
		data = testkit.Must(binary.Append(data, binary.LittleEndian, v))
	}
	return data
}

func embedded(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

// squareData is a unit square facing +Z, in the order of a strip: its positions
// (0–48), a normal for each (48–96), coordinates (96–128) and indices (128–140).
var squareData = packed(
	[]vec{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}, []vec{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
	[]float32{0, 0, 1, 0, 0, 1, 1, 1}, []uint16{0, 1, 2, 2, 1, 3})

const squareAccessors = `
	{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
	{"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4.0, "type": "VEC3"},
	{"bufferView": 0, "byteOffset": 96, "componentType": 5126, "count": 4, "type": "VEC2"},
	{"bufferView": 0, "byteOffset": 128, "componentType": 5123, "count": 6, "type": "SCALAR"}`

// square returns a .gltf file of one square, with the given top-level keys in place of its own.
func square(keys ...string) []byte {
	var doc map[string]json.RawMessage
	for _, text := range append([]string{`"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "materials": [{}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3, "material": 0}]}],
		"accessors": [` + squareAccessors + `], "bufferViews": [{"buffer": 0, "byteLength": 140}]`, bufferAt(embedded(squareData))}, keys...) {
		if err := json.Unmarshal([]byte("{"+text+"}"), &doc); err != nil {
			panic(fmt.Sprint(err, text))
		}
	}
	maps.DeleteFunc(doc, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
	return testkit.Must(json.Marshal(doc))
}

func quoted(text string) []byte { return testkit.Must(json.Marshal(text)) }

func bufferAt(uri string) string { return fmt.Sprintf(`"buffers": [{"uri": %s}]`, quoted(uri)) }

func primitive(keys string) string { return `"meshes": [{"primitives": [{` + keys + `}]}]` }

// withData adds accessors from 4 on, over more data in buffer view 1.
func withData(data []byte, stride int, accessors string) string {
	return fmt.Sprintf(`%s, "bufferViews": [{"buffer": 0, "byteLength": 140}, {"buffer": 0, "byteOffset": 140, "byteLength": %d, "byteStride": %d}], "accessors": [%s, %s]`,
		bufferAt(embedded(packed(squareData, data))), len(data), stride, squareAccessors, accessors)
}

func texturedWith(uri string) string {
	return fmt.Sprintf(`"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}], "images": [{"uri": %s}]`, quoted(uri))
}

func solidPNG(width, height int, c color.Color) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{c})); err != nil {
		panic(err)
	}
	return file.Bytes()
}

var orange = color.NRGBA{255, 128, 0, 255}

func read(t testing.TB, data []byte) gltf.Result {
	t.Helper()
	result, err := gltf.Read(t.Context(), "level.gltf", data, gltf.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func wantSame(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-5, 1e-5), cmpopts.IgnoreUnexported(scene.Scene{})); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
