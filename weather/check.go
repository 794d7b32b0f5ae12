package weather

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/squall/squall/weather/param"
)

// check adds the document's problems, and puts its names in canonical form.
func (d *Document) check(o options, problems *Problems) {
	d.addPresets(o.presets)
	documentRow.Check(d, problems)
	if len(d.Places) > maxPlaces {
		return
	}
	own := 0
	for name := range d.Presets {
		if builtInConditions[name] == nil {
			own++
		}
	}
	if own > maxOwnPresets {
		problems.Addf("presets", "has %d presets of its own, and the limit is %d", own, maxOwnPresets)
	}
	d.checkPresetNames(problems)
	d.checkValues(problems)
	checkUnique(d.Places, func() string { return "places" }, func(p *Place) string { return p.ID }, problems)
	for i := range d.Places {
		d.Places[i].check(i, problems)
	}
	d.checkClimate(problems)
}

func (d *Document) addPresets(supplied map[string]Preset) {
	for name, preset := range supplied {
		merged := Preset{}
		maps.Copy(merged, preset)
		for spelling, own := range d.Presets {
			if param.Fold(spelling) == param.Fold(name) {
				maps.Copy(merged, own)
				delete(d.Presets, spelling)
			}
		}
		if d.Presets == nil {
			d.Presets = map[string]Preset{}
		}
		d.Presets[name] = merged
	}
}

// check covers the rules of the place with this index that span more than one key.
func (p *Place) check(index int, problems *Problems) {
	path := func(key string) func() string {
		return func() string { return fmt.Sprintf("places[%d].%s", index, key) }
	}
	checkUnique(p.Volumes, path("volumes"), func(v *Volume) string { return v.ID }, problems)
	checkUnique(p.Shelter.Boxes, path("shelter.boxes"), func(b *ShelterBox) string { return b.ID }, problems)
	checkViews(p.Views, path("views"), problems)
	p.checkEmitters(index, problems)
	p.checkClips(index, problems)
	p.checkRegions(index, problems)
	p.Weather.checkPlayback(index, problems)
	for i := range p.Volumes {
		p.Volumes[i].checkCycle(func() string { return fmt.Sprintf("places[%d].volumes[%d].cycle", index, i) }, problems)
	}
}

// hasProblemIn reports whether a key, or an entry of its list, has a problem. What was read there is then not
// what the author wrote, so a rule about it would only mislead.
func hasProblemIn(problems Problems, path string) bool {
	return slices.ContainsFunc(problems, func(p Problem) bool { return p.Path == path || strings.HasPrefix(p.Path, path+"[") })
}

// checkUnique reports each item whose id an earlier one has, in any letter case.
func checkUnique[T any](items []T, path func() string, id func(*T) string, problems *Problems) {
	if len(items) < 2 {
		return
	}
	first := make(map[string]int, len(items))
	for i := range items {
		name := param.Fold(id(&items[i]))
		if earlier, taken := first[name]; taken && name != "" {
			problems.Addf(fmt.Sprintf("%s[%d].id", path(), i), "%.64q is already the id of %s[%d]; rename one", id(&items[i]), path(), earlier)
		} else {
			first[name] = i
		}
	}
}

// Warnings lists what is allowed in the world but is probably not meant. now is the present, in UTC seconds.
func (w *World) Warnings(now float64) []Problem {
	var warnings Problems
	future := func(epoch float64, effect, path string, indices ...any) {
		if epoch > now {
			when := Time(epoch).Format(time.RFC3339)
			warnings.Addf(fmt.Sprintf(path, indices...), "%s is in the future; until then %s", when, effect)
		}
	}
	for i := range w.doc.Places {
		place := w.places.at(i)
		if place.Weather.Source == SourceManual {
			future(place.Weather.EpochSeconds, "players see the weather that leads up to it", "places[%d].weather.epochSeconds", i)
		}
		place.warnOfEmitters(i, &warnings)
		place.warnOfStrikes(i, &warnings)
		w.warnOfRegions(i, &warnings)
		for j, v := range place.Volumes {
			future(v.EpochSeconds, "the volume runs as it would before its epoch", "places[%d].volumes[%d].epochSeconds", i, j)
		}
	}
	w.warnOfClimate(&warnings)
	return warnings
}
