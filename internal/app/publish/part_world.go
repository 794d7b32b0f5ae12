package publish

import (
	"slices"

	"github.com/squall/squall/weather/pack"
)

const worldPart = "world"

func init() {
	register(Part{
		Name: worldPart, Title: "World", Required: true, position: 10, build: buildWorld,
		Summary: "The world document with every preset in full, and the sounds and recordings that it names.",
	})
}

func buildWorld(b *builder) error {
	world, err := withPackagedScenes(b.World)
	if err != nil {
		return err
	}
	b.add(pack.WorldFile, world.Pinned().JSON())
	b.credit("Squall", "Made with Squall. The code, models, pictures and sounds that it adds are under the MIT licence.")
	_, scenes := placesByScene(b.World) // which are a part of their own
	assets := slices.DeleteFunc(b.World.Assets(), func(path string) bool { return scenes[path] != nil })
	for i, path := range assets {
		if err := b.step(i, len(assets)); err != nil {
			return err
		}
		data, err := b.ReadAsset(path)
		if err != nil {
			return err
		}
		b.add(path, data)
	}
	return b.creditRecordings()
}
