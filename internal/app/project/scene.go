package project

import (
	"context"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
	"github.com/squall/squall/weather"
)

// Scene returns the geometry that a place's scene stands for: the sample village or a file,
// with its roles, its scale and its floor. A large file takes a while, so call it off the UI thread.
// Asking again for the scene that was asked for last gives the same pointer at once.
func (a Assets) Scene(ctx context.Context, settings weather.Scene) (*scene.Scene, error) {
	select {
	case lastSceneLock <- struct{}{}:
		defer func() { <-lastSceneLock }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	hash := a.Hash(settings.File)
	if !lastScene.holds(settings.File, hash) {
		unscaled, err := a.openScene(ctx, settings.File, gltf.Options{KeepInstances: true})
		if err != nil {
			return nil, err
		}
		lastScene = sceneCache{hash: hash, unscaled: unscaled}
	}
	return lastScene.place(settings), nil
}

// storedAsItIs reads a scene that will be checked, baked or stored, but not drawn.
var storedAsItIs = gltf.Options{KeepInstances: true, SkipPixels: true}

func (a Assets) openScene(ctx context.Context, file string, options gltf.Options) (*scene.Scene, error) {
	read := func(name string) ([]byte, error) { return a.readContext(ctx, name) }
	result, err := gltf.Open(ctx, file, read, options)
	return result.Scene, err
}

// geometry returns a place's scene with its roles and its scale, but no floor. It cannot be drawn.
func (a Assets) geometry(ctx context.Context, settings weather.Scene) (*scene.Scene, error) {
	level, err := a.openScene(ctx, settings.File, storedAsItIs)
	if err != nil {
		return nil, err
	}
	return level.WithRoles(settings.Parts).Scaled(float32(settings.Scale)), nil
}

var (
	// lastScene is keyed by content, so projects can share it.
	lastScene sceneCache
	// lastSceneLock is a channel, so that waiting for it can be cancelled.
	lastSceneLock = make(chan struct{}, 1)
)

// A sceneCache holds one scene. It keeps the unscaled geometry too, which makes a change of scale or role quick.
type sceneCache struct {
	hash     string
	unscaled *scene.Scene
	settings weather.Scene
	placed   *scene.Scene
}

func (c *sceneCache) holds(file, hash string) bool {
	if file != "" && hash == "" {
		return false // Outside a project a file has no hash, so it is read every time.
	}
	return c.unscaled != nil && c.hash == hash && c.settings.File == file
}

// place returns the scene with its roles, scale and floor.
func (c *sceneCache) place(settings weather.Scene) *scene.Scene {
	if c.placed != nil && c.settings == settings {
		return c.placed
	}
	c.settings = settings
	c.placed = c.unscaled.WithRoles(settings.Parts).Scaled(float32(settings.Scale))
	if settings.Floor {
		c.placed = c.placed.WithFloor()
	}
	return c.placed
}

// Sheltered returns a world that knows the shelter of a place's scene, as [weather.Sampler.Openness] needs.
func (a Assets) Sheltered(ctx context.Context, world *weather.World, placeID string) (*weather.World, error) {
	sampler, err := world.Sampler(placeID)
	if err != nil {
		return nil, err
	}
	place := sampler.Place()
	if !place.Shelter.Enabled {
		return world, nil
	}
	// With no floor, the map is the one that a package would have.
	geometry, err := a.geometry(ctx, place.Scene)
	if err != nil {
		return nil, err
	}
	shelter, err := geometry.ShelterContext(ctx)
	if err != nil {
		return nil, err
	}
	return world.With(weather.WithShelter(place.Scene, shelter))
}
