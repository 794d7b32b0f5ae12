package project

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/squall/squall/store"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/observe"
	"github.com/squall/squall/weather/param"
	"github.com/squall/squall/weather/recording"
)

// A live place's log is a note, so polling makes no steps and undo loses no weather. The world names
// it like any other asset, and so an export, a package or a release takes a copy.

// Mirror returns the change that makes a place follow a real one, in real time. It keeps the place's overrides.
func Mirror(placeID string, live recording.Live) Change {
	return func(document *weather.Document) error {
		place := document.Place(placeID)
		if place == nil {
			return fmt.Errorf("there is no place %q", placeID)
		}
		playback := setRecording(place, "")
		playback.Live = &live
		return nil
	}
}

// LivePlaces lists, once each, the real places that a world mirrors: in the place with an ID, or in all if that is empty.
func LivePlaces(world *weather.World, placeID string) []recording.Live {
	var lives []recording.Live
	for _, place := range world.Document().Places {
		if placeID != "" && param.Fold(placeID) != param.Fold(place.ID) {
			continue
		}
		r := place.Weather.Recording
		if place.Weather.Source != weather.SourceRecording || r.Live == nil {
			continue
		}
		if !slices.ContainsFunc(lives, func(l recording.Live) bool { return l.File() == r.File }) {
			lives = append(lives, *r.Live)
		}
	}
	return lives
}

// Log returns what has been gathered about a real place, which is nothing at first.
func (p *Project) Log(live recording.Live) (log observe.Log, err error) {
	_, err = p.Recall(live.File(), &log)
	return log, err
}

// SetLog keeps a real place's log, and shows it in each place that mirrors it. It makes no step.
func (p *Project) SetLog(live recording.Live, log observe.Log) error {
	before, _ := p.Log(live) // one that cannot be read is best replaced
	if err := p.Remember(live.File(), log); err != nil {
		return err
	}
	if reflect.DeepEqual(before.Recording, log.Recording) {
		return nil
	}
	return p.change(func() error {
		p.recordings.logChanges++
		p.renewRecordings()
		return nil
	})
}

// mayBeLog is a quick test for a name that [recording.Live.File] could have given.
func mayBeLog(name string) bool { return strings.HasPrefix(name, "live/") }

// isLog reports whether a world names a file as a live place's log, which need not exist yet.
func isLog(world *weather.World, name string) bool {
	if !mayBeLog(name) {
		return false
	}
	for _, place := range world.Document().Places {
		if r := place.Weather.Recording; r != nil && r.Live != nil && r.File == name {
			return true
		}
	}
	return false
}

// liveAssets returns a state's assets with the logs as they are now, in place of any copies that were imported.
func (p *Project) liveAssets(state store.State) Assets {
	stored := p.assets(state)
	read := func(name string) ([]byte, error) {
		if !mayBeLog(name) {
			return stored.Read(name)
		}
		var log observe.Log
		if _, err := p.Recall(name, &log); err != nil {
			return nil, err
		}
		if len(log.Recording.Observations) > 0 {
			return log.Recording.JSON()
		}
		if _, imported := state.Assets[name]; imported {
			return stored.Read(name)
		}
		return nil, notFound(fmt.Sprintf(`no weather has been fetched for %s yet; run "squall fetch", or mirror the place in the editor`, name))
	}
	blobs := maps.Clone(stored.blobs)
	maps.DeleteFunc(blobs, func(name string, _ store.Blob) bool { return mayBeLog(name) })
	return Assets{read, stored.store, blobs}
}
