package gltf_test

import (
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
)

func TestPathsAsExportersWriteThem(t *testing.T) {
	for uri, onDisk := range map[string]string{
		"a b.bin": "a b.bin", "a%20b.bin": "a b.bin", "data%2Fa.bin": "data/a.bin", `data\a.bin`: "data/a.bin", "./data/../a.bin": "a.bin",
		"雨.bin": "雨.bin", "%E9%9B%A8.bin": "雨.bin", "caf\u00e9.bin": "cafe\u0301.bin", "Data/A.BIN": "data/a.bin",
		"100%.bin": "100%.bin", "a%20c.bin": "a%20c.bin", "a+b #1.bin": "a+b #1.bin",
	} {
		folder := t.TempDir()
		write(t, filepath.Join(folder, onDisk), squareData)
		result, err := gltf.Read(t.Context(), filepath.Join(folder, "level.gltf"), square(bufferAt(uri)), gltf.Options{})
		if err != nil || result.Scene.Triangles() != 2 {
			t.Errorf("%s: %v", uri, err)
		}
	}
}

func TestFilesOutsideTheFolderNeedTheAuthorsSay(t *testing.T) {
	outer := t.TempDir()
	path := filepath.Join(outer, "level", "level.gltf")
	write(t, path, nil)
	write(t, filepath.Join(outer, "a.bin"), squareData)
	write(t, filepath.Join(outer, "a.png"), solidPNG(1, 1, orange))
	if err := os.Symlink(outer, filepath.Join(outer, "level", "link")); err != nil {
		t.Fatal(err)
	}
	absolute := "/" + strings.TrimPrefix(filepath.ToSlash(outer), "/")
	for _, folder := range []string{"..", "%2E%2E", `x\..\..`, "link", absolute, "file://" + absolute} {
		if _, err := gltf.Read(t.Context(), path, square(bufferAt(folder+"/a.bin")), gltf.Options{}); !errors.Is(err, gltf.ErrOutside) {
			t.Errorf("a buffer in %s gave %v", folder, err)
		}
		result := testkit.Must(gltf.Read(t.Context(), path, square(texturedWith(folder+"/a.png")), gltf.Options{}))
		if result.Scene.Meshes[0].Material.Texture != nil || len(result.Outside) != 1 {
			t.Errorf("a texture in %s was used, or not listed: %v", folder, result.Outside)
		}
		result = testkit.Must(gltf.Read(t.Context(), path, square(bufferAt(folder+"/a.bin"), texturedWith(folder+"/a.png")), gltf.Options{AllowOutside: true}))
		if result.Scene.Meshes[0].Material.Texture == nil {
			t.Errorf("a texture in %s was allowed, but left out: %v", folder, result.Warnings)
		}
	}
}

func TestTheNetworkIsNeverUsed(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was fetched", r.URL) }))
	defer server.Close()
	for _, uri := range []string{server.URL + "/a", strings.TrimPrefix(server.URL, "http:") + "/a"} {
		_, err := gltf.Read(t.Context(), "x", square(bufferAt(uri)), gltf.Options{AllowOutside: true})
		testkit.WantText(t, err, "it is on the network")
		testkit.WantText(t, read(t, square(texturedWith(uri))).Warnings, "it is on the network")
	}
}

func TestABadTextureIsAWarningButAMissingBufferIsNot(t *testing.T) {
	for uri, want := range map[string]string{
		"no%20such.png":                       `images[0] "no such.png" is left out: there is no such file`,
		".":                                   "not an ordinary file",
		embedded([]byte("DDS ")):              "not a PNG, JPEG or WebP image",
		embedded(solidPNG(9, 9, orange)[:60]): "it is damaged",
	} {
		result := read(t, square(texturedWith(uri)))
		testkit.WantText(t, result.Warnings, want)
		if m := result.Scene.Meshes[0]; m.Material.Texture != nil || m.UVs != nil {
			t.Errorf("%s left a texture or its coordinates", uri)
		}
	}
	_, err := gltf.Read(t.Context(), "x", square(bufferAt("gone.bin")), gltf.Options{})
	testkit.WantText(t, err, `buffers[0] "gone.bin": there is no such file: put it beside the scene`)
}

func TestLoad(t *testing.T) {
	assets := fstest.MapFS{
		"scenes/a.gltf": {Data: square(bufferAt("../data/a.bin"))}, "data/a.bin": {Data: squareData},
		"b.gltf": {Data: square(bufferAt("../a.bin"))},
	}
	wantSame(t, "bounds", testkit.Must(gltf.Load("scenes/a.gltf", 2.5, assets.ReadFile)).Bounds, scene.Box{Max: vec{2.5, 2.5, 0}})
	if testkit.Must(gltf.Load("", 1, nil)) != scene.Village() {
		t.Error("a place with no file does not show the village")
	}
	for name, want := range map[string]error{"b.gltf": gltf.ErrOutside, "c.glb": fs.ErrNotExist} {
		if _, err := gltf.Load(name, 1, assets.ReadFile); !errors.Is(err, want) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
