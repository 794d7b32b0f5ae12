package sharing

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/url"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/room"
	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/weather"
)

// A roomDialog shows the link and the viewers, and lets the author direct the place that is selected.
type roomDialog struct {
	*sharer
	*connection
	frame              *dialogs.Dialog
	address, viewers   *ui.Label
	cueStatus, outcome *ui.Label
	place              string
}

func (c *connection) link() string {
	if c.hosted != nil {
		return c.hosted.link()
	}
	return c.client.Link()
}

func (s *sharer) showRoom() {
	d := &roomDialog{
		sharer:     s,
		connection: s.room,
		place:      s.Session.Place().ID,
		address:    ui.NewLabel(s.room.link()),
		viewers:    line(""),
		cueStatus:  line(""),
		outcome:    line(""),
	}
	d.address.Bold = true
	d.address.Width = 1
	buttons := ui.Strip(
		ui.NewButton("Copy link", ui.IconDuplicate, d.copyLink),
		ui.NewButton("Open in a browser", "", d.browse),
	)
	rows := ui.Rows(container.NewBorder(nil, nil, nil, buttons, d.address), d.viewers)
	leave := "Disconnect"
	if d.hosted != nil {
		leave = "Stop sharing"
		rows.Add(d.networkCheck())
	} else if d.client.Exposed() {
		tell(d.outcome, "This link is not HTTPS, so the token crosses the network unencrypted.", theme.ColorNameWarning)
	}
	heading := ui.NewHeading("Direct the weather in “" + ui.Shorten(d.place, 40) + "”")
	rows.Add(ui.Inset(0, ui.Margin, ui.Rows(heading, d.director(), d.cueStatus)))
	rows.Add(d.outcome)
	d.frame = dialogs.Show(s.Window, "Room", rows, fyne.NewSize(dialogWidth, 0),
		dialogs.Answer{Label: leave, Run: func() { s.enter(nil) }}, dialogs.Answer{Label: "Close"})
	d.watch()
}

func (d *roomDialog) networkCheck() (check *ui.Check) {
	check = ui.NewCheck("Let others on this network join", func(open bool) {
		if err := d.hosted.openToNetwork(open); err != nil {
			tell(d.outcome, err.Error(), theme.ColorNameError)
		}
		check.SetChecked(d.hosted.network != "")
		d.address.SetText(d.link())
	})
	check.SetTip("Anyone who can reach this computer can then see the world. Nobody else can change it.")
	check.SetChecked(d.hosted.network != "")
	return check
}

func (d *roomDialog) director() fyne.CanvasObject {
	target := "storm"
	var preset *ui.Choice
	preset = ui.NewChoice(func() []ui.Option {
		return form.Options(d.Session.Snapshot().Saved.Presets())
	}, func(name string) {
		target = name
		preset.SetValue(name)
	})
	preset.SetValue(target)
	in := seconds(0, 10)
	duration := seconds(0.1, 6)
	rows := ui.Rows(
		ui.NewRow("Weather", "What the place turns to, for everyone in the room. The project does not change.", preset.Button, nil).Container,
		ui.NewRow("Starts in", "How long until the turn or the clip starts.", in, nil).Container,
		ui.NewRow("Takes", "How long the turn takes.", duration, nil).Container,
		ui.NewRow("", "", ui.Columns(
			ui.NewButton("Cue", "", func() {
				d.cue(room.Direction{Target: target, In: in.Value(), Duration: new(duration.Value())})
			}),
			ui.NewButton("Hand back now", "", func() { d.cue(room.Direction{Duration: new(duration.Value())}) }),
		), nil).Container)
	if len(d.clips()) > 0 {
		rows.Add(d.clipRow(in))
	}
	return rows
}

// clips returns those that the place has in the saved world, which is the one that a room is given.
func (d *roomDialog) clips() []weather.Clip {
	sampler, err := d.Session.Snapshot().Saved.Sampler(d.place)
	if err != nil {
		return nil // the place has not been saved yet
	}
	return sampler.Place().Clips
}

