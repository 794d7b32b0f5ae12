package pack

import (
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/internal/scenefile"
)

// SceneFile returns the path in a package of a scene's GLB, which is not yet scaled.
func SceneFile(scene weather.Scene) string { return scenefile.GLB(scene) }

// ShelterFile returns the path in a package of the shelter map of a scene at
// its scale, such as "scenes/forge.glb@2.5.shelter".
func ShelterFile(scene weather.Scene) string { return scenefile.Shelter(scene) }
