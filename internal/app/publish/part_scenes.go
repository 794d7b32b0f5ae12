package publish

import (
	"slices"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/pack"
)

func init() {
	register(Part{
		Name: "scenes", Title: "Scenes and shelter", Required: true, position: 20, build: buildScenes, inputs: scenesOf,
		Summary: "Each imported scene as one GLB, and the maps that say where a place is under cover.",
	})
	register(Part{
		Name: "village", Title: "Sample village", position: 30, build: buildVillage, inputs: scenesOf,
		Summary: "The village as a GLB, if a place has no scene of its own. The web player draws it.",
	})
}

func scenesOf(world *weather.World) any {
	var scenes []any
	for _, place := range world.Document().Places {
		scenes = append(scenes, place.Scene, place.Shelter.Enabled)
	}
	return scenes
}

// placesByScene groups the places by their scene's file, and lists those files in the document's order.
func placesByScene(world *weather.World) (files []string, places map[string][]weather.Place) {
	places = map[string][]weather.Place{}
	for _, place := range world.Document().Places {
		file := place.Scene.File
		if places[file] == nil {
			files = append(files, file)
		}
		places[file] = append(places[file], place)
	}
	return files, places
}

func buildScenes(b *builder) error {
	files, places := placesByScene(b.World)
	for i, file := range files {
		geometry, err := gltf.LoadContext(b.ctx, file, 1, b.ReadAsset)
		if err != nil {
			return err
		}
		if file != "" { // The village is a part of its own.
			if err := b.addScene(file, geometry); err != nil {
				return err
			}
		}
		var baked []string
		for _, place := range places[file] {
			if err := b.step(i, len(files)); err != nil {
				return err
			}
			path := pack.ShelterFile(place.Scene)
			if !place.Shelter.Enabled || slices.Contains(baked, path) {
				continue
			}
			baked = append(baked, path)
			if err := b.addShelterMap(path, geometry.Scaled(float32(place.Scene.Scale))); err != nil {
				return err
			}
		}
	}
	return b.addAtlases()
}

func buildVillage(b *builder) error {
	if _, places := placesByScene(b.World); places[""] == nil {
		return nil
	}
	return b.addScene("", scene.Village())
}

func (b *builder) addScene(file string, geometry *scene.Scene) error {
	glb, err := gltf.EncodeContext(b.ctx, geometry)
	if err != nil {
		return err
	}
	b.add(pack.SceneFile(weather.Scene{File: file}), glb)
	return nil
}

func (b *builder) addShelterMap(path string, geometry *scene.Scene) error {
	shelter, err := geometry.ShelterContext(b.ctx)
	if err != nil {
		return err
	}
	b.add(path, shelter.Encode())
	return nil
}

// withPackagedScenes returns a world that names each scene by its GLB in the package.
func withPackagedScenes(world *weather.World) (*weather.World, error) {
	document := world.Document()
	for i := range document.Places {
		if s := &document.Places[i].Scene; s.File != "" {
			s.File = pack.SceneFile(*s)
		}
	}
	return weather.New(document)
}
