package publish

import (
	"github.com/squall/squall/internal/app/web"
	"github.com/squall/squall/viewport/scene/gltf"
	"github.com/squall/squall/weather/pack"
)

func init() {
	register(Part{
		Name: "player", Title: "Web player", position: 50, build: buildPlayer,
		Summary: "index.html, which shows the world in a browser from any static host.",
	})
}

func buildPlayer(b *builder) error {
	page, err := web.PlayerPage(b.World.Name())
	if err != nil {
		return err
	}
	script, err := web.Player()
	if err != nil {
		return err
	}
	b.add("index.html", page)
	b.add("player.js", script)
	return b.addLandingMaps()
}

// addLandingMaps bakes shelter maps for the places whose shelter is off, since the player also uses them to place splashes.
func (b *builder) addLandingMaps() error {
	places := b.World.Document().Places
	baked := map[string]bool{}
	for _, place := range places {
		if place.Shelter.Enabled {
			baked[pack.ShelterFile(place.Scene)] = true
		}
	}
	for i, place := range places {
		path := pack.ShelterFile(place.Scene)
		if baked[path] {
			continue
		}
		baked[path] = true
		geometry, err := gltf.LoadContext(b.ctx, place.Scene.File, place.Scene.Scale, b.ReadAsset)
		if err != nil {
			return err
		}
		if err := b.addShelterMap(path, geometry); err != nil {
			return err
		}
		if err := b.step(i, len(places)); err != nil {
			return err
		}
	}
	return nil
}
