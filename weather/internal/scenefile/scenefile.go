// Package scenefile names a scene's files in a package, and loads its shelter maps.
// It serves both a package on disk and one that a room hands out.
package scenefile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/shelter"
)

// GLB returns the path of a scene's geometry.
func GLB(scene weather.Scene) string {
	switch {
	case scene.File == "":
		return "sample-village.glb"
	case strings.HasSuffix(strings.ToLower(scene.File), ".glb"):
		return scene.File
	}
	return scene.File + ".glb"
}

// Shelter returns the path of the shelter map of a scene at its scale.
func Shelter(scene weather.Scene) string {
	return GLB(scene) + "@" + strconv.FormatFloat(scene.Scale, 'f', -1, 64) + ".shelter"
}

// LoadShelters returns the options that give places their shelter maps. It skips
// a map that the package does not list, and reads one that places share only once.
func LoadShelters(places []weather.Place, listed func(path string) bool, read func(path string) ([]byte, error)) ([]weather.Option, error) {
	var options []weather.Option
	loaded := map[string]bool{}
	for _, place := range places {
		path := Shelter(place.Scene)
		if loaded[path] || !listed(path) {
			continue
		}
		loaded[path] = true
		data, err := read(path)
		if err != nil {
			return nil, err
		}
		baked, err := shelter.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		options = append(options, weather.WithShelter(place.Scene, baked))
	}
	return options, nil
}
