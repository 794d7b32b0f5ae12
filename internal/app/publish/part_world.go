package publish

import (
	"fmt"
	"slices"

	"github.com/squall/squall/weather"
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

// RuntimeNotice tells the author that games need a newer runtime for the world. It is empty for a
// world that every runtime reads.
func RuntimeNotice(world *weather.World) string {
	if world.Format() == weather.Format {
		return ""
	}
	return fmt.Sprintf("This world needs a runtime that reads format %d. Update Squall in games built with an older one.", world.Format())
}
