package climatepanel

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

func addOccasion(s *session.Session, occasion weather.Occasion) {
	s.Edit("Add occasion", s.InPlace(func(place *weather.Place) {
		place.Occasions = append(place.Occasions, occasion)
	}))
}

func occasionsSection(s *session.Session) (fyne.CanvasObject, func()) {
	rows := ui.NewRepeater(func(index int) (fyne.CanvasObject, func()) {
		f := form.New(s, session.Place.Row().Find("occasions"), func(document *weather.Document) any {
			if place := document.Place(s.Place().ID); place != nil && index < len(place.Occasions) {
				return &place.Occasions[index]
			}
			return nil
		})
		for _, field := range []*form.Field{f.Field("from"), f.Field("to")} {
			field.Change = func(value any) session.Change {
				return s.SetOccasionDate(index, field.Param, value.(string))
			}
		}
		remove := ui.NewTool(ui.IconDelete, "Remove this occasion", func() {
			s.Edit("Remove occasion", s.InPlace(func(place *weather.Place) {
				place.Occasions = slices.Delete(place.Occasions, index, index+1)
			}))
		})
		title := ui.NewHeading(fmt.Sprint("Occasion ", index+1))
		return ui.Rows(ui.Strip(title, layout.NewSpacer(), remove), f.Container), f.Refresh
	})
	add := ui.NewButton("Add an occasion today", ui.IconAdd, func() {
		t := s.Playhead()
		today := s.World().Calendar().DateAt(t).String()
		addOccasion(s, weather.NewOccasion(s.Sampler().State(t), today, today))
	})
	add.Tip = "Holds the present weather on the playhead's date, every year. You can also drag over a strip in the Climate panel."
	return ui.Rows(rows.Container, add), func() { rows.ShowRows(len(s.Place().Occasions)) }
}

func neighboursSection(s *session.Session) (fyne.CanvasObject, func()) {
	rows := ui.NewRepeater(func(index int) (fyne.CanvasObject, func()) {
		name := ui.NewLabel("")
		name.Width = 40
		remove := ui.NewTool(ui.IconDelete, "Remove this neighbour", func() {
			s.Edit("Remove neighbour", s.InPlace(func(place *weather.Place) {
				place.Neighbours = slices.Delete(place.Neighbours, index, index+1)
			}))
		})
		return container.NewBorder(nil, nil, nil, remove, name), func() { name.SetText(s.Place().Neighbours[index]) }
	})
	add := func(name string) error {
		other := s.Document().Place(name)
		if name == "" {
			return nil
		}
		if other != nil && !canBorder(s.Place(), other) {
			return fmt.Errorf("%q cannot be added as a neighbour; Choose lists the places that can", other.ID)
		}
		return s.TryEdit("Add neighbour", s.InPlace(func(place *weather.Place) {
			place.Neighbours = append(place.Neighbours, name)
		}))
	}
	typed := ui.NewTextField(func(name string) error {
		return add(strings.TrimSpace(name))
	})
	typed.SetOnRefused(s.Warn)
	menu := ui.NewMenuButton("Choose", func() (items []*fyne.MenuItem) {
		// A large world offers the places that are listed near this one; any other can be typed.
		const reach = 15
		places := s.Document().Places
		here := s.PlaceIndex()
		for i := max(0, here-reach); i < min(len(places), here+reach+1); i++ {
			id := places[i].ID
			items = append(items, &fyne.MenuItem{
				Label:    id,
				Disabled: !canBorder(s.Place(), &places[i]),
				Action:   func() { s.Warn(add(id)) },
			})
		}
		return items
	})
	adder := ui.NewRow("Add by name", "A place that can be walked to from here.", typed, nil)
	warnings := ui.NewNote("", theme.ColorNameWarning)
	var checked drawnFor
	return ui.Rows(rows.Container, container.NewBorder(nil, nil, nil, menu, adder.Container), warnings), func() {
		rows.ShowRows(len(s.Place().Neighbours))
		if now := (drawnFor{world: s.World(), place: s.Place().ID}); now != checked {
			checked = now
			warnings.SetText(borderWarnings(s))
		}
	}
}

func canBorder(place, other *weather.Place) bool {
	return other.ID != place.ID && !slices.Contains(place.Neighbours, other.ID)
}

// borderWarnings returns the warnings about the borders of the place shown, from either side.
func borderWarnings(s *session.Session) string {
	var lines []string
	name := fmt.Sprintf("%.64q", s.Place().ID)
	for _, warning := range s.World().Warnings(s.Now()) {
		if strings.Contains(warning.Path, ".neighbours[") && strings.Contains(warning.Message, name) {
			lines = append(lines, warning.Message+".")
		}
	}
	return strings.Join(lines, "\n")
}