// clipRow plays a clip in the room. It offers the one that is open.
func (d *roomDialog) clipRow(in *ui.Number) fyne.CanvasObject {
	var options []ui.Option
	chosen := d.clips()[0].ID
	for _, clip := range d.clips() {
		options = append(options, ui.Option{Value: clip.ID, Label: ui.Shorten(clip.ID, 24)})
		if open := d.Session.Clip(); open != nil && open.ID == clip.ID {
			chosen = clip.ID
		}
	}
	var choice *ui.Choice
	choice = ui.NewChoice(func() []ui.Option { return options }, func(id string) {
		chosen = id
		choice.SetValue(id)
	})
	choice.SetValue(chosen)
	play := ui.NewButton("Play the clip", ui.IconPlay, func() { d.cue(room.Direction{Clip: chosen, In: in.Value()}) })
	help := "A clip to play for everyone in the room, as it was last applied. Handing back ends it."
	return ui.NewRow("Clip", help, ui.Columns(choice.Button, play), nil).Container
}

func seconds(least, value float64) (field *ui.Number) {
	set := func(value float64) { field.SetValue(value) }
	field = ui.NewNumber(ui.Range{
		Min:  least,
		Max:  24 * 60 * 60,
		Low:  least,
		High: 120,
		Unit: "s",
	}, ui.Change[float64]{Preview: set, Commit: set})
	set(value)
	return field
}

func (d *roomDialog) cue(direction room.Direction) {
	direction.Place = d.place
	d.ask(func(ctx context.Context) error {
		_, err := d.client.Cue(ctx, direction)
		return err
	}, func(err error) {
		tell(d.outcome, "", ui.ColorMuted)
		if err != nil {
			tell(d.outcome, err.Error(), theme.ColorNameError)
		}
		d.refresh(func() {})
	})
}

func (d *roomDialog) ask(call func(context.Context) error, done func(error)) {
	d.Session.Run("", func(ctx context.Context, _ func(float64)) error { return call(ctx) }, done)
}

// watch refreshes the dialog every second for as long as it shows.
func (d *roomDialog) watch() {
	if d.room != d.connection {
		d.frame.Close()
	}
	if d.frame.Open() {
		d.refresh(func() { d.Session.After(time.Second, d.watch) })
	}
}

func (d *roomDialog) refresh(then func()) {
	var status room.Status
	d.ask(func(ctx context.Context) (err error) {
		status, err = d.client.Status(ctx)
		return err
	}, func(err error) {
		defer then()
		if err != nil {
			tell(d.viewers, err.Error(), theme.ColorNameError)
			return
		}
		tell(d.viewers, human.Count(int(status.Viewers), "viewer")+". They see your changes when you Apply, not when you save.", ui.ColorMuted)
		d.cueStatus.SetText(cmp.Or(describePlay(status, d.place, d.clips()), describeCues(status, d.place)))
	})
}

// describePlay tells of the last clip that a place has been given. It is empty once that is over, or a cue has come since.
func describePlay(status room.Status, place string, clips []weather.Clip) string {
	plays := status.Plays[place]
	if len(plays) == 0 {
		return ""
	}
	last := plays[len(plays)-1]
	if slices.ContainsFunc(status.Cues[place], func(cue weather.Cue) bool { return cue.At > last.At }) {
		return ""
	}
	played := status.Time - last.At
	index := slices.IndexFunc(clips, func(clip weather.Clip) bool { return clip.ID == last.Clip })
	switch {
	case index < 0 || played > clips[index].Length:
		return ""
	case played <= -1:
		return fmt.Sprintf("Cued: the clip “%s” in %.0f s.", last.Clip, -played)
	}
	return fmt.Sprintf("Playing “%s”: %s of %s.", last.Clip, quantity.FormatClipTime(math.Floor(max(played, 0))), quantity.FormatClipTime(clips[index].Length))
}

// describeCues tells of the last cue that a place has been given.
func describeCues(status room.Status, place string) string {
	cues := status.Cues[place]
	if len(cues) == 0 || cues[len(cues)-1].Target == "" {
		return "The place follows its own weather."
	}
	last := cues[len(cues)-1]
	if wait := last.At - status.Time; wait >= 1 {
		return fmt.Sprintf("Cued: %s in %.0f s.", last.Target, wait)
	}
	return fmt.Sprintf("Held on %s until you hand it back.", last.Target)
}

func (d *roomDialog) copyLink() {
	fyne.CurrentApp().Clipboard().SetContent(d.link())
	tell(d.outcome, "Copied. The link lets people watch, and nothing more.", theme.ColorNameSuccess)
}

func (d *roomDialog) browse() {
	link, err := url.Parse(d.link())
	if err != nil || fyne.CurrentApp().OpenURL(link) != nil {
		tell(d.outcome, "No browser would open; copy the link into one.", theme.ColorNameError)
	}
}
