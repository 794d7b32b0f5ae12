package timeline

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/squall/squall/editor/internal/directing"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/timeline/plot"
	"github.com/squall/squall/weather"
)

// invitation says what a click on an empty spot of a lane does.
func invitation(kind session.Kind, channel session.Channels) string {
	switch {
	case kind == session.Play:
		return "Click to play a clip"
	case kind == session.Storm:
		return "Click to send a storm"
	case kind == session.Strike:
		return "Click to aim a bolt"
	case channel == session.HourChannel:
		return "Click to key the time of day"
	case channel == session.WindChannel:
		return "Click to key the wind"
	}
	return "Click to place a cue"
}

// place adds a thing at a time, or asks what it needs to know first.
func (t *Track) place(kind session.Kind, channel session.Channels, at float64) {
	switch kind {
	case session.Play:
		t.showMenu(at, directing.PlayItems(t.session, at))
	case session.Storm:
		t.showMenu(at, t.director.StormItems(at))
	case session.Strike:
		t.director.AimNew(at)
	case session.Key:
		t.director.AddKey(channel, at)
	default:
		t.offerCue(at)
	}
}

// offerCue asks which weather a new cue turns to.
func (t *Track) offerCue(at float64) {
	s := t.session
	t.show()
	// Zoomed out, a cue of a few seconds would be a cut.
	const leastWidth = 20
	duration := max(s.Place().Weather.Duration, t.axis.Step(leastWidth))
	if t.axis.InClip() {
		duration = t.axis.Step(3 * leastWidth) // the place's own pace says nothing of a clip's
	}
	add := func(target string) {
		s.Add(session.Cue, weather.Cue{At: at, Target: target, Duration: min(duration, plot.Hour)})
	}
	timeline := s.ClipObject()
	more := fyne.NewMenuItem("More in the Library…", func() {
		t.Library.PickWeather(func(preset string) {
			if s.ClipObject() == timeline { // the cue's time means nothing on another
				t.show()
				add(preset)
			}
		})
	})
	t.showMenu(at, append(t.targetItems(nil, add), more))
}

// offerChanges selects a thing, and offers to change or remove it.
func (t *Track) offerChanges(th thing) {
	s, o := t.session, th.Object
	s.Select(o)
	var items []*fyne.MenuItem
	remove := func() { s.Remove(o) }
	switch value := o.In(s.Document()).(type) {
	case *weather.Cue:
		items = t.targetItems(&value.Target, func(target string) {
			s.Edit("Retarget cue", func(document *weather.Document) {
				if cue, ok := o.In(document).(*weather.Cue); ok {
					cue.Target = target
				}
			})
		})
	case *weather.Play:
		items = append(items, fyne.NewMenuItem("Open the clip", func() { directing.Open(s, value.Clip) }))
	case *weather.AuthoredStrike:
		items = append(items, fyne.NewMenuItem("Aim it again", t.director.AimAgain))
	case *weather.Keyframe:
		remove = func() {
			s.Edit("Remove key", func(document *weather.Document) { session.TakeKey(document, o, th.channel) })
		}
	}
	t.showMenu(s.Span(o).At, append(items, fyne.NewMenuItem("Remove the "+o.Kind.String(), remove)))
}

func (t *Track) targetItems(current *string, choose func(target string)) (items []*fyne.MenuItem) {
	for _, target := range append(t.session.World().Presets(), "") {
		if target == "" {
			items = append(items, fyne.NewMenuItemSeparator())
		}
		items = append(items, &fyne.MenuItem{
			Label:   plot.CueTitle(weather.Cue{Target: target}),
			Checked: current != nil && *current == target,
			Action:  func() { choose(target) },
		})
	}
	return items
}

// showMenu opens a menu above the lanes, at a time.
func (t *Track) showMenu(at float64, items []*fyne.MenuItem) {
	driver := fyne.CurrentApp().Driver()
	menu := widget.NewPopUpMenu(fyne.NewMenu("", items...), t.canvas)
	x := plot.Gutter + max(0, min(t.axis.X(at), t.axis.Width))
	corner := driver.AbsolutePositionForObject(t).AddXY(float32(x), float32(t.lanes.Cues.Top)-menu.MinSize().Height)
	menu.ShowAtPosition(fyne.NewPos(corner.X, max(corner.Y, 0)))
	// Fyne clears the focus after the MouseUp that opens the menu, which would leave it deaf to the arrow keys.
	t.session.Post(func() {
		if menu.Visible() {
			t.canvas.Focus(menu)
		}
	})
}
