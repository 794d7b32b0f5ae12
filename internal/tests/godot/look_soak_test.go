//go:build soak

package godot_test

import (
	"testing"

	"github.com/squall/squall/internal/tests/godot"
)

func TestSoakTheSkyAndStormsInCompatibility(t *testing.T) {
	checkLook(t, godot.Compatibility, "sky.gd")
}

func TestSoakSurfacesSkyAndStormsInTheOtherRenderers(t *testing.T) {
	for _, renderer := range []godot.Renderer{godot.Mobile, godot.ForwardPlus} {
		for _, script := range []string{"surfaces.gd", "puddles.gd", "indoors.gd", "sky.gd"} {
			t.Run(string(renderer)+"/"+script, func(t *testing.T) { checkLook(t, renderer, script) })
		}
	}
}
