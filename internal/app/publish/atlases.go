package publish

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"

	"github.com/squall/squall/viewport/sprite"
)

const atlasFolder = "atlases/"

// atlasEntry is one place in atlases/emitters.json.
type atlasEntry struct {
	File  string            `json:"file"`
	Areas map[string][4]int `json:"areas"` // x, y, width and height, by the image's path
}

// addAtlases packs the images of each place's emitters into one picture, as the viewport does.
func (b *builder) addAtlases() error {
	places, made := map[string]atlasEntry{}, map[string]atlasEntry{}
	for _, place := range b.World.Document().Places {
		files := sprite.Files(place.Emitters)
		if len(files) == 0 {
			continue
		}
		key := strings.Join(files, "\n")
		if _, ok := made[key]; !ok {
			entry, err := b.addAtlas(fmt.Sprintf("emitters-%d.png", len(made)), files)
			if err != nil {
				return err
			}
			made[key] = entry
		}
		places[place.ID] = made[key]
	}
	if len(places) == 0 {
		return nil
	}
	return b.addJSON(atlasFolder+"emitters.json", places)
}

func (b *builder) addAtlas(name string, files []string) (atlasEntry, error) {
	atlas, err := sprite.Load(files, b.ReadAsset)
	if err != nil {
		return atlasEntry{}, err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, atlas.Image); err != nil {
		return atlasEntry{}, err
	}
	b.add(atlasFolder+name, encoded.Bytes())
	entry := atlasEntry{name, map[string][4]int{}}
	for file, area := range atlas.Areas {
		entry.Areas[file] = [4]int{area.Min.X, area.Min.Y, area.Dx(), area.Dy()}
	}
	return entry, b.ctx.Err()
}
