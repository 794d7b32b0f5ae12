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
		geometry, err := gltf.Load(file, 1, b.ReadAsset)
		if err == nil && file != "" {
			err = b.addScene(file, geometry)
		}
		if err != nil {
			return err
		}
		var baked []string
		for _, place := range places[file] {
			if err := b.step(i, len(files)); err != nil {
				return err
			}
			if path := pack.ShelterFile(place.Scene); place.Shelter.Enabled && !slices.Contains(baked, path) {
				baked = append(baked, path)
				b.add(path, geometry.Scaled(float32(place.Scene.Scale)).Shelter().Encode())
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
	glb, err := gltf.Encode(geometry)
	b.add(pack.SceneFile(weather.Scene{File: file}), glb)
	return err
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
