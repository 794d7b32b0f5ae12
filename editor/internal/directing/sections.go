package directing

import (
	"math"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/weather"
)

func (d *Director) addSections() {
	add := d.shell.AddSectionFrom
	add(shell.Section{For: session.Clip, Title: "Clip", Order: 10}, clipSection)
	add(shell.Section{For: session.Clip, Title: "Add at the playhead", Order: 20}, d.addingSection)
	add(shell.Section{For: session.Clip, Title: "Playing it", Order: 30}, playingSection)
	add(shell.Section{For: session.Strike, Title: "Strike", Order: 10}, d.strikeSection)
	add(shell.Section{For: session.Key, Title: "Key", Order: 10}, keySection)
	add(shell.Section{For: session.Play, Title: "Play", Order: 10}, playSection)
}

// selected returns the selected object, which must be a T.
func selected[T any](s *session.Session) *T { return s.Selection().In(s.Document()).(*T) }

func clipSection(s *session.Session) (fyne.CanvasObject, func()) {
	f := form.For(s, session.Clip, "", "id", "length", "easeSeconds")
	field := f.Field("length")
	field.Default = nil
	length := field.Control.(*ui.Number)
	length.Format = quantity.FormatClipTime
	return f.Container, func() {
		// A clip cannot end before the last thing in it starts.
		length.Range.Min = field.Param.Min
		for _, kind := range session.TimedKinds {
			for _, o := range s.Directed(kind) {
				length.Range.Min = max(length.Range.Min, s.Span(o).At)
			}
		}
		f.Refresh()
	}
}

func (d *Director) addingSection(*session.Session) (fyne.CanvasObject, func()) {
	tile := func(text string, icon ui.Icon, tip, command string) *ui.Button {
		button := ui.NewButton(text, icon, nil)
		button.Style = ui.Tile
		button.Tip = tip
		button.OnTapped = func() {
			if c := d.shell.Command(command); c.Items != nil {
				ui.ShowMenu(button, c.Items())
			} else {
				c.Run()
			}
		}
		return button
	}
	return ui.Columns(
		tile("Cue", ui.IconCue, "Turns the weather of the whole place (C).", "Cue at the Playhead"),
		tile("Storm", ui.IconStorm, "Sends a storm over what you are looking at.", "Storm at the Playhead"),
		tile("Bolt", ui.IconBolt, "Then click in the viewport where it strikes (B).", "Bolt at the Playhead"),
		tile("Hour", ui.IconSunset, "Keys the time of day.", "Key for the Hour"),
		tile("Wind", ui.IconMist, "Keys the wind.", "Key for the Wind"),
	), func() {}
}

func playingSection(s *session.Session) (fyne.CanvasObject, func()) {
	note := ui.NewNote("", ui.ColorMuted)
	place := ui.NewButton("Put it on the place's timeline", ui.IconClip, func() {
		id := s.Clip().ID
		s.CloseClip()
		s.Add(session.Play, weather.Play{Clip: id, At: math.Floor(s.Playhead())})
	})
	place.Tip = "Closes the clip, and adds a play of it at the place's playhead."
	return ui.Rows(note, place), func() {
		plays := 0
		for _, play := range s.Place().Plays {
			if play.Clip == s.Clip().ID {
				plays++
			}
		}
		text := "A game starts the clip by its name, and Share plays it in a room."
		if plays > 0 {
			text += " The place's timeline has " + human.Count(plays, "play") + " of it."
		}
		if s.Place().Weather.Source != weather.SourceManual {
			text += " It is shown over the weather of " + weather.Time(s.Origin()).Format("2 Jan 2006, 15:04 UTC") + ". With a play on the place's timeline, that is the time of the first."
		}
		note.SetText(text)
	}
}

func (d *Director) strikeSection(s *session.Session) (fyne.CanvasObject, func()) {
	f := form.For(s, session.Strike, "")
	f.Field("position").Default = nil
	aim := ui.NewButton("Aim it again", ui.IconBolt, d.AimAgain)
	aim.Tip = "Then click in the viewport where it strikes."
	crowded := ui.NewNote("", ui.ColorMuted)
	return ui.Rows(f.Container, crowded, aim), func() {
		f.Refresh()
		note := ""
		if followsClosely(s.Direction().Strikes, s.Selection().Index) {
			note = "Another bolt strikes less than half a second before this one. Only the first shows, to limit flashing."
		}
		crowded.SetText(note)
	}
}

// followsClosely reports whether a strike comes so soon after another that the flash limit may drop it.
func followsClosely(strikes []weather.AuthoredStrike, index int) bool {
	const leastGap = 0.5
	for i, other := range strikes {
		gap := strikes[index].At - other.At
		if gap < leastGap && (gap > 0 || gap == 0 && i < index) {
			return true
		}
	}
	return false
}

func playSection(s *session.Session) (fyne.CanvasObject, func()) {
	clip := ui.NewChoice(func() (options []ui.Option) {
		for _, clip := range s.Place().Clips {
			options = append(options, ui.Option{Value: clip.ID, Label: clip.ID})
		}
		return options
	}, func(id string) {
		s.Edit("Set clip", session.InEdited(s, func(play *weather.Play) { play.Clip = id }))
	})
	f := form.For(s, session.Play, "", "at")
	open := ui.NewButton("Open the clip", ui.IconClip, func() { Open(s, selected[weather.Play](s).Clip) })
	return ui.Rows(ui.NewRow("Clip", "The clip that starts.", clip.Button, nil).Container, f.Container, open), func() {
		clip.SetValue(selected[weather.Play](s).Clip)
		f.Refresh()
	}
}
