package outliner

import (
	"strings"

	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

var icons = [...]ui.Icon{
	session.Place:      ui.IconPlace,
	session.Volume:     ui.IconVolume,
	session.ShelterBox: ui.IconShelter,
	session.Emitter:    ui.IconEmitter,
	session.Zone:       ui.IconZone,
	session.Storm:      ui.IconStorm,
	session.Clip:       ui.IconClip,
}

// A row is one line of the tree.
type row struct {
	session.Object
	id       string
	disabled bool
	fold     ui.Icon   // of a place that holds something
	level    *levelRow // set for a part of the place's level, or a heading among them
}

// contents appends the rows of what a place holds.
func contents(rows []row, place *weather.Place) []row {
	add := func(kind session.Kind, index int, id string, enabled bool) {
		rows = append(rows, row{
			Object:   session.Object{Kind: kind, Place: place.ID, Index: index},
			id:       id,
			disabled: !enabled,
		})
	}
	for i := range place.Clips {
		add(session.Clip, i, place.Clips[i].ID, true)
	}
	for i := range place.Zones {
		add(session.Zone, i, place.Zones[i].ID, true)
	}
	for i := range place.Storms {
		add(session.Storm, i, place.Storms[i].ID, true)
	}
	for i := range place.Volumes {
		add(session.Volume, i, place.Volumes[i].ID, place.Volumes[i].Enabled)
	}
	for i := range place.Shelter.Boxes {
		add(session.ShelterBox, i, place.Shelter.Boxes[i].ID, place.Shelter.Enabled)
	}
	for i := range place.Emitters {
		add(session.Emitter, i, place.Emitters[i].ID, place.Emitters[i].Enabled)
	}
	return rows
}

// listRows makes the tree. A search shows whatever matches, folded or not, under its place.
func (o *outliner) listRows() {
	search := param.Fold(o.search.Text)
	places := o.s.Document().Places
	matches := func(id string) bool { return search == "" || strings.Contains(param.Fold(id), search) }
	o.level.update(search)
	var held []row
	o.rows = o.rows[:0]
	for i := range places {
		place, at := &places[i], len(o.rows)
		held = contents(held[:0], place)
		o.rows = append(o.rows, row{Object: session.Object{Place: place.ID}, id: place.ID})
		named := matches(place.ID)
		for _, r := range held {
			if named && o.open(place.ID) || search != "" && matches(r.id) {
				o.rows = append(o.rows, r)
			}
		}
		hasLevel := place.ID == o.s.Place().ID && o.s.Level() != nil
		if hasLevel && (search != "" || o.open(place.ID)) {
			for j := range o.level.rows {
				o.rows = append(o.rows, row{Object: session.Object{Place: place.ID}, level: &o.level.rows[j]})
			}
		}
		switch {
		case len(o.rows) > at+1:
			o.rows[at].fold = ui.IconDown
		case !named:
			o.rows = o.rows[:at]
		case len(held) > 0, hasLevel:
			o.rows[at].fold = ui.IconRight
		}
	}
}

// open reports whether a place is unfolded. Until the user chooses, only the place shown is.
func (o *outliner) open(place string) bool {
	open, chosen := o.unfolded[place]
	return open || !chosen && place == o.s.Place().ID
}

func (o *outliner) item(index int) ui.Item {
	if index >= len(o.rows) {
		return ui.Item{}
	}
	r := o.rows[index]
	if r.level != nil {
		return o.level.item(*r.level)
	}
	item := ui.Item{
		Icon:      icons[r.Kind],
		IconColor: ui.ColorMuted,
		Text:      r.id,
		Indent:    2,
		Fold:      r.fold,
		Action:    ui.IconVisible,
		Marked:    o.s.Several() && o.s.IsSelected(r.Object),
	}
	if r.id == "" {
		item.Text = o.s.Name(r.Object)
	}
	if r.Kind == session.Place {
		item.Indent = 1
		if r.Place == o.s.Place().ID {
			item.IconColor = theme.ColorNameHyperlink
		}
	}
	if r.Kind == session.Clip {
		item.Action = ""
	}
	if r.disabled {
		item.Detail = "off"
	}
	if o.s.Hidden(r.Object) {
		item.Faded = true
		item.Action = ui.IconHidden
	}
	return item
}
