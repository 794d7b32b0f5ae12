package realweather

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/recording"
)

var services = []ui.Option{{Value: recording.METNorway, Label: "MET Norway"}, {Value: recording.OpenMeteo, Label: "Open-Meteo"}}

var terms = map[string]string{
	recording.METNorway: "No key is needed, and commercial use is allowed.",
	recording.OpenMeteo: "Free for non-commercial use only. A paid game needs a key: see Services.",
}

// ageTick is how often the age of live weather is shown anew while nothing else happens.
const ageTick = 20 * time.Second

// live returns the real place that the place shown mirrors, or nil.
func (p *panel) live() *recording.Live {
	if playback := p.playback(); playback != nil {
		return playback.Live
	}
	return nil
}

func (p *panel) liveStatus(live recording.Live) (status, trouble string) {
	status = fmt.Sprintf("Mirrors %s. Nothing has been fetched here yet.", live)
	if age := time.Since(p.log.Checked); age < time.Minute {
		status = fmt.Sprintf("Mirrors %s, as reported just now.", live)
	} else if !p.log.Checked.IsZero() {
		span := quantity.FormatSpan(age.Truncate(time.Minute).Seconds())
		status = fmt.Sprintf("Mirrors %s, as reported %s ago.", live, strings.TrimSuffix(span, " 0 s"))
	}
	if !p.updater.on {
		status += " It is not being updated."
	}
	if p.log.Problem != "" {
		return status, p.log.Problem + ". The last weather is kept."
	}
	return status, dialogs.Sentence(strings.Join(p.log.Warnings[:min(len(p.log.Warnings), 3)], "\n"))
}

// updateAgeLater shows the age of the live weather again after ageTick.
func (p *panel) updateAgeLater() {
	if p.ageUpdateDue {
		return
	}
	p.ageUpdateDue = true
	p.Session.After(ageTick, func() {
		p.ageUpdateDue = false
		p.update()
	})
}

// finder is the part of the panel that chooses a real place.
type finder struct {
	*panel
	service string
	name    *ui.TextField
	choices *fyne.Container
	problem *ui.Note
}

func (p *panel) liveSection() (fyne.CanvasObject, func()) {
	f := &finder{
		panel:   p,
		service: recording.METNorway,
		choices: ui.Rows(),
		problem: ui.NewNote("", theme.ColorNameWarning),
	}
	f.name = ui.NewTextField(f.find)
	f.name.Placeholder = "Oslo, or 59.91, 10.75"
	note := ui.NewNote("", ui.ColorMuted)
	service := ui.NewChoice(func() []ui.Option { return services }, func(value string) {
		if live := p.live(); live != nil && value != live.Service {
			f.mirror(value, recording.Location{Name: live.Name, Latitude: live.Latitude, Longitude: live.Longitude})
		}
		f.service = value
		p.refresh()
	})
	keepUp := ui.NewCheck("Keep up to date", p.updater.set)
	keepUp.Tip = "Calls the service as often as its rules allow, until the project is closed. It makes no steps."
	now := ui.NewButton("Update now", "", func() { p.updater.fetch(*p.live(), func(error) {}) }) // the log holds any problem
	updating := ui.Columns(keepUp, now)
	content := ui.Rows(
		ui.NewRow("Service", "Who is asked for the weather.", service.Button, nil).Container, note,
		ui.NewRow("Real place", "A name, which is looked up with Open-Meteo, or a latitude and a longitude.", f.name, nil).Container,
		f.choices, f.problem, updating)
	var shown recording.Live
	return content, func() {
		var live recording.Live
		if p.live() != nil {
			live = *p.live()
		}
		if live != shown {
			shown = live
			f.offer(nil, nil)
			f.name.SetText("")
			if live.Service != "" {
				f.name.SetText(live.String())
			}
		}
		f.service = cmp.Or(live.Service, f.service)
		service.SetValue(f.service)
		note.SetText(terms[f.service])
		ui.SetVisible(updating, live.Service != "")
		keepUp.SetChecked(p.updater.on)
	}
}

func (f *finder) find(text string) error {
	f.name.SetText(text)
	f.offer(nil, nil)
	if strings.TrimSpace(text) == "" {
		return nil
	}
	client := f.updater.client()
	session.Load(f.Session, "Looking up "+ui.Shorten(text, 40), func(ctx context.Context, _ func(float64)) ([]recording.Location, error) {
		return client.FindPlaces(ctx, text)
	}, func(found []recording.Location, err error) {
		switch {
		case f.name.Text() != text: // another name has been typed since
		case err != nil:
			f.offer(nil, err)
		case len(found) == 1:
			f.mirror(f.service, found[0])
		default:
			f.offer(found, nil)
		}
	})
	return nil
}

// offer shows places to choose from, or what went wrong.
func (f *finder) offer(places []recording.Location, err error) {
	f.choices.Objects = nil
	for _, at := range places {
		button := ui.NewButton(at.Name, "", func() { f.mirror(f.service, at) })
		button.Style = ui.Link
		button.Tip = fmt.Sprintf("%g, %g", at.Latitude, at.Longitude)
		f.choices.Objects = append(f.choices.Objects, button)
	}
	ui.SetVisible(f.choices, places != nil)
	f.choices.Refresh()
	f.problem.SetText("")
	if err != nil && !errors.Is(err, context.Canceled) {
		f.problem.SetText(dialogs.Sentence(err.Error()) + ".")
	}
}

// mirror fetches a real place's weather first, so that the place is left alone if that fails.
func (f *finder) mirror(service string, at recording.Location) {
	s := f.Session
	placeID := f.Session.Place().ID
	live := recording.Live{Service: service, Name: at.Name, Latitude: at.Latitude, Longitude: at.Longitude}
	f.updater.fetch(live, func(err error) {
		f.offer(nil, err)
		if err != nil {
			return
		}
		var gone error
		edited := s.Edit("Mirror "+live.String(), func(document *weather.Document) {
			gone = project.Mirror(placeID, live)(document)
		})
		if edited && gone == nil {
			f.updater.on = true
			s.SetFollowing(true)
		}
		s.Warn(gone)
	})
}
