package shell

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/squall/squall/editor/internal/leveltree"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
)

// A Section is a folding part of the Details panel, shown while a kind of object is selected.
type Section struct {
	For   session.Kind
	Title string
	// Order places it among the others. A place has Weather at 10, Drives at 11, Daylight at 30, the look from
	// 60 and Sound at 120.
	Order int
	// Folded is how it starts, until the user chooses.
	Folded bool
	// When, if set, limits when it is shown.
	When func() bool
	// Build makes the content when it is first seen. refresh is then called while it is in sight:
	// after every change of world, selection, playhead or preferences, and ten times a second in play.
	Build func() (content fyne.CanvasObject, refresh func())

	folding *ui.Section
	body    *fyne.Container
	refresh func()
}

type details struct {
	session  *session.Session
	panel    *Panel
	sections []*Section
	list     *fyne.Container
	scroll   *container.Scroll
	shown    session.Kind
	part     leveltree.ID // of the level, whose section is the first

	place, duplicate, remove *ui.Button
	object                   *ui.Label
	// scope says which of a selection of several kinds the fields edit.
	scope *ui.Label
}

func newDetails(sh *Shell) *details {
	s := sh.Session
	d := &details{session: s, list: container.New(layout.NewCustomPaddedVBoxLayout(1)), object: ui.NewLabel("")}
	d.scroll = sh.Scroll(d.list)
	d.scroll.SetMinSize(fyne.NewSize(280, 100))
	d.place = ui.NewMenuButton("", func() (items []*fyne.MenuItem) {
		for _, place := range s.Document().Places {
			items = append(items, &fyne.MenuItem{
				Label:   place.ID,
				Checked: place.ID == s.Place().ID,
				Action:  func() { s.Select(session.Object{Place: place.ID}) },
			})
		}
		return items
	})
	choose := d.place.OnTapped
	d.place.OnTapped = func() {
		if s.Selection().Kind == session.Place {
			choose()
		}
		s.Select(session.Object{Place: s.Place().ID})
	}
	d.duplicate = ui.NewTool(ui.IconDuplicate, "Duplicate", s.DuplicateSelected)
	d.remove = ui.NewTool(ui.IconDelete, "Remove", s.RemoveSelected)
	d.object.Bold = true
	d.object.Width = 40
	d.scope = ui.NewCaption("")
	d.scope.Width = 40
	d.scope.Hide()
	header := container.NewBorder(nil, d.scope, d.place, ui.Strip(d.duplicate, d.remove), ui.Inset(ui.Gap, 0, d.object))
	d.panel = sh.AddPanel(ui.Right, Panel{
		Title:   "Details",
		Content: container.New(stacked{grows: 1}, ui.Inset(ui.Margin, ui.Gap, header), d.scroll),
		On:      session.SampleChanged | session.QualityChanged | session.DisplayChanged | session.AssetsLoaded | session.GestureReleased,
		Refresh: d.refresh,
	})
	return d
}

// AddSection adds a section to the Details panel.
func (sh *Shell) AddSection(section Section) {
	d := sh.details
	section.body = container.NewStack()
	section.folding = ui.NewSection(section.Title, section.body)
	key := fmt.Sprintf("%v/%s", section.For, section.Title)
	open, chosen := sh.Session.Preferences().Open[key]
	section.folding.SetOpen(open || !chosen && !section.Folded)
	section.folding.OnToggled = func(open bool) {
		sh.Session.Prefer(func(p *session.Preferences) { p.Open[key] = open })
	}
	d.sections = append(d.sections, &section)
	slices.SortStableFunc(d.sections, func(a, b *Section) int { return cmp.Compare(a.Order, b.Order) })
	d.list.Objects = nil
	for _, s := range d.sections {
		d.list.Objects = append(d.list.Objects, s.folding.Container)
	}
}

// A Builder makes a section's content for a session, and the function that refreshes it.
type Builder func(*session.Session) (content fyne.CanvasObject, refresh func())

// AddSectionFrom adds a section whose content comes from a [Builder].
func (sh *Shell) AddSectionFrom(section Section, build Builder) {
	section.Build = func() (fyne.CanvasObject, func()) { return build(sh.Session) }
	sh.AddSection(section)
}

// ShowDetails brings the Details panel to the front.
func (sh *Shell) ShowDetails() { sh.details.panel.Show() }

// RefreshDetails refreshes the sections in sight. A part calls it when its own state shows in one.
func (sh *Shell) RefreshDetails() { sh.details.panel.Update() }

func (d *details) refresh() {
	selected := d.session.Selection()
	d.refreshHeader(selected)
	moved := false
	for _, section := range d.sections {
		shown := section.For == selected.Kind && (section.When == nil || section.When())
		moved = moved || shown != section.folding.Visible()
		if shown && section.folding.Open() {
			if section.refresh == nil {
				var content fyne.CanvasObject
				content, section.refresh = section.Build()
				section.body.Add(content)
			}
			section.refresh()
		}
		ui.SetVisible(section.folding.Container, shown)
	}
	if selected.Kind != d.shown {
		d.shown = selected.Kind
		d.scroll.Offset = fyne.Position{}
	}
	if part := d.session.Part(); part != d.part {
		d.part = part
		if part != leveltree.None {
			d.scroll.ScrollToOffset(fyne.Position{})
		}
	}
	if moved {
		d.scroll.Refresh()
	}
}

func (d *details) refreshHeader(selected session.Object) {
	inside := selected.Kind != session.Place
	if inside {
		d.place.Style = ui.Raised
		d.place.Tip = "Back to the place (Esc)."
		d.place.SetIcon(ui.IconLeft)
		d.object.SetText(d.session.SelectionName())
	} else {
		d.place.Style = ui.Dropdown
		d.place.Tip = "The place being shown."
		d.place.SetIcon(ui.IconPlace)
		d.object.SetText("")
	}
	d.place.SetText(ui.Shorten(selected.Place, 24))
	edited := len(d.session.Edited())
	d.scope.SetText("Of these, the fields below edit " + selected.Kind.Count(edited) + ".")
	if mixed := edited < len(d.session.Selected()); mixed != d.scope.Visible() {
		ui.SetVisible(d.scope, mixed)
		d.panel.Content.Refresh() // the header's height has changed
	}
	ui.SetVisible(d.duplicate, inside)
	ui.SetVisible(d.remove, inside)
}
