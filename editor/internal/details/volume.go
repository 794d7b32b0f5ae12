package details

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/gizmo"
	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

// inView returns the centre for a new box that stands where the camera looks.
func inView(s *session.Session, box any) weather.Vec3 {
	body, _ := gizmo.Of(box)
	return body.StandingOn(s.InView()).Position
}

func addVolume(s *session.Session, kind string) {
	v := weather.NewVolume()
	v.ID = kind
	v.Kind = kind
	v.Position = inView(s, &v)
	v.EpochSeconds = s.Epoch()
	v.Seed += uint32(len(s.Place().Volumes))
	s.Add(session.Volume, v)
}

func addShelterBox(s *session.Session) {
	var box weather.ShelterBox
	session.ShelterBox.Row().Reset(&box)
	box.ID = "shelter"
	box.Position = inView(s, &box)
	s.Add(session.ShelterBox, box)
}

// objectRow is a button that selects one of the place's objects, with others to duplicate and remove it.
func objectRow(s *session.Session, kind session.Kind, i int, left fyne.CanvasObject) (fyne.CanvasObject, func()) {
	object := func() session.Object { return session.Object{Kind: kind, Place: s.Place().ID, Index: i} }
	open := ui.NewButton("", "", func() { s.Select(object()) })
	open.Style = ui.Link
	tools := ui.Strip(
		ui.NewTool(ui.IconDuplicate, "Duplicate", func() { s.Duplicate(object()) }),
		ui.NewTool(ui.IconDelete, "Remove", func() { s.Remove(object()) }))
	return container.NewBorder(nil, nil, left, tools, open), func() { open.SetText(s.Name(object())) }
}

func volumesSection(s *session.Session) (fyne.CanvasObject, func()) {
	volumes := ui.NewRepeater(func(i int) (fyne.CanvasObject, func()) {
		enabled := ui.NewCheck("", func(on bool) {
			label := "Disable volume"
			if on {
				label = "Enable volume"
			}
			s.Edit(label, s.InPlace(func(place *weather.Place) { place.Volumes[i].Enabled = on }))
		})
		enabled.Tip = session.Volume.Row().Find("enabled").Help
		row, refresh := objectRow(s, session.Volume, i, enabled)
		return row, func() {
			refresh()
			enabled.SetChecked(s.Place().Volumes[i].Enabled)
		}
	})
	add := ui.Columns()
	for _, kind := range []string{weather.Rain, weather.Snow} {
		button := ui.NewButton(form.Title(kind)+" volume", ui.IconAdd, func() { addVolume(s, kind) })
		button.Tip = "Adds a box of " + kind + ", which presets do not change."
		add.Add(button)
	}
	return ui.Rows(volumes.Container, add), func() { volumes.ShowRows(len(s.Place().Volumes)) }
}

func shelterSection(s *session.Session) (fyne.CanvasObject, func()) {
	f := form.For(s, session.Place, "shelter")
	show := ui.NewCheck("", s.ShowShelter)
	boxes := ui.NewRepeater(func(i int) (fyne.CanvasObject, func()) { return objectRow(s, session.ShelterBox, i, nil) })
	add := ui.NewButton("Shelter box", ui.IconAdd, func() { addShelterBox(s) })
	add.Tip = "Adds a box that forces cover or open air, whatever the scene has."
	showRow := ui.NewRow("Show in viewport", "Tints what is under cover.", show, nil)
	return ui.Rows(f.Container, showRow.Container, boxes.Container, add), func() {
		f.Refresh()
		show.SetChecked(s.ShowsShelter())
		boxes.ShowRows(len(s.Place().Shelter.Boxes))
	}
}

// timingSection is the selected volume's cycle and epoch.
func timingSection(s *session.Session) (fyne.CanvasObject, func()) {
	row := session.Volume.Row().Find("cycle")
	selected := form.Selected(s, session.Volume, "")
	alternate := ui.NewCheck(row.Label, func(on bool) {
		label := "Stop alternating"
		if on {
			label = "Alternate showers"
		}
		s.Edit(label, s.SetCycling(on))
	})
	alternate.Tip = row.Help
	times := form.For(s, session.Volume, "cycle")
	epoch := form.For(s, session.Volume, "", "epochSeconds")
	keep := ui.NewCheck("Keep phase", func(on bool) { s.Prefer(func(p *session.Preferences) { p.KeepPhase = on }) })
	keep.Tip = "Changing a volume's settings starts its cycle afresh at the playhead, unless this is ticked."
	phase := ui.NewLabel("")
	phase.Width = 100
	now := ui.NewRow("Now", "Where the cycle stands at the playhead.", phase, nil)

	return ui.Rows(alternate, times.Container, now.Container, epoch.Container, keep), func() {
		v := selected(s.Document()).(*weather.Volume)
		alternate.SetChecked(v.Cycle != nil)
		alternate.SetMixed(session.Differ(s, func(v *weather.Volume) any { return v.Cycle != nil }))
		times.Refresh()
		ui.SetVisible(times.Container, v.Cycle != nil)
		phase.SetText(describeSpell(v, s.Playhead()))
		epoch.Refresh()
		keep.SetChecked(s.Preferences().KeepPhase)
	}
}

var spellNames = [...]string{
	weather.ClearSpell: "Clear spell",
	weather.FadingIn:   "Fading in",
	weather.Shower:     "Shower",
	weather.FadingOut:  "Fading out",
}

func describeSpell(v *weather.Volume, t float64) string {
	switch {
	case !v.Enabled:
		return "Disabled"
	case v.Cycle == nil:
		return "Falling steadily"
	}
	spell, elapsed, length := v.SpellAt(t)
	return fmt.Sprintf("%s, %s left", spellNames[spell], quantity.FormatSpan(length-elapsed-1e-3))
}
