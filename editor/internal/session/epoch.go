package session

import (
	"math"
	"reflect"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

// Epoch is the playhead as an edit writes it into the world. It is never after the playhead.
func (s *Session) Epoch() float64 { return math.Floor(s.Playhead()*1000) / 1000 }

// Progress is how far the place's own turn has come at the playhead.
func (s *Session) Progress() float64 { return progressAt(&s.Place().Weather, s.Playhead()) }

func progressAt(w *weather.Weather, t float64) float64 {
	if w.Target == "" {
		return 0
	}
	progress := w.Progress + (t-w.EpochSeconds)/w.Duration
	progress = min(max(progress, 0), 1)
	return math.Round(progress*1e4) / 1e4
}

// Steer returns a change to the place's preset, turn or sequence that is anchored at the playhead.
// change sees the progress as it stands there, so whatever it leaves alone does not jump.
func (s *Session) Steer(change func(*weather.Weather)) Change {
	return s.InPlace(func(place *weather.Place) {
		w, epoch := place.Weather, s.Epoch()
		w.Progress = progressAt(&w, epoch)
		before := w
		before.Sequence = append([]string(nil), w.Sequence...)
		change(&w)
		// The same settings are no edit, with two exceptions: they restart a sequence, and they
		// bring an epoch that lies in the future back to the playhead.
		changed := !reflect.DeepEqual(w, before)
		cycles := w.Cycling && len(w.Sequence) > 1
		startsLater := w.Target == "" && w.EpochSeconds > epoch
		if changed || cycles || startsLater {
			w.EpochSeconds = epoch
			place.Weather = w
		}
	})
}

// anchoring says whether the playhead must move after an edit. A volume with a new epoch starts
// with a clear spell, so the playhead goes to its first shower if it was showing one.
type anchoring struct {
	seek   bool
	shower float64 // where the new cycle's first shower begins
}

// anchored makes a change, and then gives a new epoch to each volume of the place whose settings it
// changed, unless the author keeps the phase or the change set the epoch itself.
func (s *Session) anchored(change Change, result *anchoring) project.Change {
	return func(document *weather.Document) error {
		before := weather.Place{}
		if place := document.Place(s.Place().ID); place != nil {
			before = clonePlace(place)
		}
		change(document)
		place := document.Place(before.ID)
		if place == nil || len(place.Volumes) != len(before.Volumes) || s.prefs.KeepPhase {
			return nil
		}
		for i := range place.Volumes {
			old := before.Volumes[i]
			v := &place.Volumes[i]
			old.ID = v.ID
			old.Enabled = v.Enabled
			if v.EpochSeconds != old.EpochSeconds || reflect.DeepEqual(*v, old) {
				continue
			}
			v.EpochSeconds = s.Epoch()
			spell, _, _ := old.SpellAt(s.Playhead())
			if v.Cycle != nil && v.Enabled && spell != weather.ClearSpell {
				*result = anchoring{
					seek:   true,
					shower: v.EpochSeconds + v.Cycle.ClearSeconds + v.Cycle.TransitionSeconds,
				}
			}
		}
		return nil
	}
}
