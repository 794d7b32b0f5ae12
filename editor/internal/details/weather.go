package details

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

// mainIcons go with the first presets of [weather.BuiltInPresets].
var mainIcons = []ui.Icon{ui.IconSun, ui.IconMist, ui.IconCloud, ui.IconRain, ui.IconStorm}

// weatherForm returns a form of the place's weather whose edits are anchored at the playhead.
func weatherForm(s *session.Session, keys ...string) *form.Form {
	f := form.For(s, session.Place, "weather", keys...)
	for _, field := range f.Fields {
		field.Change = func(value any) session.Change {
			return s.Steer(func(w *weather.Weather) { field.Param.Set(w, value) })
		}
	}
	return f
}

func choosePreset(s *session.Session, name string) {
	s.Edit("Set preset "+form.Phrase(name), s.ChoosePreset(name))
}

func newTile(text string, icon ui.Icon, tapped func()) *ui.Button {
	tile := ui.NewButton(text, icon, tapped)
	tile.Style = ui.Tile
	return tile
}

// presetItems lists presets for a menu, with the world's own after a line.
func presetItems(names []string, current string, choose func(name string)) (items []*fyne.MenuItem) {
	builtIn := true
	for _, name := range names {
		if builtIn && !slices.Contains(weather.BuiltInPresets(), name) {
			builtIn = false
			items = append(items, fyne.NewMenuItemSeparator())
		}
		items = append(items, &fyne.MenuItem{
			Label:   form.Title(name),
			Checked: name == current,
			Action:  func() { choose(name) },
		})
	}
	return items
}

// landed reports whether the place's turn is over at the playhead.
func landed(s *session.Session) bool { return s.Progress() == 1 }

// standing returns the place's weather as it stands at the playhead: a turn that has landed leaves its target as the preset,
// and a cycle leaves the state that it has reached.
func standing(s *session.Session) weather.Weather {
	w := s.Place().Weather
	if landed(s) {
		w.Preset = w.Target
		w.Target = ""
	}
	if w.Target == "" && w.Cycling && len(w.Sequence) >= 2 {
		w.Preset = s.Sample().State
	}
	return w
}

func weatherSection(s *session.Session) (fyne.CanvasObject, func()) {
	main := weather.BuiltInPresets()[:len(mainIcons)]
	tiles := ui.Columns()
	for i, name := range main {
		tiles.Add(newTile(form.Title(name), mainIcons[i], func() { choosePreset(s, name) }))
	}
	more := ui.NewMenuButton("More", func() []*fyne.MenuItem {
		return presetItems(s.World().Presets()[len(main):], standing(s).Preset, func(name string) {
			choosePreset(s, name)
		})
	})
	moreRow := ui.NewRow("More", "The other presets, and the world's own.", more, nil)

	turn := weatherForm(s, "target", "progress", "duration")
	target := turn.Field("target")
	progress := turn.Field("progress")
	target.Default = nil
	progress.Default = nil
	target.Change = func(value any) session.Change { return s.ChooseTarget(value.(string)) }
	slider := progress.Control.(*ui.Number)
	slider.Range.Percent = true
	slider.Format = func(share float64) string {
		if share == 1 {
			return "Landed"
		}
		return quantity.Format(math.Round(1000*share)/10, "%")
	}
	cycle, refreshCycle := cycleSwitch(s)

	return ui.Rows(tiles, moreRow.Container, turn.Container, cycle), func() {
		refreshCycle()
		w := standing(s)
		for i, name := range main {
			tiles.Objects[i].(*ui.Button).SetOn(name == w.Preset)
		}
		other := !slices.Contains(main, w.Preset)
		text := "Other presets"
		if other {
			text = form.Title(w.Preset)
		}
		if _, own := s.Document().Presets[w.Preset]; own {
			text = "Custom: " + form.Title(w.Preset)
		}
		more.SetOn(other)
		more.SetText(text)
		target.SetValue(w.Target)
		progress.SetValue(s.Progress())
		progress.SetEnabled(w.Target != "" || landed(s)) // a landed turn can be dragged back
		turn.Field("duration").SetValue(w.Duration)
	}
}

func percent(level float64) string { return quantity.Format(math.Round(100*level), "%") }
