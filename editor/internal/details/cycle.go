package details

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/weather"
)

// maxEntryRows bounds the rows drawn. A longer sequence is edited as text.
const maxEntryRows = 24

// parseSequence reads presets between commas, each by its name or by the title that the editor shows.
func parseSequence(world *weather.World, typed string) (names []string, err error) {
	for word := range strings.SplitSeq(typed, ",") {
		word = strings.TrimSpace(word)
		if word == "" {
			continue
		}
		name, err := world.PresetName(word)
		if err != nil {
			return nil, unknownPreset(world, word)
		}
		names = append(names, name)
	}
	return names, nil
}

func unknownPreset(world *weather.World, typed string) error {
	titleOf := map[string]string{}
	var spellings []string
	for _, name := range world.Presets() {
		title := form.Title(name)
		titleOf[name] = title
		titleOf[title] = title
		spellings = append(spellings, title, name)
	}
	if nearest, likely := human.Nearest(typed, spellings); likely {
		return fmt.Errorf("%.64q is not a preset; did you mean %q?", typed, titleOf[nearest])
	}
	return fmt.Errorf("%.64q is not a preset; put commas between presets, or choose them with “Add to the sequence”", typed)
}

// formatSequence writes titles, but the name of a preset whose title would be read as another's.
func formatSequence(world *weather.World, names []string) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = form.Title(name)
		if read, _ := world.PresetName(words[i]); read != name {
			words[i] = name
		}
	}
	return strings.Join(words, ", ")
}

// cycleSwitch is ticked while the weather cycles. Ticking it with no sequence makes one to start from.
func cycleSwitch(s *session.Session) (fyne.CanvasObject, func()) {
	check := ui.NewCheck("", func(on bool) {
		label := "Stop the cycle"
		if on {
			label = "Start the cycle"
		}
		preset := standing(s).Preset
		s.Edit(label, s.Steer(func(w *weather.Weather) {
			w.Cycling = on
			for _, name := range []string{preset, "clear", "rain"} {
				if on && len(w.Sequence) < 2 && !slices.Contains(w.Sequence, name) {
					w.Sequence = append(w.Sequence, name)
				}
			}
		}))
	})
	row := ui.NewRow("Cycle", "Runs through the presets of the Cycle section, again and again. Switching it off keeps the list.", check, nil)
	return row.Container, func() {
		w := &s.Place().Weather
		check.SetChecked(w.Cycling && len(w.Sequence) >= 2)
		if len(w.Sequence) >= 2 {
			check.SetText(human.Count(len(w.Sequence), "preset"))
		} else {
			check.SetText("")
		}
	}
}

func cycleSection(s *session.Session) (fyne.CanvasObject, func()) {
	f := weatherForm(s, "hold")
	edit := func(label string, change func([]string) []string) {
		s.Edit(label, s.Steer(func(w *weather.Weather) { w.Sequence = change(w.Sequence) }))
	}
	text := ui.NewTextField(func(typed string) error {
		names, err := parseSequence(s.World(), typed)
		if err != nil {
			return err
		}
		return s.TryEdit("Set sequence", s.Steer(func(w *weather.Weather) { w.Sequence = names }))
	})
	text.SetOnRefused(s.Warn)
	text.Placeholder = "Clear, Light rain, Storm"
	entries := ui.NewRepeater(func(i int) (fyne.CanvasObject, func()) { return entryRow(s, i, edit) })
	add := ui.NewMenuButton("Add to the sequence", func() []*fyne.MenuItem {
		return presetItems(s.World().Presets(), "", func(name string) {
			edit("Add "+form.Phrase(name)+" to the sequence", func(names []string) []string { return append(names, name) })
		})
	})
	note := ui.NewNote("", ui.ColorMuted)
	textRow := ui.NewRow("Sequence", "Presets to cycle through, separated by commas.", text, nil)
	textRow.Stack()

	var place string
	return ui.Rows(textRow.Container, entries.Container, add, f.Container, note), func() {
		if place != s.Place().ID {
			place = s.Place().ID
			text.Abandon()
		}
		names := s.Place().Weather.Sequence
		f.Refresh()
		text.SetText(formatSequence(s.World(), names))
		entries.ShowRows(min(len(names), maxEntryRows))
		switch {
		case len(names) < 2:
			note.SetText("The weather cycles once the sequence has two presets.")
		case !s.Place().Weather.Cycling:
			note.SetText("Tick Cycle, above, to run the sequence.")
		default:
			note.SetText("")
		}
	}
}

func entryRow(s *session.Session, i int, edit func(label string, change func([]string) []string)) (fyne.CanvasObject, func()) {
	name := ui.NewMenuButton("", func() []*fyne.MenuItem {
		return presetItems(s.World().Presets(), s.Place().Weather.Sequence[i], func(name string) {
			edit("Change the sequence", func(names []string) []string { return slices.Replace(names, i, i+1, name) })
		})
	})
	swap := func(icon ui.Icon, tip string, j int) *ui.Button {
		return ui.NewTool(icon, tip, func() {
			edit("Reorder the sequence", func(names []string) []string {
				names[i], names[j] = names[j], names[i]
				return names
			})
		})
	}
	up := swap(ui.IconUp, "Earlier", i-1)
	down := swap(ui.IconDown, "Later", i+1)
	remove := ui.NewTool(ui.IconClose, "Remove from the sequence", func() {
		edit("Remove from the sequence", func(names []string) []string { return slices.Delete(names, i, i+1) })
	})
	return container.NewBorder(nil, nil, nil, ui.Strip(up, down, remove), name), func() {
		names := s.Place().Weather.Sequence
		name.SetText(fmt.Sprintf("%d.  %s", i+1, form.Title(names[i])))
		up.SetEnabled(i > 0)
		down.SetEnabled(i < len(names)-1)
	}
}
