package directing

import (
	"math"

	"fyne.io/fyne/v2"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

// AddKey keys the hour or the wind as it stands at a time of the open clip, and moves the playhead
// there, so that the viewport shows what is then done to the key in Details.
func (d *Director) AddKey(channel session.Channels, at float64) {
	s := d.s
	key := keyInForce(s, at)
	if channel == session.HourChannel {
		key.WindSpeed, key.WindFrom = nil, nil
	} else {
		key.Hour = nil
	}
	s.AddKey(key)
	s.SeekLocal(at)
	d.shell.ShowDetails()
}

// keyInForce returns a key of the hour and the wind that the open clip has at a time.
func keyInForce(s *session.Session, at float64) weather.Keyframe {
	t := s.Origin() + at
	look := s.Sampler().At(t).Look
	return weather.Keyframe{
		At:        at,
		Hour:      new(math.Round(s.Sampler().Sky(t).Hour*100) / 100),
		WindSpeed: new(min(math.Round(look.WindSpeed*10)/10, session.Key.Row().Find("windSpeed").Max)),
		WindFrom:  new(math.Round(look.WindFrom)),
	}
}

// keyedNumbers are the numbers that a key can hold.
var keyedNumbers = []struct {
	key, title string
	in         func(*weather.Keyframe) **float64
}{
	{"hour", "Key the time of day", func(k *weather.Keyframe) **float64 { return &k.Hour }},
	{"windSpeed", "Key the wind's speed", func(k *weather.Keyframe) **float64 { return &k.WindSpeed }},
	{"windFrom", "Key the wind's bearing", func(k *weather.Keyframe) **float64 { return &k.WindFrom }},
}

func keySection(s *session.Session) (fyne.CanvasObject, func()) {
	at := ui.NewTextField(func(typed string) error {
		seconds, err := quantity.ParseClipTime(typed, s.Clip().Length)
		if err == nil {
			s.MoveTo(s.Selection(), seconds)
		}
		return err
	})
	at.SetOnRefused(s.Warn)
	rows := ui.Rows(ui.NewRow("At", "When the key is reached, from the clip's start.", at, nil).Container)
	refreshes := []func(){func() { at.SetText(quantity.FormatClipTime(selected[weather.Keyframe](s).At)) }}
	for _, number := range keyedNumbers {
		field := form.NewField(s, session.Key.Row().Find(number.key), func(value any) session.Change {
			showKey(s)
			return session.InEdited(s, func(key *weather.Keyframe) { *number.in(key) = new(value.(float64)) })
		})
		field.Default = nil
		held := ui.NewCheck(number.title, func(on bool) {
			now := keyInForce(s, selected[weather.Keyframe](s).At)
			s.Edit("Change key", session.InEdited(s, func(key *weather.Keyframe) {
				*number.in(key) = nil
				if on {
					*number.in(key) = *number.in(&now)
				}
			}))
		})
		controls := ui.Rows(field.Container)
		if number.key == "hour" {
			field.Control.(*ui.Number).Format = quantity.FormatHour
			controls.Add(moodTiles(s))
		}
		rows.Add(ui.Rows(held, controls))
		refreshes = append(refreshes, func() {
			rest := *selected[weather.Keyframe](s)
			value := *number.in(&rest)
			*number.in(&rest) = nil
			held.SetChecked(value != nil)
			held.SetEnabled(value == nil || session.ChannelsOf(rest) != 0) // an empty key would be in no lane
			ui.SetVisible(controls, value != nil)
			if value != nil {
				field.SetValue(*value)
			}
		})
	}
	return rows, ui.RefreshAll(refreshes...)
}

// showKey moves a stopped playhead to the selected key, so that the viewport shows an edit to it.
func showKey(s *session.Session) {
	if at := s.Span(s.Selection()).At; !s.Playing() && at != s.LocalEpoch() {
		s.SeekLocal(at)
	}
}

// moodTiles set the selected key to the hour of dawn, noon, sunset or night.
func moodTiles(s *session.Session) fyne.CanvasObject {
	icons := map[weather.Mood]ui.Icon{
		weather.Dawn:   ui.IconDawn,
		weather.Noon:   ui.IconSun,
		weather.Sunset: ui.IconSunset,
		weather.Night:  ui.IconMoon,
	}
	tiles := ui.Columns()
	for _, mood := range weather.Moods() {
		tile := ui.NewButton(form.Title(string(mood)), icons[mood], func() {
			showKey(s)
			hour := hourOf(mood, s.Sampler().Sky(s.Playhead()))
			s.Edit("Key "+string(mood), session.InEdited(s, func(key *weather.Keyframe) { key.Hour = &hour }))
		})
		tile.Style = ui.Tile
		tiles.Add(tile)
	}
	return tiles
}

// hourOf returns the hour of a mood under a sky. It reads the latitude and the season from the sky
// itself, since a real or a calendar's sun does not take them from the place.
func hourOf(mood weather.Mood, sky weather.Sky) float64 {
	degrees := func(sine float64) float64 { return mgl64.RadToDeg(math.Asin(mgl64.Clamp(sine, -1, 1))) }
	daylight := weather.Daylight{
		Latitude:    degrees(sky.Pole[1]),
		Declination: degrees(mgl64.Vec3(sky.Pole).Dot(sky.Sun)),
	}
	return daylight.WithMood(mood).Hour
}
