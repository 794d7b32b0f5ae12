package emitters

import (
	"fmt"
	"path"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

// imageRows chooses the author's own picture, and says how a sheet of variants is divided.
func (p *panel) imageRows() (fyne.CanvasObject, func()) {
	row := session.Emitter.Row().Find("image")
	sheet := form.For(p.s, session.Emitter, "image", "columns", "rows")
	choose := ui.NewButton("", "", func() {
		dialogs.Pick(p.Window, dialogs.File{
			Title:      "Choose the particles' picture",
			Verb:       "Use",
			Folder:     p.Folder(),
			Extensions: []string{".png"},
		}, p.useImage)
	})
	choose.Style = ui.Link
	line := ui.NewRow(row.Label, row.Help+" A PNG dropped on the window goes to the selected emitter.", choose, func() {
		p.s.Edit("Remove own image", p.change(func(e *weather.Emitter) { e.Image = nil }))
	})
	return ui.Rows(line.Container, sheet.Container), func() {
		image := p.selected().Image
		name := "Choose a PNG…"
		if image != nil {
			name = path.Base(image.File)
		}
		choose.SetText(name)
		choose.SetMixed(session.Differ(p.s, func(e *weather.Emitter) any { return e.Image }))
		choose.SetEnabled(!p.s.Several()) // an import is for one emitter
		line.SetChanged(image != nil)
		sheet.Refresh()
		ui.SetVisible(sheet.Container, image != nil)
	}
}

func (p *panel) useImage(file string) {
	p.Read(file, project.ImportOptions{}, func(imported *project.Import, err error) {
		if err == nil && !p.offerImage(file, imported, nil) {
			err = fmt.Errorf("%s is %s, not a picture; choose a PNG file", file, imported.Summary)
		}
		p.s.Fail("Cannot use that picture", err)
	})
}

// offerImage gives a picture to the selected emitter. With none selected, the import adds one.
func (p *panel) offerImage(_ string, imported *project.Import, err error) bool {
	if err != nil {
		return false
	}
	picture, ok := imported.Detail.(*project.ImageDetail)
	if !ok {
		return false
	}
	if selected := p.s.Selection(); selected.Kind == session.Emitter {
		picture.Emitter = &selected.Index
	}
	p.ApplyImport(imported)
	return true
}
