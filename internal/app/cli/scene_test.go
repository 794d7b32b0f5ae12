package cli

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather/pack"
)

// awning is one flat triangle at a height of 1, over the corner between +X and +Z. Its buffer
// is in the folder above it.
const (
	awning = `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 9}], "buffers": [{"uri": "../awning.bin"}]}`
	awningCorners = "\x00\x01\x00" + "\x00\x01\x02" + "\x02\x01\x00"
)

func withAwning(t *testing.T) {
	inFolder(t)
	testkit.OK(t, os.Mkdir("art", 0o777))
	save(t, "art/awning.gltf", awning)
	save(t, "awning.bin", awningCorners)
}

func wantOpenness(t *testing.T, source, point string, want float64) {
	t.Helper()
	if got := samples(t, source, "--at=0", "--point="+point)[0].Openness; !got.Valid || got.Value != want {
		t.Errorf("in %s the openness at %s is %+v, want %v", source, point, got, want)
	}
}

func TestInspectAScene(t *testing.T) {
	withAwning(t)
	refuse(t, exitFailure, "give --allow-outside", "inspect", "art/awning.gltf")
	refuse(t, exitFailure, `no scene "attic"`, "inspect", "art/awning.gltf", "--scene=attic")
	testkit.WantText(t, succeed(t, "inspect", "art/awning.gltf", "--allow-outside"), `{"triangles":1,"min":[0,1,0],"max":[2,1,2]}`)
}

func TestAnImportedSceneSheltersInEverySource(t *testing.T) {
	withAwning(t)
	refuse(t, exitFailure, "give --allow-outside", "import", "h.squall", "art/awning.gltf")
	refuse(t, exitUsage, "--scale", "import", "h.squall", "art/awning.gltf", "--scale=0")
	testkit.WantText(t, succeed(t, "import", "h.squall", "art/awning.gltf", "--allow-outside", "--scale=4"), "8 × 8 m")
	testkit.OK(t, os.Remove("awning.bin"))
	succeed(t, "export", "h.squall", "-o", "out/world.json")
	succeed(t, "publish", "h.squall", "-o", "h.zip", quickly())
	for _, source := range []string{"h.squall", "out/world.json", "h.zip"} {
		wantOpenness(t, source, "3,3,3", 0)
		wantOpenness(t, source, "3,4.1,3", 1)
		wantOpenness(t, source, "12,0,12", 1)
	}
}

func TestAPackageHoldsOneGLBForEachScene(t *testing.T) {
	withAwning(t)
	save(t, "loose.json", `{"format": 1, "places": [{"id": "village"}, {"id": "a", "scene": "art/awning.gltf"},
		{"id": "b", "scene": {"file": "art/awning.gltf", "floor": false}}, {"id": "c", "scene": {"file": "art/awning.gltf", "scale": 0.5}},
		{"id": "d", "scene": {"file": "art/awning.gltf", "scale": 9}, "shelter": {"enabled": false}}]}`)
	succeed(t, "publish", "loose.json", "-o", "out", "--without=tiles,sounds,player") // which wants a map for every place
	published, err := pack.Open("out")
	testkit.OK(t, err)
	var files []string
	for _, file := range published.Manifest().Files {
		if strings.Contains(file.Path, ".gl") {
			files = append(files, file.Path)
		}
	}
	want := []string{"art/awning.gltf.glb", "art/awning.gltf.glb@0.5.shelter", "art/awning.gltf.glb@1.shelter", "sample-village.glb", "sample-village.glb@1.shelter"}
	if !slices.Equal(files, want) {
		t.Errorf("the package has %q", files)
	}
	testkit.WantText(t, succeed(t, "inspect", "out/art/awning.gltf.glb"), `"triangles":1,`)
	wantOpenness(t, "out", "-6.5,1.2,-4.3", 0) // on the inn's porch
}
