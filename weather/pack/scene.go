package pack

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/shelter"
)

// SceneFile returns the path in a package of a scene's GLB, which is not yet scaled.
func SceneFile(scene weather.Scene) string {
	switch {
	case scene.File == "":
		return "sample-village.glb"
	case strings.HasSuffix(strings.ToLower(scene.File), ".glb"):
		return scene.File
	}
	return scene.File + ".glb"
}

// ShelterFile returns the path in a package of the shelter map of a scene at
// its scale, such as "scenes/forge.glb@2.5.shelter".
func ShelterFile(scene weather.Scene) string {
	return SceneFile(scene) + "@" + strconv.FormatFloat(scene.Scale, 'f', -1, 64) + ".shelter"
}

// shelterMaps reads each shelter map that the package has for its world.
func (p *Package) shelterMaps(fsys fs.FS) (maps []weather.Option, err error) {
	seen := map[string]bool{}
	for _, place := range p.world.Document().Places {
		path := ShelterFile(place.Scene)
		if _, listed := p.manifest.file(path); !listed || seen[path] {
			continue
		}
		seen[path] = true
		data, err := p.read(fsys, path)
		if err != nil {
			return nil, err
		}
		baked, err := shelter.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		maps = append(maps, weather.WithShelter(place.Scene, baked))
	}
	return maps, nil
}
