package session

// The changes here touch more than one key, because of a rule about the document.
// Panels hand them to [Session.Edit], and hold no such rules themselves.

import (
	"fmt"
	"math"
	"reflect"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/calendar"
	"github.com/squall/squall/weather/climate"
	"github.com/squall/squall/weather/param"
)

// DefinePreset makes a preset stand for the given conditions, by naming only the keys that it must.
// A built-in that is back as it came leaves the document.
func DefinePreset(name string, conditions weather.Conditions) Change {
	return func(document *weather.Document) {
		base, builtIn := weather.BasePreset(name)
		preset := conditions.Preset()
		for _, row := range Schema.Find("presets").Fields {
			if row.Kind != param.Map && reflect.DeepEqual(row.Get(&conditions), row.Get(&base)) {
				delete(preset, row.Key)
			}
		}
		if values := document.Presets[name].Values(); len(values) > 0 {
			preset["values"] = values
		}
		if document.Presets == nil {
			document.Presets = map[string]weather.Preset{}
		}
		document.Presets[name] = preset
		if len(preset) == 0 && builtIn {
			delete(document.Presets, name)
		}
	}
}

// ReplacePreset turns every use of a preset into another's, and removes the first.
func ReplacePreset(old, with string) Change {
	return func(document *weather.Document) {
		Schema.Visit(document, param.Preset, func(name *string, _ fmt.Stringer) {
			if *name == old {
				*name = with
			}
		})
		delete(document.Presets, old)
	}
}

// RenamePreset gives a preset and all its uses another name.
func RenamePreset(old, name string) Change {
	return func(document *weather.Document) {
		document.Presets[name] = document.Presets[old]
		ReplacePreset(old, name)(document)
	}
}

// ChoosePreset puts the place shown in a preset, and ends any turn.
func (s *Session) ChoosePreset(name string) Change {
	return s.Steer(func(w *weather.Weather) {
		w.Preset = name
		w.Target = ""
		w.Progress = 0
	})
}

// ChooseTarget sets the preset that the place shown turns to, or with "" ends its turn.
// After a finished turn, the weather stays at the old target, and a new turn starts from there.
func (s *Session) ChooseTarget(name string) Change {
	return s.Steer(func(w *weather.Weather) {
		if w.Progress == 1 && name != w.Target {
			w.Preset = w.Target
			w.Progress = 0
		}
		w.Target = name
		if name == "" {
			w.Progress = 0
		}
	})
}

// Retime changes how the place shown plays its recording. It first moves the epoch to the
// playhead, so that a new speed does not make the weather jump.
func (s *Session) Retime(change func(*weather.Weather)) Change {
	epoch := s.Epoch()
	return s.InPlace(func(place *weather.Place) {
		w := &place.Weather
		w.Recording.OffsetSeconds += (epoch - w.EpochSeconds) * (w.Recording.Speed - 1)
		w.EpochSeconds = epoch
		change(w)
	})
}

// DaylightAtPlayhead returns d with a looping day's hour and epoch moved to the playhead. The sun is the same.
func (s *Session) DaylightAtPlayhead(d weather.Daylight) weather.Daylight {
	if d.Mode == weather.DaylightLoop {
		epoch := s.Epoch()
		d.Hour = math.Round(d.At(epoch).Hour*1e4) / 1e4
		d.EpochSeconds = epoch
	}
	return d
}

// InDaylight changes the daylight of the place shown. A looping day is anchored at the playhead, so that the sun does not jump.
func (s *Session) InDaylight(change func(*weather.Daylight)) Change {
	return s.InPlace(func(place *weather.Place) {
		before := s.DaylightAtPlayhead(place.Daylight)
		after := before
		change(&after)
		if after == before {
			return
		}
		if after.Mode == weather.DaylightLoop {
			after.EpochSeconds = s.Epoch()
		}
		place.Daylight = after
	})
}

// InClimate changes the world's climate. A world that has none first gets the default one.
func InClimate(change func(*climate.Settings)) Change {
	return func(document *weather.Document) {
		if document.Climate == nil {
			document.Climate = new(climate.Defaults())
		}
		change(document.Climate)
	}
}

// ChooseClimate sets the climate that the world starts from. It drops the monthly figures, which would hide the new ones.
func ChooseClimate(base string) Change {
	return InClimate(func(c *climate.Settings) {
		if c.Base != base {
			c.Base = base
			c.Monthly = climate.Monthly{}
		}
	})
}

// ChooseCalendar sets the calendar's mode. A game calendar that has no epoch yet begins at the playhead.
func (s *Session) ChooseCalendar(mode string) Change {
	return InClimate(func(c *climate.Settings) {
		c.Calendar.Mode = mode
		if mode == calendar.Game && c.Calendar.EpochSeconds == 0 {
			c.Calendar.EpochSeconds = s.Epoch()
		}
	})
}

// SetOccasionDate sets an occasion's "from" or "to". If the two dates no longer make a span, as
// when only one has a year, both take the new date.
func (s *Session) SetOccasionDate(index int, row *param.Param, date string) Change {
	return s.InPlace(func(place *weather.Place) {
		occasion := &place.Occasions[index]
		row.Set(occasion, date)
		days := s.World().Calendar()
		_, badDate := days.ParseDate(date)
		_, badSpan := occasion.Span(days)
		if badDate == nil && badSpan != nil {
			occasion.From = date
			occasion.To = date
		}
	})
}

// SetCycling gives the selected volumes the default cycle of showers if they have none, or makes them fall steadily.
func (s *Session) SetCycling(cycling bool) Change {
	return InEdited(s, func(v *weather.Volume) {
		switch {
		case !cycling:
			v.Profile = weather.ProfileConstant
			v.Cycle = nil
		case v.Cycle == nil:
			v.Profile = weather.ProfileCycling
			v.Cycle = &weather.Cycle{}
			Volume.Row().Find("cycle").Reset(v.Cycle)
		}
	})
}
