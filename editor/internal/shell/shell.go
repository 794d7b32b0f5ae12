// Package shell is the frame of the editor's window, with the places where its parts plug in:
// docks, menus, toolbars, Details sections and viewport tools. Each part is a package with a
// function Install(*shell.Shell), and a row in editor/parts.go.
package shell

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/editor/internal/view"
	"github.com/squall/squall/internal/app/project"
)

// Shell is the editor's window.
type Shell struct {
	Session *session.Session
	Window  fyne.Window
	// View is the viewport, which takes tools.
	View *view.View
	// Aside shares the viewport's room, on its right, while it is visible. It holds the weather map.
	Aside *fyne.Container
	// Remedies, if set, gives the answers of the dialog that tells of a failure.
	Remedies func(error) []dialogs.Answer

	root      *ui.Root
	docks     [3]*dock
	bars      [barCount]*fyne.Container
	toolbars  []fyne.CanvasObject
	details   *details
	commands  []*Command
	menuKey   string // what the menus showed when they were last built
	closers   []func()
	watchers  []func() // called once by Show
	importers []func(string, *project.Import, error) bool
}

// A Bar is a place for small controls.
type Bar int

// The bars.
const (
	ToolbarLeft   Bar = iota // files and history
	ToolbarCentre            // playing
	ToolbarRight             // publishing and sharing
	ViewLeft                 // above the viewport: its tools
	ViewRight                // above the viewport: how it draws
	StatusRight              // the end of the status line
	barCount
)

// New returns a shell with nothing in it but the viewport and an empty Details panel.
func New(s *session.Session, window fyne.Window) *Shell {
	sh := &Shell{Session: s, Window: window, View: view.New(s), Aside: container.NewStack()}
	for i := range sh.bars {
		sh.bars[i] = ui.Strip()
	}
	for i := range sh.docks {
		sh.docks[i] = newDock()
	}
	dock := func(side ui.Side, centre fyne.CanvasObject) fyne.CanvasObject {
		return ui.Dock(side, sh.docks[side].tabs.Container, centre, s.Preferences().Docks[side], func(size float32) {
			s.Prefer(func(p *session.Preferences) { p.Docks[side] = size })
		})
	}
	strip := ui.Inset(ui.Gap, 2, ui.Strip(sh.bars[ViewLeft], layout.NewSpacer(), sh.bars[ViewRight]))
	sh.Aside.Hide()
	centre := ui.Dock(ui.Right, sh.Aside, sh.View, s.Preferences().MapWidth, func(width float32) {
		s.Prefer(func(p *session.Preferences) { p.MapWidth = width })
	})
	work := dock(ui.Left, container.New(stacked{grows: 1}, strip, centre))
	work = dock(ui.Bottom, work)
	work = dock(ui.Right, work)
	tools := ui.Strip(sh.bars[ToolbarLeft], layout.NewSpacer(), sh.bars[ToolbarCentre], layout.NewSpacer(), sh.bars[ToolbarRight])
	toolbar := ui.Bar(ui.Inset(ui.Gap, ui.Gap, tools))
	sh.toolbars = []fyne.CanvasObject{toolbar, strip}
	sh.root = ui.NewRoot(container.New(stacked{grows: 1}, toolbar, work, sh.newStatusLine()))
	sh.details = newDetails(sh)

	s.Subscribe(session.SelectionLeaving, sh.finishTyping)
	s.Subscribe(session.SelectionChanged, sh.root.HideTip)
	s.Subscribe(session.SelectionRemoved, sh.abandonTyping)
	sh.Watch(session.ProjectOpened|session.ProjectMoved|session.HistoryChanged, func() { window.SetTitle(s.Title()) })
	sh.Watch(commandEvents, sh.RefreshCommands)
	s.OnFailure(sh.showFailure)
	window.Canvas().SetOnTypedKey(sh.typedKey)
	return sh
}

// Show fills the window, once every part is installed.
func (sh *Shell) Show() {
	sh.Window.SetPadded(false)
	sh.Window.SetContent(sh.root)
	for _, refresh := range sh.watchers {
		refresh()
	}
}

// Watch keeps a widget up to date: it calls refresh when the window is first shown, and after each of the events.
func (sh *Shell) Watch(events session.Event, refresh func()) {
	sh.Session.Subscribe(events, refresh)
	sh.watchers = append(sh.watchers, refresh)
}

// ViewportOnly reports whether the toolbars and docks are put away.
func (sh *Shell) ViewportOnly() bool { return !sh.toolbars[0].Visible() }

// SetViewportOnly gives the viewport the whole window but for the menus and the status line, or brings the rest back.
func (sh *Shell) SetViewportOnly(only bool) {
	if only == sh.ViewportOnly() {
		return
	}
	sh.Window.Canvas().Unfocus()
	sh.root.HideTip()
	for _, bar := range sh.toolbars {
		ui.SetVisible(bar, !only)
	}
	for _, d := range sh.docks {
		d.setVisible(!only)
	}
	sh.root.Refresh()
	sh.RefreshCommands()
}

// ShowAside gives [Shell.Aside] its room beside the viewport, or takes it away.
func (sh *Shell) ShowAside(shown bool) {
	if shown != sh.Aside.Visible() {
		ui.SetVisible(sh.Aside, shown)
		sh.root.Refresh()
	}
}

// OnClose adds something to stop when the window closes.
func (sh *Shell) OnClose(stop func()) { sh.closers = append(sh.closers, stop) }

// Close keeps what was being typed, and stops the parts and the viewport.
func (sh *Shell) Close() {
	sh.finishTyping()
	for _, stop := range sh.closers {
		stop()
	}
	sh.closers = nil
	sh.View.Stop()
}

// AddToBar appends controls to a bar. See also [Shell.Button].
func (sh *Shell) AddToBar(bar Bar, objects ...fyne.CanvasObject) {
	sh.bars[bar].Objects = append(sh.bars[bar].Objects, objects...)
}

// Scroll returns content in a vertical scroller that follows the keyboard.
func (sh *Shell) Scroll(content fyne.CanvasObject) *container.Scroll {
	scroll := container.NewVScroll(content)
	sh.root.KeepFocusInView(scroll)
	return scroll
}

// stacked sets objects one above another with no gaps, and gives the spare height to one of them.
type stacked struct{ grows int }

func (stacked) MinSize(objects []fyne.CanvasObject) (size fyne.Size) {
	for _, object := range objects {
		if object.Visible() {
			least := object.MinSize()
			size = fyne.NewSize(max(size.Width, least.Width), size.Height+least.Height)
		}
	}
	return size
}

func (s stacked) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	spare := size.Height - s.MinSize(objects).Height
	y := float32(0)
	for i, object := range objects {
		if !object.Visible() {
			continue
		}
		height := object.MinSize().Height
		if i == s.grows {
			height += spare
		}
		ui.Place(object, 0, y, size.Width, height)
		y += height
	}
}
