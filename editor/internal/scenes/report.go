package scenes

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

const dialogWidth = 600

// A report is what import has to say of a level.
type report struct {
	Warnings  []string `json:"warnings,omitempty"`
	Decisions []string `json:"decisions,omitempty"`
	LeftOut   []string `json:"leftOut,omitempty"`
}

func newReport(imported *project.Import, detail project.SceneDetail) report {
	// The editor offers the other scenes and lists what was left out, so it need not warn of those.
	warnings := slices.DeleteFunc(slices.Clone(imported.Warnings), func(w string) bool {
		saysLeftOut := func(kind string) bool { return strings.HasPrefix(w, kind+" are left out") }
		return strings.HasPrefix(w, "of the file's scenes") || slices.ContainsFunc(detail.LeftOut, saysLeftOut)
	})
	return report{Warnings: warnings, Decisions: detail.Decisions, LeftOut: detail.LeftOut}
}

// withWarning returns the report with one more warning, unless that is empty.
func (r report) withWarning(warning string) report {
	if warning != "" {
		r.Warnings = append(slices.Clip(r.Warnings), warning)
	}
	return r
}

// content lists all of the report, and scrolls if that is long.
func (r report) content() fyne.CanvasObject {
	const maxHeight = 340
	rows := ui.Rows()
	add := func(title string, lines []string, ink fyne.ThemeColorName) {
		if len(lines) > 0 {
			rows.Add(ui.NewHeading(title))
		}
		for _, line := range lines {
			rows.Add(ui.NewNote(dialogs.Sentence(line), ink))
		}
	}
	add("Warnings", r.Warnings, theme.ColorNameWarning)
	add("What import decided", r.Decisions, theme.ColorNameForeground)
	if len(r.Decisions) > 0 {
		rows.Add(ui.NewNote("To change a role, click the part in the viewport, or find it in the outliner.", ui.ColorMuted))
	}
	if len(r.LeftOut) > 0 {
		add("Left out", []string{strings.Join(r.LeftOut, ", ")}, theme.ColorNameForeground)
	}
	rows.Resize(fyne.NewSize(dialogWidth-60, 0)) // wrapped text knows its height only once it has its width
	scroll := container.NewVScroll(rows)
	scroll.SetMinSize(fyne.NewSize(0, min(rows.MinSize().Height, maxHeight)))
	ui.SetVisible(scroll, len(rows.Objects) > 0)
	return scroll
}

// reportNote names the note that holds the report of a place's level. It goes by the
// stored content, so that it stays right through undo and redo.
func (c scenes) reportNote(place *weather.Place) string {
	return "import report " + c.s.Snapshot().Assets.Hash(place.Scene.File)
}

// apply imports a level into a place, or into its new one, and keeps its report in the project.
func (c scenes) apply(placeID string, imported *project.Import, found report) {
	c.ApplyImportTo(placeID, imported, func() {
		p := c.s.Project()
		note := c.reportNote(c.s.Document().Place(cmp.Or(imported.NewPlace, placeID)))
		c.s.Write("", func() error { return p.Remember(note, found) }, c.s.Warn)
	})
}

// showReport shows what import found in the place's level.
func (c scenes) showReport() {
	var found report
	known, err := c.s.Project().Recall(c.reportNote(c.s.Place()), &found)
	c.s.Warn(err)
	content := found.content()
	switch {
	case !known:
		content = ui.NewNote("This level was not imported in this editor. Re-import it to make a report.", theme.ColorNameForeground)
	case !content.Visible():
		content = ui.NewNote("All of the level was read, and import changed no role.", theme.ColorNameForeground)
	}
	dialogs.Show(c.Window, "Import report", content, fyne.NewSize(dialogWidth, 0), dialogs.Answer{Label: "Close"})
}
