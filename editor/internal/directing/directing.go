// Package directing is the making of clips and of what goes into them: their commands, their
// sections of Details, and aiming a bolt in the viewport. The timeline shows and moves them.
package directing

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

// A Director adds things to the timeline, for its lanes and for the Add menu alike.
type Director struct {
	shell *shell.Shell
	s     *session.Session
	aim   *aim // nil unless a bolt is being aimed
	// AimCommand aims a bolt at the playhead.
	AimCommand *shell.Command
}

// Install adds the commands, the sections and the viewport's tool, which must come before those that select.
func Install(sh *shell.Shell) *Director {
	s := sh.Session
	d := &Director{shell: sh, s: s}
	inClip := func() bool { return s.Clip() != nil }
	add := func(c shell.Command) *shell.Command {
		c.Menu, c.Group = "Add", 20
		return sh.AddCommand(c)
	}
	add(shell.Command{Label: "Clip", Run: d.newClip})
	add(shell.Command{Label: "Storm at the Playhead", Items: d.stormItemsAtPlayhead})
	d.AimCommand = add(shell.Command{Label: "Bolt at the Playhead", Keys: "B", Run: d.toggleAim, Checked: func() bool { return d.aim != nil }})
	add(shell.Command{Label: "Key for the Hour", Enabled: inClip, Run: func() { d.AddKey(session.HourChannel, s.LocalEpoch()) }})
	add(shell.Command{Label: "Key for the Wind", Enabled: inClip, Run: func() { d.AddKey(session.WindChannel, s.LocalEpoch()) }})
	sh.AddCommand(shell.Command{Menu: "Play", Group: 15, Label: "Clips", Items: d.ClipItems})
	d.addSections()
	d.addViewportTool()
	return d
}

func (d *Director) newClip() {
	d.s.Add(session.Clip, weather.NewClip("clip"))
	d.shell.Command("Timeline").Run()
	d.shell.ShowDetails()
}

// Open opens the clip of the place shown that has an id.
func Open(s *session.Session, id string) {
	index := slices.IndexFunc(s.Place().Clips, func(clip weather.Clip) bool { return clip.ID == id })
	s.Select(s.Object(session.Clip, index))
}

// ClipItems is the menu that opens a clip or the place's own timeline, and makes, copies and deletes clips.
func (d *Director) ClipItems() []*fyne.MenuItem {
	s := d.s
	open := s.Clip()
	items := []*fyne.MenuItem{{Label: "The Place's Timeline", Checked: open == nil, Action: s.CloseClip}}
	for _, clip := range s.Place().Clips {
		items = append(items, &fyne.MenuItem{
			Label:   ui.Shorten(clip.ID, 40),
			Checked: open != nil && open.ID == clip.ID,
			Action:  func() { Open(s, clip.ID) },
		})
	}
	return append(items,
		fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem("New Clip", d.newClip),
		&fyne.MenuItem{Label: "Rename the Clip", Disabled: open == nil, Action: d.renameClip},
		&fyne.MenuItem{Label: "Duplicate the Clip", Disabled: open == nil, Action: func() { s.Duplicate(s.ClipObject()) }},
		&fyne.MenuItem{Label: "Delete the Clip", Disabled: open == nil, Action: func() { s.Remove(s.ClipObject()) }},
	)
}

func (d *Director) renameClip() {
	d.s.Select(d.s.ClipObject())
	d.shell.Command("Rename").Run()
}

// PlayItems is the menu of the clips that can be played at an instant of the place's timeline.
func PlayItems(s *session.Session, at float64) (items []*fyne.MenuItem) {
	for _, clip := range s.Place().Clips {
		items = append(items, fyne.NewMenuItem(ui.Shorten(clip.ID, 40), func() {
			s.Add(session.Play, weather.Play{Clip: clip.ID, At: at})
		}))
	}
	return items
}
