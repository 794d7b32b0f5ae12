// Package library is the Library panel: ready-made weathers and emitters, and the author's own, to copy into a world.
package library

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/library/shelf"
	"github.com/squall/squall/editor/internal/presets"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
)

// A page is one of the library's lists.
type page int

const (
	weathersPage page = iota
	emittersPage
	ownPage
)

var pageTitles = [...]string{weathersPage: "Weathers", emittersPage: "Emitters", ownPage: "Yours"}

// A Panel is the Library tab.
type Panel struct {
	shell   *shell.Shell
	session *session.Session
	presets *presets.Panel
	tab     *shell.Panel
	folder  shelf.Folder

	page page
	contents
	// fresh says that the folder has been read, or is being read, since the panel came to the front.
	fresh      bool
	reading    *session.Task
	thumbnails thumbnails
	picked     func(preset string) // set while a cue waits for its weather

	pageButtons []*ui.Button
	hint        *ui.Label
	grid        *fyne.Container
	scroll      *container.Scroll
}

// contents is all that the library holds.
type contents struct {
	readyMade, own []*shelf.Entry
	damaged        []shelf.Damaged
}

// Install adds the panel. Nothing is read or drawn until it is first shown.
func Install(sh *shell.Shell, presetsPanel *presets.Panel) *Panel {
	s := sh.Session
	p := &Panel{shell: sh, session: s, presets: presetsPanel, folder: shelf.Folder(filepath.Join(s.UserFolder(), "library"))}
	p.tab = sh.AddPanel(ui.Bottom, shell.Panel{
		Title:   "Library",
		Content: p.build(),
		Refresh: p.refresh,
		On:      session.ProjectOpened,
		OnHidden: func() {
			p.fresh = false // another editor may add to the folder meanwhile
			p.picked = nil
		},
	})
	s.Subscribe(session.ProjectOpened, func() { p.picked = nil })
	sh.AddCommand(shell.Command{Menu: "Add", Group: 90, Label: "From the Library…", Keys: "Ctrl+L", Run: p.tab.Show})
	presetsPanel.AddTool(ui.NewTool(ui.IconLibrary, "Keep this preset in your library, for other projects", func() {
		p.keepPreset(presetsPanel.Preset())
	}))
	alone := func() bool { return !s.Several() }
	sh.AddSection(shell.Section{Title: "Library", For: session.Emitter, Order: 15, When: alone, Build: func() (fyne.CanvasObject, func()) {
		keep := ui.NewButton("Keep in your library", ui.IconLibrary, func() { p.keepEmitter(s.Selection()) })
		keep.Tip = "Keep a copy of this emitter, with its image, for other projects."
		return keep, func() {}
	}})
	return p
}

// PickWeather shows the weathers, and hands picked the preset that the next click adds. Leaving the panel cancels that.
func (p *Panel) PickWeather(picked func(preset string)) {
	p.picked = picked
	p.tab.Show()
	p.turnTo(weathersPage)
}

func (p *Panel) build() fyne.CanvasObject {
	pages := ui.Strip()
	for i, title := range pageTitles {
		button := ui.NewButton(title, "", func() { p.turnTo(page(i)) })
		p.pageButtons = append(p.pageButtons, button)
		pages.Add(button)
	}
	keep := ui.NewMenuButton("Keep from this world", p.keepable)
	keep.Tip = "Keep one of this world's presets or emitters in your library, for other projects."
	p.hint = ui.NewCaption("")
	p.hint.Width = 100
	p.grid = container.NewGridWrap(ui.CardSize)
	p.scroll = p.shell.Scroll(ui.Inset(ui.Margin, 0, p.grid))
	header := container.NewBorder(nil, nil, pages, keep, ui.Inset(ui.Margin, 0, p.hint))
	return container.NewBorder(ui.Inset(ui.Margin, ui.Gap, header), nil, nil, nil, p.scroll)
}

func (p *Panel) turnTo(next page) {
	p.page = next
	p.scroll.ScrollToTop()
	p.showCards()
}

func (p *Panel) refresh() {
	if !p.fresh {
		p.read()
	}
	p.showCards()
}

// read lists the library afresh, off the UI thread.
func (p *Panel) read() {
	p.fresh = true
	if p.reading != nil {
		p.reading.Cancel()
	}
	folder := p.folder
	var task *session.Task
	task = session.Load(p.session, "", func(context.Context, func(float64)) (found contents, err error) {
		found.readyMade, err = shelf.ReadyMade()
		if err == nil {
			found.own, found.damaged, err = folder.List()
		}
		return found, err
	}, func(found contents, err error) {
		if task != p.reading {
			return
		}
		p.reading = nil
		if errors.Is(err, context.Canceled) { // another project was opened
			p.fresh = false
			p.tab.Update()
			return
		}
		p.session.Fail("Cannot read your library", err)
		p.contents = found
		p.tab.Update()
	})
	p.reading = task
}

// entries lists what the page shows.
func (p *Panel) entries() []*shelf.Entry {
	if p.page == ownPage {
		return p.own
	}
	return slices.DeleteFunc(slices.Clone(p.readyMade), func(e *shelf.Entry) bool {
		return (e.Kind == shelf.Weather) != (p.page == weathersPage)
	})
}

func (p *Panel) showCards() {
	for i, button := range p.pageButtons {
		button.SetOn(page(i) == p.page)
	}
	if count := len(p.own) + len(p.damaged); count > 0 {
		p.pageButtons[ownPage].SetText(fmt.Sprintf("%s (%d)", pageTitles[ownPage], count))
	} else {
		p.pageButtons[ownPage].SetText(pageTitles[ownPage])
	}
	p.grid.Objects = nil
	p.thumbnails.waiting = nil
	for _, entry := range p.entries() {
		p.grid.Objects = append(p.grid.Objects, p.entryCard(entry))
	}
	if p.page == ownPage {
		for _, file := range p.damaged {
			p.grid.Objects = append(p.grid.Objects, p.damagedCard(file))
		}
	}
	switch {
	case len(p.grid.Objects) == 0 && p.reading == nil:
		p.hint.SetText("Nothing yet. What you keep here is offered in every project.")
	case p.picked != nil && p.page != emittersPage:
		p.hint.SetText("Click the weather that the cue turns to.")
	default:
		p.hint.SetText("Click one to copy it into this world.")
	}
	p.grid.Refresh()
	p.scroll.Refresh()
	p.drawThumbnails()
}

func (p *Panel) entryCard(entry *shelf.Entry) fyne.CanvasObject {
	card := ui.NewCard(entry.Title(), func() { p.add(entry) })
	card.Tip = entry.Summary
	if entry.Kind == shelf.Emitter {
		card.Placeholder = ui.IconEmitter
	} else {
		card.Placeholder = ui.IconCloud
	}
	p.illustrate(card, entry)
	if entry.Path == "" {
		return card
	}
	card.Tip = fmt.Sprintf("Your own %s, kept in %s", entry.Kind, entry.Path)
	return card.WithTool(p.removeTool(entry.Title(), entry.Path))
}

func (p *Panel) damagedCard(file shelf.Damaged) fyne.CanvasObject {
	card := ui.NewCard("Cannot be read", func() {
		dialogs.Ask(p.shell.Window, "This entry cannot be read", file.Error()+
			"\n\nThe rest of your library is not affected. Put back a copy of the file, or remove it and keep the entry again from a project that has it.")
	})
	card.Placeholder = ui.IconWarning
	card.Tip = file.Error()
	return card.WithTool(p.removeTool(filepath.Base(file.Path), file.Path))
}
