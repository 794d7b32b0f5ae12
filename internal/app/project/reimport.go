package project

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/squall/squall/weather"
)

// An arrival is a level that has been read, and is yet to be given a name in a project.
type arrival struct {
	origin  SceneOrigin
	hash    string // of the GLB that will be stored
	replace bool   // as in [ImportOptions]
}

// nameScene returns the name to store a level under, and whether the place shows that scene already.
// Importing a level again keeps its name, and so updates every place that shows it. Another level gets a name of its own.
func (p *Project) nameScene(level arrival, placeID string) (name string, again bool) {
	target, others := p.placeAndOthers(placeID)
	if shown := p.sourceOf(target.Scene.File); shown != "" && (level.replace || p.cameFrom(shown, level) || p.seemsToBe(shown, level)) {
		return shown, true
	}
	taken := map[string]bool{}
	for _, place := range others {
		file := p.sourceOf(place.Scene.File)
		if file != "" && !taken[strings.ToLower(file)] && p.holds(file, level) {
			return file, false
		}
		taken[strings.ToLower(file)] = true
	}
	stem := "scenes/" + portableStem(level.origin.Path)
	name = stem + ".glb"
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s-%d.glb", stem, n)
	}
	return name, name == target.Scene.File
}

// variantMark is how a package names a further GLB of one level, for places that give it other roles.
var variantMark = regexp.MustCompile(`~\d+\.glb$`)

// sourceOf returns town.glb for town~2.glb, if the project has both from a package. Any other file is its own source.
func (p *Project) sourceOf(file string) string {
	source := variantMark.ReplaceAllString(file, ".glb")
	if source == file || !slices.Contains(p.Snapshot().World.Assets(), source) {
		return file
	}
	return source
}

// placesShowing returns the IDs of the places that show a stored scene, or a variant of it.
func (p *Project) placesShowing(file string) (ids []string) {
	for _, place := range p.Snapshot().World.Document().Places {
		if p.sourceOf(place.Scene.File) == file {
			ids = append(ids, place.ID)
		}
	}
	return ids
}

// placeAndOthers returns the place with an ID, which may be yet to be added, and the rest.
func (p *Project) placeAndOthers(placeID string) (target weather.Place, others []weather.Place) {
	document := p.Snapshot().World.Document()
	target = weather.NewPlace(placeID)
	if place := document.Place(cmp.Or(placeID, document.Places[0].ID)); place != nil {
		target = *place
	}
	return target, slices.DeleteFunc(document.Places, func(place weather.Place) bool { return place.ID == target.ID })
}

// holds reports whether a stored scene is surely the level: it came from the same file, or seems to and has the same content.
func (p *Project) holds(file string, level arrival) bool {
	return p.cameFrom(file, level) || p.seemsToBe(file, level) && p.Snapshot().Assets.Hash(file) == level.hash
}

// cameFrom reports whether a stored scene was imported from the level's file.
func (p *Project) cameFrom(file string, level arrival) bool {
	known, ok := p.recallOrigin(file)
	if !ok || known.Name != level.origin.Name {
		return false
	}
	return slices.ContainsFunc(p.possiblePaths(known), func(path string) bool { return sameFile(path, level.origin.Path) })
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// seemsToBe reports whether a stored scene has the level's name, and no other file that it could have come from.
// That is so when the level has moved, and when the scene came with a world document.
func (p *Project) seemsToBe(file string, level arrival) bool {
	source := file
	if known, ok := p.SceneOrigin(file); ok {
		if exists(known.Path) || known.Name != level.origin.Name {
			return false
		}
		source = strings.ReplaceAll(known.Path, `\`, "/") // It may have been imported on Windows.
	}
	return sameStem(source, level.origin.Path)
}

func sameStem(a, b string) bool {
	// A world's loose town.gltf is stored as town.gltf.glb.
	stem := func(path string) string { return portableStem(strings.Replace(path, ".gltf.glb", ".glb", 1)) }
	return strings.EqualFold(stem(a), stem(b))
}

// SceneNotice says what importing a level into a place will mean for the other places: which of them
// change too, or which keep another level of the same name. It is empty if there is nothing to say.
func (p *Project) SceneNotice(imported *Import, placeID string) string {
	if imported.level == nil {
		return ""
	}
	placeID = cmp.Or(imported.NewPlace, placeID)
	name, _ := p.nameScene(*imported.level, placeID)
	_, others := p.placeAndOthers(placeID)
	var updated, left []string
	for _, place := range others {
		file := p.sourceOf(place.Scene.File)
		if file == name {
			updated = append(updated, place.ID)
		} else if file != "" && sameStem(file, imported.level.origin.Path) {
			left = append(left, place.ID)
		}
	}
	switch {
	case len(updated) > 0 && p.Snapshot().Assets.Hash(name) != imported.level.hash:
		return fmt.Sprintf("This also updates the level in %s.", listPlaces(updated))
	case len(updated) == 0 && len(left) > 0 && p.Snapshot().Assets.Hash(name) == "":
		return fmt.Sprintf("A level of the same name from another file stays in %s, so this one is %s. "+
			"If they are one level, replace it there instead.", listPlaces(left), name)
	}
	return ""
}

func listPlaces(ids []string) string {
	const mostListed = 5
	if len(ids) > mostListed {
		return fmt.Sprintf("%s and %d more", strings.Join(ids[:mostListed], ", "), len(ids)-mostListed)
	}
	return strings.Join(ids, ", ")
}
