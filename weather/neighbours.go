package weather

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/weather/calendar"
	"github.com/squall/squall/weather/climate"
	"github.com/squall/squall/weather/param"
)

// widestStep is how far the adjustments of neighbours may differ without a warning.
const widestStep = 2

// checkClimate covers the places' neighbours and occasions.
func (d *Document) checkClimate(problems *Problems) {
	// Dates depend on these settings alone, and they may be out of range themselves.
	settings, days := d.climateSettings(), calendar.Defaults()
	days.Mode, days.SeasonDays = settings.Calendar.Mode, max(1, min(settings.Calendar.SeasonDays, maxSeasonDays))
	c := calendar.New(days, settings.Latitude, 0)

	ids, known := make([]string, len(d.Places)), make(map[string]string, len(d.Places))
	for i := range d.Places {
		ids[i] = d.Places[i].ID
		known[param.Fold(ids[i])] = ids[i]
	}
	for i := 0; i < len(d.Places) && !problems.Full(); i++ {
		place := &d.Places[i]
		place.checkOccasions(i, c, problems)
		for j, name := range place.Neighbours[:min(len(place.Neighbours), maxNeighbours)] {
			if id, ok := known[param.Fold(name)]; ok {
				place.Neighbours[j] = id
				continue
			}
			nearest, _ := human.Nearest(name, ids)
			problems.Addf(fmt.Sprintf("places[%d].neighbours[%d]", i, j),
				"%.64q has the neighbour %.64q, and there is no such place; the nearest is %.64q", place.ID, name, nearest)
		}
	}
}

// ReplaceNeighbour mends every place's neighbours after a place has been renamed, or, with an
// empty newID, removed.
func (d *Document) ReplaceNeighbour(oldID, newID string) {
	for i := range d.Places {
		place := &d.Places[i]
		for j, name := range place.Neighbours {
			if param.Fold(name) == param.Fold(oldID) {
				place.Neighbours[j] = newID
			}
		}
		place.Neighbours = slices.DeleteFunc(place.Neighbours, func(name string) bool { return name == "" })
	}
}

// warnOfClimate adds a warning for each border where the weather would change too sharply, and
// for each adjustment that does nothing.
func (w *World) warnOfClimate(warnings *Problems) {
	for i := 0; i < len(w.doc.Places) && !warnings.Full(); i++ {
		place := &w.doc.Places[i]
		if place.Adjust != (climate.Adjust{}) && place.Weather.Source != SourceClimate {
			warnings.Addf(fmt.Sprintf("places[%d].adjust", i), "does nothing in %.64q until its weather.source is %q", place.ID, SourceClimate)
		}
		for j, name := range place.Neighbours {
			k := w.index[param.Fold(name)]
			other := &w.doc.Places[k]
			if k < i && slices.Contains(other.Neighbours, place.ID) {
				continue // told from the other side
			}
			if gaps := wideGaps(place.Adjust, other.Adjust); gaps != "" {
				warnings.Addf(fmt.Sprintf("places[%d].neighbours[%d]", i, j),
					"%.64q and its neighbour %.64q differ by %s; keep within %d steps, or put a place between them", place.ID, other.ID, gaps, widestStep)
			}
		}
	}
}

// wideGaps spells out where two adjustments differ too much, or is empty.
func wideGaps(a, b climate.Adjust) string {
	var gaps []string
	note := func(key string, gap float64) {
		// Rounding keeps 2.1 and 0.1 from being more than 2 apart.
		gap = math.Round(math.Abs(gap)*1e6) / 1e6
		if gap > widestStep {
			gaps = append(gaps, fmt.Sprintf("%v steps of %s", gap, key))
		}
	}
	note("rain", a.Rain-b.Rain)
	note("fog", a.Fog-b.Fog)
	note("temperature", a.Temperature-b.Temperature)
	return strings.Join(gaps, " and ")
}
