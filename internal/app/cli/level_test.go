package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/tests/levels"
	"github.com/squall/squall/internal/tests/testkit"
)

// hangar is a floor of 40 m under a roof, with a collider and a camera.
func hangar() string {
	var f levels.File
	steel := f.Material("Steel", 0.5, 0.5, 0.5)
	f.Place("Floor", levels.Ground(40, 0), steel)
	f.Place("Roof", levels.Ground(40, 9), steel)
	f.Place("UCX_Floor", levels.Box(mgl32.Vec3{-90, -1, -90}, mgl32.Vec3{90, 20, 90}), steel)
	f.Add("nodes", levels.Object{"name": "Door", "camera": f.Add("cameras", levels.Object{})})
	f.Add("animations", levels.Object{})
	return string(f.GLB())
}

const twoHangars = `{"format": 2, "places": [
	{"id": "open", "scene": {"file": "hangar.glb", "parts": [{"name": "roof", "role": "hidden"}]}},
	{"id": "shut", "scene": "hangar.glb"}]}`

func TestImportSaysWhatItDecided(t *testing.T) {
	inFolder(t)
	save(t, "hangar.glb", hangar())
	testkit.WantText(t, squall(t, "import", "h.squall", "hangar.glb"), "4 triangles, 40 × 40 units and 9 high",
		`Hidden as colliders: "UCX_Floor".`, `Views: "Door".`, "Left out: animations.", `100% of the level is under cover, most of it beneath "Roof"`)

	save(t, "two.json", twoHangars)
	checked := squall(t, "check", "two.json")
	testkit.WantText(t, checked, "places[1].scene: 100% of the level is under cover", "1 warning")
}

func TestEachPlaceHasItsOwnRolesInEverySource(t *testing.T) {
	inFolder(t)
	save(t, "hangar.glb", hangar())
	save(t, "two.json", twoHangars)
	succeed(t, "import", "h.squall", "two.json")
	succeed(t, "publish", "h.squall", "-o", "h.zip", "--without=sounds,tiles,player,runtime,vectors")
	for _, source := range []string{"two.json", "h.squall", "h.zip"} {
		for place, want := range map[string]float64{"open": 1, "shut": 0} {
			testkit.Equal(t, samples(t, source, "--at=0", "--point=0,1,0", "--place="+place)[0].Openness.Value, want)
		}
	}

	// A choice outlives a new version of the file, and a broken version changes nothing.
	save(t, "hangar.glb", strings.Replace(hangar(), "Steel", "Brass", 1))
	testkit.WantText(t, squall(t, "import", "h.squall", "hangar.glb", "--place=open"), "Imported")
	save(t, "hangar.glb", hangar()[:900])
	refuse(t, exitFailure, "cut short", "import", "h.squall", "hangar.glb", "--place=open")
	testkit.OK(t, os.Remove("hangar.glb"))
	wantOpenness(t, "h.squall", "0,1,0", 1)
}
