package project

import (
	"sync"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
	"github.com/squall/squall/weather"
)

// Scene returns the geometry that a place's scene stands for: the sample village or a file,
// scaled and given its floor. A large file takes a while, so call it off the UI thread.
// Asking again for the scene that was asked for last gives the same pointer at once.
func (a Assets) Scene(s weather.Scene) (*scene.Scene, error) {
	last, hash := &lastScene, a.Hash(s.File)
	last.Lock()
	defer last.Unlock()
	// Outside a project a file has no hash, so it is read every time.
	if unknown := s.File != "" && hash == ""; unknown || last.plain == nil || last.hash != hash || last.settings.File != s.File {
		plain, err := gltf.Load(s.File, 1, a.Read)
		if err != nil {
			return nil, err
		}
		last.hash, last.plain, last.placed = hash, plain, nil
	}
	if last.placed == nil || last.settings != s {
		last.settings, last.placed = s, last.plain.Scaled(float32(s.Scale))
		if s.Floor {
			last.placed = last.placed.WithFloor()
		}
	}
	return last.placed, nil
}

// lastScene is keyed by content, so projects can share it. Keeping the plain scene makes dragging the scale quick.
var lastScene struct {
	sync.Mutex
	hash          string
	settings      weather.Scene
	plain, placed *scene.Scene
}

// Sheltered returns a world that knows the shelter of a place's scene, as [weather.Sampler.Openness] needs.
func (a Assets) Sheltered(world *weather.World, placeID string) (*weather.World, error) {
	sampler, err := world.Sampler(placeID)
	if err != nil {
		return nil, err
	}
	place := sampler.Place()
	if !place.Shelter.Enabled {
		return world, nil
	}
	// With no floor, the map is the one that a package would have.
	geometry, err := gltf.Load(place.Scene.File, place.Scene.Scale, a.Read)
	if err != nil {
		return nil, err
	}
	return world.With(weather.WithShelter(place.Scene, geometry.Shelter()))
}
