package details

import (
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

var moodIcons = map[weather.Mood]ui.Icon{
	weather.Dawn:   ui.IconDawn,
	weather.Noon:   ui.IconSun,
	weather.Sunset: ui.IconSunset,
	weather.Night:  ui.IconMoon,
}

// unusedKeys are the keys that each way of moving the sun ignores.
var unusedKeys = map[string][]string{
	weather.DaylightFixed:    {"daySeconds", "longitude"},
	weather.DaylightLoop:     {"longitude"},
	weather.DaylightCalendar: {"hour", "daySeconds", "latitude", "longitude", "declination", "moonPhase"},
	weather.DaylightReal:     {"hour", "daySeconds", "declination", "moonPhase"},
}

func daylightSection(s *session.Session) (fyne.CanvasObject, func()) {
	moods := ui.Columns()
	for _, mood := range weather.Moods() {
		tile := newTile(form.Title(string(mood)), moodIcons[mood], func() {
			s.Edit("Set mood "+string(mood), s.InPlace(func(place *weather.Place) {
				place.Daylight = place.Daylight.WithMood(mood)
			}))
		})
		tile.Tip = "Changes the light, and keeps the weather."
		moods.Add(tile)
	}
	f := daylightForm(s, "mode", "hour", "daySeconds")
	f.Field("hour").Control.(*ui.Number).Format = func(hour float64) string {
		minutes := int(math.Round(hour * 60))
		return fmt.Sprintf("%02d:%02d", minutes/60, minutes%60)
	}
	return ui.Rows(moods, f.Container), func() {
		daylight := s.Place().Daylight
		for i, mood := range weather.Moods() {
			moods.Objects[i].(*ui.Button).SetOn(daylight == daylight.WithMood(mood))
		}
		refreshDaylight(s, f)
	}
}

func sunPathSection(s *session.Session) (fyne.CanvasObject, func()) {
	f := daylightForm(s, "latitude", "longitude", "declination", "moonPhase")
	return f.Container, func() { refreshDaylight(s, f) }
}

// daylightForm anchors a looping day at the playhead, so that the sun does not jump as it is edited.
func daylightForm(s *session.Session, keys ...string) *form.Form {
	f := form.For(s, session.Place, "daylight", keys...)
	for _, field := range f.Fields {
		field.Change = func(value any) session.Change {
			return s.InDaylight(func(d *weather.Daylight) { field.Param.Set(d, value) })
		}
	}
	return f
}

func refreshDaylight(s *session.Session, f *form.Form) {
	daylight := s.DaylightAtPlayhead(s.Place().Daylight)
	for _, field := range f.Fields {
		field.SetValue(field.Param.Get(&daylight))
		field.SetVisible(!slices.Contains(unusedKeys[daylight.Mode], field.Param.Key))
	}
}
