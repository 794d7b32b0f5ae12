// Package realweather is the editor's Real weather panel: mirroring a real place, playing recorded weather,
// the mapping to presets, and the preview of records before they are imported.
package realweather

import (
	"cmp"
	"context"
	"fmt"
	"net/url"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/observe"
	"github.com/squall/squall/weather/recording"
)

const title = "Real weather"

// Install adds the panel, and takes over the import of weather records.
func Install(sh *shell.Shell) {
	p := &panel{Shell: sh}
	p.updater = newUpdater(sh.Session, p.reload)
	p.tab = sh.AddPanel(ui.Right, shell.Panel{
		Title:   title,
		Content: p.build(),
		Refresh: p.refresh,
		On:      session.SampleChanged | session.PreferencesChanged | session.GestureReleased,
	})
	sh.AddSection(shell.Section{
		Title: "Recording",
		Order: 10,
		When:  func() bool { return p.playback() != nil },
		Build: p.detailsSection,
	})
	sh.Session.Subscribe(session.SelectionLeaving, p.stopPretending)
	sh.OnImport(p.offerImport)
	sh.OnClose(p.updater.stopAll)
}

type panel struct {
	*shell.Shell
	tab       *shell.Panel
	updater   *updater
	refreshes []func()
	// realSource is the place's own source while a description is being tried in it, so that the panel keeps its shape.
	realSource string

	wanted source // what is loaded, or is being loaded
	*records
	log          observe.Log
	ageUpdateDue bool
}

// A source names one version of a place's recording.
type source struct {
	project    *project.Project
	file, hash string
}

// records is a recording with what the panel shows of it.
type records struct {
	recording.Recording
	entries []entry
	gaps    []recording.Gap
}

func newRecords(r recording.Recording) *records { return &records{r, entriesOf(r), r.Gaps()} }

func (p *panel) build() fyne.CanvasObject {
	p.records = &records{}
	column := ui.Rows()
	add := func(title string, open bool, build func() (fyne.CanvasObject, func())) {
		content, refresh := build()
		section := ui.NewSection(title, content)
		section.SetOpen(open)
		column.Add(section.Container)
		p.refreshes = append(p.refreshes, refresh)
	}
	add("In this place", true, p.playingSection)
	add("Mirror a real place", true, p.liveSection)
	add("Mapping", true, p.mappingSection)
	add("Services", false, p.settingsSection)
	return p.Scroll(column)
}

// playback returns how the place shown plays its recording, or nil if that is not its source.
func (p *panel) playback() *weather.Playback {
	if w := &p.Session.Place().Weather; cmp.Or(p.realSource, w.Source) == weather.SourceRecording {
		return w.Recording
	}
	return nil
}

func (p *panel) refresh() {
	p.load()
	for _, refresh := range p.refreshes {
		refresh()
	}
}

// reload shows a log that has changed.
func (p *panel) reload() {
	p.wanted = source{}
	p.update()
}

// update shows a change of the panel's own state, in the panel and in its section of Details.
func (p *panel) update() {
	p.tab.Update()
	p.RefreshDetails()
}

// load reads the place's recording, off the UI thread, unless it is the one that was read last.
func (p *panel) load() {
	if !p.Session.Snapshot().Previewing {
		p.realSource = ""
	}
	s := p.Session
	wanted := source{project: p.Session.Project()}
	playback := s.Place().Weather.Recording
	assets := s.Snapshot().Assets
	if playback != nil {
		wanted.file = playback.File
		wanted.hash = assets.Hash(playback.File)
	}
	if wanted == p.wanted {
		return
	}
	p.wanted = wanted
	if wanted.file == "" {
		p.records = &records{}
		p.log = observe.Log{}
		return
	}
	session.Load(s, "", func(context.Context, func(float64)) (loaded, error) {
		return read(wanted, assets, playback.Live)
	}, func(result loaded, err error) {
		s.Warn(err)
		if p.wanted == wanted {
			p.records = cmp.Or(result.records, &records{})
			p.log = result.log
			p.update()
		}
	})
}

// loaded is a recording, or nil if there is none to read, with its log if it is live.
type loaded struct {
	records *records
	log     observe.Log
}

func read(from source, assets project.Assets, live *recording.Live) (result loaded, err error) {
	if live != nil {
		result.log, err = from.project.Log(*live)
		if err != nil {
			return result, err
		}
	}
	// The session has already told of a recording that cannot be read, and a log may not exist yet.
	if data, err := assets.Read(from.file); err == nil {
		r, _ := recording.Parse(data)
		result.records = newRecords(r)
	}
	return result, nil
}

// detailsSection keeps the source's age and credit in sight beside the other settings.
func (p *panel) detailsSection() (fyne.CanvasObject, func()) {
	about, refresh := p.about()
	open := ui.NewButton(title, "", func() { p.tab.Show() })
	open.Style = ui.Link
	return ui.Rows(about, open), func() {
		p.load()
		refresh()
	}
}

// about says what the place plays, how old it is, and whose data it is.
func (p *panel) about() (fyne.CanvasObject, func()) {
	summary := ui.NewNote("", theme.ColorNameForeground)
	problem := ui.NewNote("", theme.ColorNameWarning)
	credit := newCreditLink()
	return ui.Rows(summary, problem, credit.Button), func() {
		playback := p.playback()
		text := ""
		trouble := ""
		switch {
		case playback == nil:
			text = "This place has no real weather. Import records, or mirror a real place."
		case playback.Live != nil:
			text, trouble = p.liveStatus(*playback.Live)
			p.updateAgeLater()
		default:
			text = project.Summarise(p.Recording) + "."
			if len(p.gaps) > 0 {
				text += fmt.Sprintf(" Gaps eased over: %d, the longest %.0f h.", len(p.gaps), (p.gaps[0].To-p.gaps[0].From)/3600)
			}
		}
		summary.SetText(text)
		problem.SetText(trouble)
		if playback == nil {
			credit.show(nil)
		} else {
			credit.show(p.Credit)
		}
	}
}

// creditLink is a provider's credit, which opens its site.
type creditLink struct {
	*ui.Button
	site *url.URL
}

func newCreditLink() *creditLink {
	c := &creditLink{}
	c.Button = ui.NewButton("", "", func() {
		if c.site != nil {
			_ = fyne.CurrentApp().OpenURL(c.site) // with no browser, the tooltip still has the address
		}
	})
	c.Style = ui.Link
	return c
}

func (c *creditLink) show(credit *recording.Credit) {
	ui.SetVisible(c.Button, credit != nil)
	if credit == nil {
		return
	}
	c.SetText(ui.Shorten(credit.Text, 80))
	c.SetTip(ui.Shorten(credit.String(), 300))
	// A recording can come from anyone, so only a web address is opened.
	c.site = nil
	if site, err := url.Parse(credit.URL); err == nil && (site.Scheme == "https" || site.Scheme == "http") {
		c.site = site
	}
}
