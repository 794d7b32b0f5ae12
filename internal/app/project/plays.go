package project

import (
	"slices"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

// playedClips returns the ids of the clips of each place that has plays, by the place's id.
func playedClips(document *weather.Document) map[string][]string {
	clips := map[string][]string{}
	for i := range document.Places {
		if place := &document.Places[i]; len(place.Plays) > 0 {
			clips[place.ID] = clipIDs(place)
		}
	}
	return clips
}

func clipIDs(place *weather.Place) []string {
	ids := make([]string, len(place.Clips))
	for i := range place.Clips {
		ids[i] = place.Clips[i].ID
	}
	return ids
}

// mendPlays has plays follow a clip that has been renamed, and removes those of a clip that has gone.
// A clip counts as renamed if the list is as long as before and has another id in its position.
func mendPlays(document *weather.Document, clips map[string][]string) {
	for p := range document.Places {
		place := &document.Places[p]
		before, after := clips[place.ID], clipIDs(place)
		exists := foldedSet(after)
		for i, id := range before {
			if exists[param.Fold(id)] {
				continue
			}
			if len(after) != len(before) {
				place.Plays = slices.DeleteFunc(place.Plays, func(play weather.Play) bool { return play.Clip == id })
				continue
			}
			for j := range place.Plays {
				if place.Plays[j].Clip == id {
					place.Plays[j].Clip = after[i]
				}
			}
		}
	}
}
