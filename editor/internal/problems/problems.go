// Package problems is the Problems panel: what "squall check" would say of the world shown.
package problems

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

// A Problem is an error or a warning.
type Problem struct {
	weather.Problem
	Error bool
}

// Warnings returns the world's warnings, which is quick.
func Warnings(world *weather.World, now float64) (found []Problem) {
	for _, warning := range world.Warnings(now) {
		found = append(found, Problem{Problem: warning})
	}
	return found
}

// FindErrors looks for the source's errors, and for the warnings about its levels, off the UI thread, since that reads every file.
func FindErrors(s *session.Session, source *project.Source, done func([]Problem, error)) {
	session.Load(s, "", func(ctx context.Context, _ func(float64)) ([]Problem, error) {
		found := errorsOf(source)
		for _, warning := range source.SceneWarnings(ctx) {
			found = append(found, Problem{Problem: warning})
		}
		return found, nil
	}, done)
}

func errorsOf(source *project.Source) (found []Problem) {
	for _, err := range source.Check() {
		several, ok := errors.AsType[weather.Problems](err)
		if file, inFile := errors.AsType[*project.FileError](err); inFile {
			several = weather.Problems{{Path: file.Path, Message: err.Error()}}
		} else if !ok {
			several = weather.Problems{{Message: err.Error()}}
		}
		for _, problem := range several {
			found = append(found, Problem{problem, true})
		}
	}
	return found
}

// Item returns the problem as a row of a list.
func (p Problem) Item() ui.Item {
	item := ui.Item{Icon: ui.IconWarning, IconColor: theme.ColorNameWarning, Detail: p.Path}
	item.Text = dialogs.OneLine(p.Message)
	if p.Error {
		item.Icon = ui.IconClose
		item.IconColor = theme.ColorNameError
	}
	return item
}

type panel struct {
	shell *shell.Shell
	tab   *shell.Panel
	list  *ui.List
	note  *ui.Label
	shown []Problem

	errors   []Problem
	checked  string // the files that errors is about
	checking bool
	cover    cover
}

// Install adds the panel, whose tab counts the problems.
func Install(sh *shell.Shell) {
	p := &panel{shell: sh, note: ui.NewCaption("")}
	p.list = ui.NewList(p.item, p.choose)
	p.tab = sh.AddPanel(ui.Bottom, shell.Panel{
		Title:   "Problems",
		Content: container.NewStack(p.list, container.NewCenter(p.note)),
		Refresh: p.refresh,
	})
	sh.Watch(session.HistoryChanged|session.ProjectMoved, p.refresh)
	sh.Watch(session.AssetsLoaded|session.SelectionChanged, func() { p.cover.follow(sh.Session, p.refresh) })
}

func (p *panel) refresh() {
	s := p.shell.Session
	files := p.files()
	if files != p.checked {
		p.checked = ""
		p.errors = nil
		if p.tab.Shown() && !p.checking {
			p.check(files)
		}
	}
	before := p.shown
	p.shown = slices.Concat(p.errors, p.cover.problems(s, p.errors), Warnings(s.World(), s.Now()))
	p.list.SetLength(len(p.shown))
	if !slices.Equal(before, p.shown) {
		p.list.SetCurrent(-1)
	}
	title, note := "Problems", "No problems."
	if len(p.shown) > 0 {
		title = fmt.Sprintf("Problems (%d)", len(p.shown))
		note = ""
	} else if p.checking {
		note = "Checking the project's files…"
	}
	p.tab.SetTitle(title)
	p.note.SetText(note)
}

// files names all that the slow part of a check depends on.
func (p *panel) files() string {
	var key strings.Builder
	snapshot := p.shell.Session.Snapshot()
	document := p.shell.Session.Document()
	key.WriteString(snapshot.Path)
	session.Schema.Visit(document, param.Path, func(name *string, path fmt.Stringer) {
		fmt.Fprintln(&key, path, snapshot.Assets.Hash(*name))
	})
	for i := range document.Places {
		if place := &document.Places[i]; place.Scene.File != "" {
			fmt.Fprintln(&key, place.Scene, place.Shelter.Enabled)
		}
	}
	return key.String()
}

// check reads the project's files. A large scene takes seconds, so it waits until the panel is in front.
func (p *panel) check(files string) {
	s := p.shell.Session
	source := &project.Source{World: s.World(), Assets: s.Snapshot().Assets, Project: s.Project()}
	p.checking = true
	FindErrors(s, source, func(found []Problem, err error) {
		p.checking = false
		if err == nil {
			p.errors = found
			p.checked = files
		}
		p.refresh()
	})
}

func (p *panel) item(row int) ui.Item {
	s := p.shell.Session
	item := p.shown[row].Item()
	if o, rest, ok := s.Locate(p.shown[row].Path); ok {
		item.Detail = strings.TrimSuffix(s.FullName(o)+"  ·  "+rest, "  ·  ")
	}
	return item
}

func (p *panel) choose(row int) {
	s := p.shell.Session
	o, _, ok := s.Locate(p.shown[row].Path)
	p.list.SetCurrent(row)
	if !ok {
		o = session.Object{Place: s.Place().ID} // the world's own settings are among a place's
	}
	s.Select(o)
	p.shell.ShowDetails()
}
