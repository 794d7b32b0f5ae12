package timeline

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/timeline/plot"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

func cueObject(s *session.Session, index int) session.Object {
	return session.Object{Kind: session.Cue, Place: s.Place().ID, Index: index}
}

// changeCue returns a change to a cue, which does nothing if the cue has gone.
func changeCue(o session.Object, change func(*weather.Cue)) session.Change {
	return func(document *weather.Document) {
		if cue, ok := o.In(document).(*weather.Cue); ok {
			change(cue)
		}
	}
}

func (t *Track) describeCue(index int) string {
	cue := t.session.Place().Cues[index]
	return fmt.Sprintf("%s at %s, over %s", plot.CueTitle(cue), t.when(cue.At), quantity.Format(cue.Duration, "s"))
}

// dragCue selects a cue, and moves it or its end as one gesture.
func (t *Track) dragCue(index int, end bool, from float64) *drag {
	s := t.session
	o := cueObject(t.session, index)
	label := "Move cue"
	if end {
		label = "Resize cue"
	}
	s.Select(o)
	start := s.Place().Cues[index]
	grabbedAt := t.axis.Time(from)
	snapTo := s.Epoch()
	change := form.Drag(s, label, func(to weather.Cue) session.Change {
		return changeCue(o, func(cue *weather.Cue) { *cue = to })
	})
	last := start
	return &drag{
		move: func(x float64) {
			cue := t.axis.Dragged(start, end, t.axis.Time(x)-grabbedAt, snapTo)
			if cue != last && s.Selection() == o {
				last = cue
				change.Preview(cue)
				t.hint.SetText(t.describeCue(index) + "  ·  Esc cancels")
			}
		},
		finish: func() {
			t.hint.SetText("")
			if last == start {
				change.Cancel()
			} else {
				change.Commit(last)
			}
		},
		cancel: func() {
			t.hint.SetText("")
			change.Cancel()
		},
	}
}

func (t *Track) nudgeCue(index int, seconds float64) {
	t.session.Edit("Move cue", changeCue(cueObject(t.session, index), func(cue *weather.Cue) {
		cue.At = max(0, t.axis.Snap(cue.At+seconds))
	}))
}

// selectCueBeside selects the cue after the selected one in time, or before it. With none selected
// it starts from the playhead.
func (t *Track) selectCueBeside(earlier bool) {
	s := t.session
	cues := t.session.Objects(session.Cue, t.session.Place().ID)
	at := func(o session.Object) float64 { return s.Place().Cues[o.Index].At }
	slices.SortStableFunc(cues, func(a, b session.Object) int { return cmp.Compare(at(a), at(b)) })
	i := slices.Index(cues, s.Selection())
	if i < 0 {
		i, _ = slices.BinarySearchFunc(cues, s.Playhead(), func(o session.Object, t float64) int {
			return cmp.Compare(at(o), t)
		})
	} else if !earlier {
		i++
	}
	if earlier {
		i--
	}
	if len(cues) > 0 {
		s.Select(cues[max(0, min(i, len(cues)-1))])
		t.hint.SetText("Shift with Left or Right moves the cue; Enter changes it")
	}
}

// offerCue asks which weather a new cue turns to.
func (t *Track) offerCue(at float64) {
	s := t.session
	t.show()
	t.showMenu(at, t.targetItems(nil, func(target string) {
		// Zoomed out, a cue of a few seconds would be a cut.
		const leastWidth = 20
		duration := max(s.Place().Weather.Duration, t.axis.Step(leastWidth))
		s.Add(session.Cue, weather.Cue{At: at, Target: target, Duration: min(duration, plot.Hour)})
	}))
}

// offerTargets selects a cue, and offers to retarget or remove it.
func (t *Track) offerTargets(index int) {
	s := t.session
	o := cueObject(t.session, index)
	s.Select(o)
	cue := s.Place().Cues[index]
	items := t.targetItems(&cue.Target, func(target string) {
		s.Edit("Retarget cue", changeCue(o, func(cue *weather.Cue) { cue.Target = target }))
	})
	t.showMenu(cue.At, append(items, fyne.NewMenuItem("Remove the cue", func() { s.Remove(o) })))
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

// showMenu opens a menu above the cues' lane, at an instant.
func (t *Track) showMenu(at float64, items []*fyne.MenuItem) {
	driver := fyne.CurrentApp().Driver()
	menu := widget.NewPopUpMenu(fyne.NewMenu("", items...), t.canvas)
	x := plot.Gutter + max(0, min(t.axis.X(at), t.axis.Width))
	corner := driver.AbsolutePositionForObject(t).AddXY(float32(x), float32(t.lanes.Cues.Top)-menu.MinSize().Height)
	menu.ShowAtPosition(fyne.NewPos(corner.X, max(corner.Y, 0)))
}

// addCueSection relates the selected cue to the playhead, below its fields in Details.
func addCueSection(sh *shell.Shell) {
	s := sh.Session
	sh.AddSection(shell.Section{
		For:   session.Cue,
		Title: "Playhead",
		Order: 20,
		Build: func() (fyne.CanvasObject, func()) {
			cue := func() weather.Cue { return s.Place().Cues[s.Selection().Index] }
			play := ui.NewButton("Play it", ui.IconPlay, func() {
				const runUp = 2 // real seconds
				s.Seek(cue().At - runUp*s.Speed())
				s.SetPlaying(true)
			})
			move := ui.NewButton("Move it here", ui.IconCue, func() {
				s.Edit("Move cue", changeCue(s.Selection(), func(cue *weather.Cue) { cue.At = s.Epoch() }))
			})
			play.Tip = "Play from just before the cue."
			move.Tip = "Start the cue at the playhead."
			where := ui.NewCaption("")
			where.Width = 1
			return ui.Rows(where, container.NewGridWithColumns(2, play, move)), func() {
				c, t := cue(), s.Epoch()
				switch {
				case t < c.At:
					where.SetText("It starts in " + plot.FormatSpan(c.At-t) + ".")
				case t < c.At+c.Duration:
					where.SetText(fmt.Sprintf("Its turn is %.0f%% done.", 100*(t-c.At)/c.Duration))
				default:
					where.SetText("Its turn ended " + plot.FormatSpan(t-c.At-c.Duration) + " ago.")
				}
			}
		},
	})
}
