package scenes

import (
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/project"
)

const dialogWidth = 600

// A report is what import has to say of a level.
type report struct{ warnings, decisions, leftOut []string }

func newReport(imported *project.Import, detail project.SceneDetail) report {
	// The editor offers the other scenes, so it need not warn of them.
	warnings := slices.DeleteFunc(slices.Clone(imported.Warnings), func(w string) bool {
		return strings.HasPrefix(w, "of the file's scenes")
	})
	return report{warnings: warnings}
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
	add("Warnings", r.warnings, theme.ColorNameWarning)
	add("What import decided", r.decisions, theme.ColorNameForeground)
	if len(r.decisions) > 0 {
		rows.Add(ui.NewNote("To change a role, click the part in the viewport, or find it in the outliner.", ui.ColorMuted))
	}
	add("Left out", r.leftOut, theme.ColorNameForeground)
	rows.Resize(fyne.NewSize(dialogWidth-60, 0)) // wrapped text knows its height only once it has its width
	scroll := container.NewVScroll(rows)
	scroll.SetMinSize(fyne.NewSize(0, min(rows.MinSize().Height, maxHeight)))
	scroll.Hidden = len(rows.Objects) == 0
	return scroll
}

// showReport shows what the last import of the place's level found.
func (c scenes) showReport() {
	origin, _ := c.s.Project().SceneOrigin(c.s.Place().Scene.File)
	found, known := c.reports[origin.Path]
	content := found.content()
	switch {
	case !known:
		content = ui.NewNote("Reports last until Squall closes. Re-import the level to make one.", theme.ColorNameForeground)
	case !content.Visible():
		content = ui.NewNote("All of "+filepath.Base(origin.Path)+" was read as it is.", theme.ColorNameForeground)
	}
	dialogs.Show(c.Window, "Import report", content, fyne.NewSize(dialogWidth, 0), dialogs.Answer{Label: "Close"})
}
