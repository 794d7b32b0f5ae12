// Package scenefile names a scene's files in a package, and loads its shelter maps.
// It serves both a package on disk and one that a room hands out.
package scenefile

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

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

// Maps holds a package's shelter maps by path. Each is read and checked when it is first asked for, and
// decoded when it is first sampled. Until then it costs only its file's size.
type Maps map[string]func() (*shelter.Map, error)

// Options returns the options that give places their maps. It skips a map that the package does not list.
func (m Maps) Options(places []weather.Place, listed func(path string) bool, read func(path string) ([]byte, error)) ([]weather.Option, error) {
	var options []weather.Option
	given := map[weather.Scene]bool{}
	for _, place := range places {
		path := Shelter(place.Scene)
		if given[place.Scene] || !listed(path) {
			continue
		}
		given[place.Scene] = true
		if err := m.add(path, read); err != nil {
			return nil, err
		}
		options = append(options, weather.WithLazyShelter(place.Scene, m[path]))
	}
	return options, nil
}

func (m Maps) add(path string, read func(path string) ([]byte, error)) error {
	if m[path] != nil {
		return nil
	}
	data, err := read(path)
	if err != nil {
		return err
	}
	if err := shelter.Check(data); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	m[path] = sync.OnceValues(func() (*shelter.Map, error) {
		baked, err := shelter.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return baked, nil
	})
	return nil
}
