package weather

import (
	"maps"
	"sync"

	"github.com/squall/squall/weather/shelter"
)

// slantFallSpeed is the speed, in m/s, of the rain whose slant openness allows for.
const slantFallSpeed = 7

// WithShelter supplies the map that was baked from a scene, for every place that shows that
// scene at that scale with those parts.
// A published package loads with its own. The map must not change afterwards.
func WithShelter(scene Scene, baked *shelter.Map) Option {
	return WithLazyShelter(scene, func() (*shelter.Map, error) { return baked, nil })
}

// WithLazyShelter is [WithShelter] for a map that is not loaded until a sampler needs it. Worlds that are
// given this option call load once between them, and [World.Sampler] returns its error.
func WithLazyShelter(scene Scene, load func() (*shelter.Map, error)) Option {
	once := sync.OnceValues(load)
	return func(o *options) {
		shelters := map[Scene]func() (*shelter.Map, error){}
		maps.Copy(shelters, o.shelters)
		shelters[scene.shelterKey()] = once
		o.shelters = shelters
	}
}

// shelterOf returns a place's map, or nil if it has none or does not use it.
func (w *World) shelterOf(place *Place) (*shelter.Map, error) {
	load := w.options.shelters[place.Scene.shelterKey()]
	if load == nil || !place.Shelter.Enabled {
		return nil, nil
	}
	return load()
}

// Openness returns 1 for a point in the open and 0 for one under cover. In the lee of
// a wall, where slanting rain thins out, it lies between. It allocates nothing.
//
// A world with no map for the place's scene (see [WithShelter]) has only its shelter boxes for cover.
func (s *Sampler) Openness(t float64, point Vec3) float64 {
	if !s.place.Shelter.Enabled {
		return 1
	}
	wind := s.Wind(t)
	slant := shelter.Slant(wind[0], wind[1], slantFallSpeed)
	return s.shelterMap.Openness(point, slant, s.shelterBoxes)
}

// shelterKey leaves out what makes no difference to a shelter map.
func (s Scene) shelterKey() Scene { return Scene{File: s.File, Scale: s.Scale, Parts: s.Parts} }

func (s *Shelter) overrides() []shelter.Box {
	var boxes []shelter.Box
	for _, b := range s.Boxes {
		boxes = append(boxes, shelter.Box{Position: b.Position, Bounds: b.Bounds, Open: b.Open})
	}
	return boxes
}
