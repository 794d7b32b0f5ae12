package shell

import (
	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
)

// A Panel is a page of a dock.
type Panel struct {
	Title   string
	Content fyne.CanvasObject
	// Refresh brings the content up to date. It is called after the events in On while the panel is
	// in front, and when it comes to the front.
	Refresh func()
	On      session.Event
	// OnHidden, if set, is called when another panel of its dock comes to the front, or the dock is put away.
	OnHidden func()

	shell *Shell
	dock  *dock
	index int
	tab   *ui.Button
}

type dock struct {
	tabs   *ui.Tabs
	panels []*Panel
}

func newDock() *dock {
	d := &dock{tabs: ui.NewTabs()}
	d.tabs.Hide()
	d.tabs.OnSelected = func(int) { d.tellPanels() }
	return d
}

func (d *dock) setVisible(visible bool) {
	ui.SetVisible(d.tabs.Container, visible && len(d.panels) > 0)
	d.tellPanels()
}

// tellPanels lets the hidden panels go, and then brings the one in front up to date.
func (d *dock) tellPanels() {
	for _, p := range d.panels {
		if !p.Shown() && p.OnHidden != nil {
			p.OnHidden()
		}
	}
	for _, p := range d.panels {
		p.Update()
	}
}

// AddPanel adds a tab to a dock, after those that are there. A dock with no panel takes no room.
func (sh *Shell) AddPanel(side ui.Side, panel Panel) *Panel {
	d := sh.docks[side]
	panel.shell = sh
	panel.dock = d
	panel.index = len(d.panels)
	panel.tab = d.tabs.Append(panel.Title, panel.Content)
	d.panels = append(d.panels, &panel)
	d.tabs.Show()
	sh.Watch(panel.On, panel.Update)
	sh.AddCommand(Command{Menu: "Window", Group: int(side), Label: panel.Title, Run: panel.Show})
	return &panel
}

// Show brings the panel to the front.
func (p *Panel) Show() {
	p.shell.SetViewportOnly(false)
	p.dock.tabs.Select(p.index)
}

// Shown reports whether the panel is in front.
func (p *Panel) Shown() bool { return p.dock.tabs.Visible() && p.dock.tabs.Current() == p.index }

// SetTitle changes the text of the panel's tab, as for a count.
func (p *Panel) SetTitle(title string) { p.tab.SetText(title) }

// Update calls Refresh if the panel is in front. Use it when the panel's own state has changed.
func (p *Panel) Update() {
	if p.Refresh != nil && p.Shown() {
		p.Refresh()
	}
}
