package publish

import "github.com/squall/squall/internal/app/web"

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
	levels := packagedLevels(places)
	for i, level := range levels {
		baked := map[string]bool{}
		for _, index := range level.places {
			if places[index].Shelter.Enabled {
				baked[level.shelterFile(places[index])] = true
			}
		}
		for _, index := range level.places {
			file := level.shelterFile(places[index])
			if baked[file] {
				continue
			}
			baked[file] = true
			geometry, err := b.load(level)
			if err != nil {
				return err
			}
			if err := b.addShelterMap(file, geometry.Scaled(float32(places[index].Scene.Scale))); err != nil {
				return err
			}
		}
		if err := b.step(i, len(levels)); err != nil {
			return err
		}
	}
	return nil
}
