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

// addLandingMaps bakes the shelter maps that no place's shelter has asked for, since splashes land by them too.
func (b *builder) addLandingMaps() error {
	places, baked := b.World.Document().Places, map[string]bool{}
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
		geometry, err := gltf.Load(place.Scene.File, place.Scene.Scale, b.ReadAsset)
		if err != nil {
			return err
		}
		b.add(path, geometry.Shelter().Encode())
		if err := b.step(i, len(places)); err != nil {
			return err
		}
	}
	return nil
}
