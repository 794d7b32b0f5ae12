// Package weathermap is the weather map beside the viewport: the level from above with its
// weather at the playhead, on which zones, storms, the camera and the probe can be dragged.
package weathermap

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/squall/squall/editor/internal/probe"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/editor/internal/weathermap/radar"
	"github.com/squall/squall/editor/internal/zones"
)

// mapEvents are those after which the map may look different.
const mapEvents = session.SampleChanged | session.CameraMoved | session.DisplayChanged | session.AssetsLoaded | session.PreferencesChanged

type panel struct {
	shell    *shell.Shell
	s        *session.Session
	chart    *Map
	layer    *ui.Choice
	arrivals *probe.Arrivals
	// The footer's two lines tell of the probe, or of the ground beneath the pointer.
	weather, outlook *ui.Label
}

// Install adds the map, with its command and its button, and the command that pins the probe.
func Install(sh *shell.Shell, editor *zones.Editor) {
	s := sh.Session
	p := &panel{shell: sh, s: s, weather: ui.NewLabel(""), outlook: ui.NewCaption("")}
	p.chart = newMap(s, editor, p.refreshFooter)
	p.arrivals = probe.NewArrivals(s, p.refreshFooter)
	p.weather.Width = 1
	p.outlook.Width = 1

	show := sh.AddPreference(shell.Command{Menu: "View", Group: 20, Label: "Weather Map", Keys: "R"},
		func(p *session.Preferences) *bool { return &p.Map })
	button := sh.Button(show, ui.IconMap)
	button.SetText("Map")
	sh.AddToBar(shell.ViewRight, button)
	pin := sh.AddCommand(shell.Command{
		Menu:    "View",
		Group:   20,
		Label:   "Pin the Probe",
		Keys:    "P",
		Run:     func() { probe.Toggle(s) },
		Checked: func() bool { return probe.Pinned(s) },
	})

	p.layer = ui.NewChoice(func() (options []ui.Option) {
		for _, layer := range radar.Layers {
			options = append(options, ui.Option{Value: layer.Key, Label: layer.Title})
		}
		return options
	}, func(key string) { s.Prefer(func(p *session.Preferences) { p.MapLayer = key }) })
	p.layer.Tip = "What the map shows."
	drawZone, drawStorm := editor.Buttons()
	fit := ui.NewTool(ui.IconFrame, "Fit the level, its zones and its storms on the map", p.chart.fitAll)
	bar := ui.Strip(container.NewGridWrap(fyne.NewSize(128, ui.RowHeight), p.layer.Button), layout.NewSpacer(),
		drawZone, drawStorm, ui.Divider(), sh.Button(pin, ui.IconProbe), fit)
	footer := container.New(layout.NewCustomPaddedVBoxLayout(-5), p.weather, p.outlook)
	sh.Aside.Add(container.NewBorder(ui.Inset(ui.Gap, 1, bar), ui.Inset(ui.Margin, 0, footer), nil, nil, p.chart))

	sh.Watch(mapEvents, p.refresh)
	editor.Watch(p.refresh)
}

// refresh does nothing more while the map is put away.
func (p *panel) refresh() {
	shown := p.s.Preferences().Map
	p.chart.wanted = shown
	p.shell.ShowAside(shown)
	if shown {
		p.layer.SetValue(p.chart.layer().Key)
		p.chart.repaint()
		p.refreshFooter()
	}
}

func (p *panel) refreshFooter() {
	s, layer := p.s, p.chart.layer()
	if !p.chart.wanted {
		return
	}
	if !p.chart.hasLayer() {
		p.weather.SetText("This place has no temperature.")
		p.outlook.SetText("Set its source to the climate, in Details.")
		return
	}
	if point, pointing := p.chart.pointedAt(); pointing {
		height := p.chart.editor.Relief().Height(point)
		p.weather.SetText("Here: " + layer.Describe(radar.CellAt(s.Sampler(), s.Playhead(), point, height)))
		p.outlook.SetText(fmt.Sprintf("X %.0f, Z %.0f, and %.0f m high", point.X(), point.Y(), height))
		return
	}
	p.weather.SetText(probe.Summary(s))
	p.outlook.SetText(p.arrivals.Next())
}
