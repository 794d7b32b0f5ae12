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
	// OnHidden, if set, is called when another panel of its dock comes to the front.
	OnHidden func()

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
	d.tabs.OnSelected = func(index int) {
		for i, other := range d.panels {
			if i != index && other.OnHidden != nil {
				other.OnHidden()
			}
		}
		d.panels[index].refresh()
	}
	return d
}

// AddPanel adds a tab to a dock, after those that are there. A dock with no panel takes no room.
func (sh *Shell) AddPanel(side ui.Side, panel Panel) *Panel {
	d := sh.docks[side]
	panel.dock, panel.index, panel.tab = d, len(d.panels), d.tabs.Append(panel.Title, panel.Content)
	d.panels = append(d.panels, &panel)
	d.tabs.Show()
	sh.Session.Subscribe(panel.On, panel.refresh)
	sh.AddCommand(Command{Menu: "Window", Group: int(side), Label: panel.Title, Run: panel.Show})
	return &panel
}

// Show brings the panel to the front.
func (p *Panel) Show() { p.dock.tabs.Select(p.index) }

// Shown reports whether the panel is in front.
func (p *Panel) Shown() bool { return p.dock.tabs.Current() == p.index }

// SetTitle changes the text of the panel's tab, as for a count.
func (p *Panel) SetTitle(title string) { p.tab.SetText(title) }

func (p *Panel) refresh() {
	if p.Refresh != nil && p.Shown() {
		p.Refresh()
	}
}
