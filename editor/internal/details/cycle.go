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
	"github.com/squall/squall/weather"
)

// maxEntryRows bounds the rows drawn. A longer sequence is edited as text.
const maxEntryRows = 24

func cycleSection(s *session.Session) (fyne.CanvasObject, func()) {
	f := weatherForm(s, "cycling", "hold")
	edit := func(label string, change func([]string) []string) {
		s.Edit(label, s.Steer(func(w *weather.Weather) { w.Sequence = change(w.Sequence) }))
	}
	text := ui.NewTextField(func(typed string) error {
		edit("Set sequence", func([]string) []string {
			return strings.FieldsFunc(typed, func(r rune) bool { return r == ',' })
		})
		return nil
	})
	text.Placeholder = "clear, mist, rain"
	entries := ui.NewRepeater(func(i int) (fyne.CanvasObject, func()) { return entryRow(s, i, edit) })
	add := ui.NewMenuButton("Add to the sequence", func() []*fyne.MenuItem {
		return presetItems(s.World().Presets(), "", func(name string) {
			edit("Add "+name+" to the sequence", func(names []string) []string { return append(names, name) })
		})
	})
	note := ui.NewNote("", ui.ColorMuted)
	textRow := ui.NewRow("Sequence", "Presets to cycle through, separated by commas.", text, nil)

	return ui.Rows(f.Container, textRow.Container, entries.Container, add, note), func() {
		names := s.Place().Weather.Sequence
		f.Refresh()
		text.SetText(strings.Join(names, ", "))
		entries.ShowRows(min(len(names), maxEntryRows))
		if len(names) < 2 {
			note.SetText("The weather cycles once the sequence has two presets.")
		} else {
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
