package godot_test

import (
	"testing"

	"github.com/squall/squall/internal/tests/godot"
	"github.com/squall/squall/internal/tests/testkit"
)

func TestWeatherSettlesOnSurfacesInCompatibility(t *testing.T) {
	checkLook(t, godot.Compatibility, "surfaces.gd")
}

func TestPuddlesMakeNoHarshPatternInCompatibility(t *testing.T) {
	checkLook(t, godot.Compatibility, "puddles.gd")
}

func TestCloudLetsNoSunIndoorsInCompatibility(t *testing.T) {
	checkLook(t, godot.Compatibility, "indoors.gd")
}

// checkLook runs a script of testdata/look, which judges its own pictures.
func checkLook(t *testing.T, renderer godot.Renderer, script string) {
	project := nodeProject(t)
	project.Copy("testdata/look")
	testkit.WantText(t, project.Run(renderer, script), "finished")
}
