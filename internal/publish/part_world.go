package publish

import (
	"github.com/squall/squall/weather/pack"
)

const worldPart = "world"

func init() {
	register(Part{
		Name: worldPart, Title: "World", Required: true, position: 10, build: buildWorld,
		Summary: "The world document with every preset in full, and the files that it names.",
	})
}

func buildWorld(b *builder) error {
	b.add(pack.WorldFile, b.World.Pinned().JSON())
	b.credit("Squall", "Made with Squall. The code, models, pictures and sounds that it adds are under the MIT licence.")
	assets := b.World.Assets()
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
