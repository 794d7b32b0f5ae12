// Package timeline is the Timeline panel: the playhead, the weather ahead, and what directs it, in a place or in one of its clips.
package timeline

import (
	"context"
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/squall/squall/editor/internal/directing"
	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/timeline/plot"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

var (
	speeds = []float64{0.1, 0.25, 0.5, 1, 2, 5, 10, plot.Minute, 10 * plot.Minute, plot.Hour, plot.Day}
	spans  = []float64{
		plot.MinSpan, 10, 30, 2 * plot.Minute, 10 * plot.Minute, plot.Hour, 6 * plot.Hour,
		plot.Day, 7 * plot.Day, 30 * plot.Day, 90 * plot.Day, plot.MaxSpan,
	}
)

// The widths of the time field, for a date and for a time in a clip.
const dateWidth, clipTimeWidth = 156, 68

type panel struct {
	session *session.Session
	track   *Track
	search  *session.Task

	speed, span, clips, loop *ui.Button
	clockRoom                *fyne.Container
	bar                      *fyne.Container
	clock                    *ui.TextField
}

// Install adds the panel, and its commands to the Play, View and Add menus. The caller sets the track's Library.
func Install(sh *shell.Shell, director *directing.Director) *Track {
	s := sh.Session
	p := &panel{session: s, track: newTrack(s, director, sh.Window.Canvas())}
	command := func(menu, label, keys string, icon ui.Icon, run func()) *ui.Button {
		c := sh.AddCommand(shell.Command{Menu: menu, Group: 20, Label: label, Keys: keys, Run: run})
		return sh.Button(c, icon)
	}
	next := command("Play", "Jump to Next Change", "N", ui.IconNext, func() { p.jump(false) })
	previous := command("Play", "Jump to Previous Change", "Shift+N", ui.IconPrevious, func() { p.jump(true) })
	cue := command("Add", "Cue at the Playhead", "C", ui.IconCue, func() { p.track.offerCue(s.LocalEpoch()) })
	zoomIn := command("View", "Zoom the Timeline In", "=", ui.IconZoomIn, func() { p.zoom(true) })
	zoomOut := command("View", "Zoom the Timeline Out", "-", ui.IconZoomOut, func() { p.zoom(false) })
	sh.AddCommand(shell.Command{Menu: "Play", Group: 20, Label: "Speed", Items: p.speedItems})

	p.speed = ui.NewMenuButton("", p.speedItems)
	p.span = ui.NewMenuButton("", p.spanItems)
	p.speed.Tip = "The speed of play."
	p.span.Tip = "How much time the timeline shows. The wheel zooms; with Shift, or a drag with the middle button, it pans."
	p.clips = ui.NewMenuButton("", director.ClipItems)
	p.clips.SetIcon(ui.IconClip)
	p.clips.Tip = "Opens a clip, such as a cutscene's weather, or the place's own timeline."
	p.clock = ui.NewTextField(p.seekTyped)
	p.clock.SetOnRefused(s.Warn)
	p.loop = sh.Button(p.addLoopCommand(sh), ui.IconLoop)
	p.loop.Tip += "\nShift+drag on the ruler loops a part of it."
	snap := sh.Button(p.addSnapCommand(sh), ui.IconSnap)
	snap.Tip += "\nThings cling to round times, the playhead and each other. Holding Ctrl switches this."
	p.track.onZoom = func() { p.span.SetText(plot.FormatSpan(p.track.axis.Span)) }

	fixed := func(width float32, object fyne.CanvasObject) fyne.CanvasObject {
		return container.NewGridWrap(fyne.NewSize(width, ui.RowHeight), object)
	}
	p.clockRoom = container.NewGridWrap(fyne.NewSize(dateWidth, ui.RowHeight), p.clock)
	left := ui.Strip(p.clips, p.clockRoom, fixed(76, p.speed), p.loop, previous, next, cue, sh.Button(director.AimCommand, ui.IconBolt))
	right := ui.Strip(snap, zoomOut, fixed(80, p.span), zoomIn)
	p.bar = container.NewBorder(nil, nil, left, right, ui.Inset(ui.Gap, 0, p.track.hint))
	tab := sh.AddPanel(ui.Bottom, shell.Panel{
		Title:   "Timeline",
		Content: container.NewBorder(ui.Inset(ui.Gap, 1, p.bar), nil, nil, nil, p.track),
		Refresh: p.refresh,
		On:      session.SampleChanged | session.PreferencesChanged,
	})
	p.track.show = tab.Show
	addSections(sh)
	return p.track
}

func (p *panel) addLoopCommand(sh *shell.Shell) *shell.Command {
	s := p.session
	return sh.AddCommand(shell.Command{
		Menu:    "Play",
		Group:   15,
		Label:   "Loop the Clip",
		Keys:    "L",
		Enabled: func() bool { return s.Clip() != nil },
		Checked: func() bool { return s.Loop().On },
		Run:     func() { s.SetLoop(session.Loop{On: !s.Loop().On}) },
	})
}

func (p *panel) addSnapCommand(sh *shell.Shell) *shell.Command {
	return sh.AddCommand(shell.Command{
		Menu:    "Edit",
		Group:   30,
		Label:   "Snap on the Timeline",
		Checked: func() bool { return p.track.snapping },
		Run: func() {
			p.track.snapping = !p.track.snapping
			sh.RefreshCommands()
		},
	})
}

// seekTyped moves the playhead to a typed time, and hands the keys back, so that Space plays from there.
func (p *panel) seekTyped(text string) error {
	s := p.session
	t, err := quantity.ParseTime(text, s.Now())
	if s.Clip() != nil {
		t, err = quantity.ParseClipTime(text, s.Clip().Length+s.Clip().EaseSeconds)
	}
	if err != nil {
		return err
	}
	s.SeekLocal(t)
	s.Post(func() { // the field takes the focus once this returns
		if p.track.canvas.Focused() == p.clock {
			ui.Unfocus(p.clock)
		}
	})
	return nil
}

func (p *panel) refresh() {
	s, clip := p.session, p.session.Clip()
	t, format := s.Epoch(), quantity.FormatTime
	title, width := "Clips", float32(dateWidth)
	p.clock.Tip = "The playhead, in UTC. Type a date and a time, Unix seconds, or now."
	if clip != nil {
		t, format = s.Local(), quantity.FormatClipTime
		title, width = ui.Shorten(clip.ID, 14), clipTimeWidth
		p.clock.Tip = "The playhead, from the clip's start. Type minutes and seconds, such as 1:30."
	}
	if s.Playing() {
		t = math.Floor(t) // each new text is a new texture
	}
	p.clock.SetText(format(t))
	p.speed.SetText(speedText(s.Speed()))
	if p.clips.Text() != title || p.loop.Visible() != (clip != nil) {
		p.clips.SetText(title)
		ui.SetVisible(p.loop, clip != nil)
		p.clockRoom.Layout = layout.NewGridWrapLayout(fyne.NewSize(width, ui.RowHeight))
		p.bar.Refresh()
	}
	p.track.update()
}

func speedText(speed float64) string {
	if speed >= plot.Minute {
		return plot.FormatSpan(speed) + "/s"
	}
	return quantity.Exact(speed) + "×"
}

func (p *panel) speedItems() (items []*fyne.MenuItem) {
	for _, speed := range speeds {
		items = append(items, &fyne.MenuItem{
			Label:   speedText(speed),
			Checked: speed == p.session.Speed(),
			Action: func() {
				const leastPage = 10 // real seconds for the playhead to cross the timeline
				p.session.SetSpeed(speed)
				wide := slices.IndexFunc(spans, func(span float64) bool { return span >= leastPage*speed })
				if spans[wide] > p.track.axis.Span {
					p.track.zoomTo(spans[wide])
				}
			},
		})
	}
	return items
}

func (p *panel) spanItems() (items []*fyne.MenuItem) {
	if axis := p.track.axis; axis.InClip() {
		items = append(items, &fyne.MenuItem{
			Label:   "The whole clip",
			Checked: axis.Span == axis.Widest(),
			Action:  func() { p.track.zoomTo(axis.Widest()) },
		})
	}
	for _, span := range spans {
		if span > p.track.axis.Widest() {
			break
		}
		items = append(items, &fyne.MenuItem{
			Label:   plot.FormatSpan(span),
			Checked: span == p.track.axis.Span,
			Action:  func() { p.track.zoomTo(span) },
		})
	}
	return items
}

// zoom goes to the next of the round spans.
func (p *panel) zoom(in bool) {
	i, exact := slices.BinarySearch(spans, p.track.axis.Span)
	if in {
		i--
	} else if exact {
		i++
	}
	p.track.show()
	p.track.zoomTo(spans[max(0, min(i, len(spans)-1))])
}

// jump goes to the next or the previous change of state. With a cycling volume selected it goes to
// that volume's next spell instead, and if the state never changes, to the nearest spell of any volume.
func (p *panel) jump(back bool) {
	s := p.session
	if p.search != nil {
		p.search.Cancel()
	}
	selected := s.Selection()
	if selected.Kind == session.Volume && p.jumpToSpell([]session.Object{selected}, back) {
		return
	}
	var change weather.Change
	var found bool
	sampler, from := s.Sampler(), s.Playhead()
	point, _ := s.Probe()
	if back && s.Playing() {
		from -= s.Speed() // or it would never get past the change that it has just gone to
	}
	p.search = s.Run("Looking for a change", func(ctx context.Context, _ func(float64)) error {
		change, found = plot.FindChange(ctx, sampler, point, from, back)
		return ctx.Err()
	}, func(err error) {
		if err != nil || sampler != s.Sampler() {
			return
		}
		if p.track.axis.InClip() && (!found || !p.inClip(change.Time)) {
			s.Say("The clip has no other change that way.")
			return
		}
		if found {
			s.Seek(change.Time)
			s.Say(fmt.Sprintf("%s gives way to %s", form.Title(change.From), form.Title(change.To)))
			return
		}
		if !p.jumpToSpell(s.Objects(session.Volume, s.Place().ID), back) {
			s.Say("The weather does not change within a year. Add a cue, a storm, a sequence or a climate.")
		}
	})
}

func (p *panel) inClip(t float64) bool {
	axis := p.track.axis
	return t >= axis.Origin && t <= axis.Origin+axis.End
}

func (p *panel) jumpToSpell(volumes []session.Object, back bool) bool {
	s, now := p.session, p.session.Playhead()
	nearest, message := math.Inf(1), ""
	for _, o := range volumes {
		at, wet, ok := plot.FindSpell(&s.Place().Volumes[o.Index], now, back)
		if ok && math.Abs(at-now) < math.Abs(nearest-now) {
			nearest = at
			message = "A clear spell in " + s.Name(o)
			if wet {
				message = "A shower in " + s.Name(o)
			}
		}
	}
	if message != "" {
		s.Seek(nearest)
		s.Say(message)
	}
	return message != ""
}
