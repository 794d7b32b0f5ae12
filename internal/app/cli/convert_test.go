package cli

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather/pack"
)

func TestAConverterIsOfferedAndItsFailureChangesNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the tool that hangs is a shell script")
	}
	inFolder(t)
	save(t, "hut.obj", "v 0 0 0\n")
	before := load(t, "h.squall")
	blender := testkit.Must(filepath.Abs("blender"))
	t.Setenv("SQUALL_BLENDER", blender)
	refuse(t, exitFailure, "install Blender", "import", "h.squall", "hut.obj")

	testkit.OK(t, os.WriteFile(blender, []byte("#!/bin/sh\nsleep 60\n"), 0o777))
	refuse(t, exitFailure, "give --convert", "import", "h.squall", "hut.obj")
	refuse(t, exitFailure, "give --convert", "inspect", "hut.obj")
	refuse(t, exitUsage, "--time-limit", "import", "h.squall", "hut.obj", "--convert", "--time-limit=-1s")
	refuse(t, exitFailure, "hut.obj: Blender was stopped at the time limit", "import", "h.squall", "hut.obj", "--convert", "--time-limit=50ms")
	testkit.Equal(t, load(t, "h.squall") == before, true)
}

func TestAPackageWithoutItsLevelsStillShelters(t *testing.T) {
	withAwning(t)
	succeed(t, "import", "h.squall", "art/awning.gltf", "--allow-outside", "--scale=4")
	succeed(t, "publish", "h.squall", "-o", "out", quickly())
	succeed(t, "publish", "h.squall", "-o", "out", quickly()+",levels")
	manifest := testkit.Must(pack.Open("out")).Manifest()
	testkit.Equal(t, manifest.Omitted, []string{"scenes/awning.glb"})
	testkit.Equal(t, strings.Join(testkit.Must(filepath.Glob("out/scenes/*")), " "), filepath.FromSlash("out/scenes/awning.glb@4.shelter"))
	wantOpenness(t, "out", "3,3,3", 0)
	wantOpenness(t, "out", "12,0,12", 1)
	succeed(t, "check", "out")
	refuse(t, exitFailure, "scenes/awning.glb was left out", "publish", "out", "-o", "again", quickly())

	// Its world still fits the project that has the level.
	succeed(t, "import", "h.squall", "out")
	wantOpenness(t, "h.squall", "3,3,3", 0)
}
