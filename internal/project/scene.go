package project

import (
	"sync"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
	"github.com/squall/squall/weather"
)

// Scene returns the geometry that a place's scene stands for: the sample village or
// a file, scaled. A large file takes a while, so call it off the UI thread. Asking a
// project again for the scene that was asked for last gives the same pointer at once.
func (a Assets) Scene(s weather.Scene) (*scene.Scene, error) {
	hash := a.Hash(s.File)
	if s.File != "" && hash == "" {
		return gltf.Load(s.File, s.Scale, a.Read)
	}
	last := &lastScene
	last.Lock()
	defer last.Unlock()
	if last.unscaled == nil || last.hash != hash {
		unscaled, err := gltf.Load(s.File, 1, a.Read)
		if err != nil {
			return nil, err
		}
		last.hash, last.unscaled, last.scale, last.scaled = hash, unscaled, 1, unscaled
	}
	if last.scale != s.Scale {
		last.scale, last.scaled = s.Scale, last.unscaled.Scaled(float32(s.Scale))
	}
	return last.scaled, nil
}

// lastScene is keyed by content, so projects can share it. Keeping the unscaled scene makes dragging the scale quick.
var lastScene struct {
	sync.Mutex
	hash             string
	scale            float64
	unscaled, scaled *scene.Scene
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
	geometry, err := a.Scene(place.Scene)
	if err != nil {
		return nil, err
	}
	return world.With(weather.WithShelter(place.Scene, geometry.Shelter()))
}
