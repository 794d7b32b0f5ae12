// Package scenes is a level in the editor: importing it, the roles of its parts, its views, and the Scene section of Details.
package scenes

import (
	"fmt"
	"path"

	"fyne.io/fyne/v2"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

type scenes struct {
	*shell.Shell
	s       *session.Session
	watcher *watcher
}

// Install adds the commands and the section, and takes the scenes among the files that are imported.
func Install(sh *shell.Shell) {
	c := scenes{Shell: sh, s: sh.Session, watcher: &watcher{}}
	c.watcher.install(sh, c.reimport)
	sh.AddCommand(shell.Command{Menu: "Add", Group: 30, Label: "Scene from a File…", Run: c.choose})
	sh.AddCommand(shell.Command{
		Menu:        "File",
		Group:       30,
		Label:       "Re-import the Scene",
		Keys:        "Ctrl+R",
		Run:         c.reimport,
		WhileTyping: true,
		Enabled:     func() bool { return c.s.Place().Scene.File != "" },
	})
	sh.AddSection(shell.Section{Title: "Scene", Order: 32, Build: c.section})
	sh.OnImport(func(file string, imported *project.Import, err error) bool {
		return c.offer(request{path: file}, imported, err)
	})
	c.keepInView()
	installPart(sh)
	installViews(sh)
}

// keepInView goes back to the scene's own view when the place gets another scene or scale,
// since a camera that suited the last one may well be inside a wall, or a mile off.
func (c scenes) keepInView() {
	var owner *project.Project
	var id string
	var last weather.Scene
	c.Watch(session.WorldChanged|session.SelectionChanged, func() {
		place := c.s.Place()
		replaced := owner == c.s.Project() && id == place.ID && (last.File != place.Scene.File || last.Scale != place.Scene.Scale)
		owner = c.s.Project()
		id = place.ID
		last = place.Scene
		if replaced {
			c.s.ResetCamera()
		}
	})
}

func (c scenes) section() (fyne.CanvasObject, func()) {
	s := c.s
	f := form.For(c.s, session.Place, "scene", "scale", "floor")
	f.Field("scale").Control.(*ui.Number).Change.Preview = nil // each scale is a new scene to load
	file := ui.NewButton("", "", c.choose)
	file.Style = ui.Link
	fileRow := ui.NewRow("Level", "The level that this place shows. Drop a glTF, Blender, FBX or OBJ file on the window to replace it.", file, func() {
		s.Edit("Remove the scene", s.InPlace(func(place *weather.Place) {
			place.Scene = weather.NewPlace(place.ID).Scene
		}))
	})
	facts := ui.NewNote("", ui.ColorMuted)
	again := ui.NewButton("Re-import", ui.IconImport, c.reimport)
	again.Tip = "Reads the level's file again, and keeps its scale and everything that you have fitted to it."
	actions := ui.Columns(again, ui.NewButton("Import Report", "", c.showReport))
	choices := newChoiceList(s)

	return ui.Rows(fileRow.Container, f.Container, facts, actions, choices.Container), func() {
		choices.refresh()
		name := "Sample village"
		imported := s.Place().Scene.File != ""
		if imported {
			name = path.Base(s.Place().Scene.File)
		}
		file.SetText(name)
		fileRow.SetChanged(imported)
		f.Refresh()
		f.Field("floor").SetVisible(imported)
		ui.SetVisible(actions, imported)
		if level := s.Scene(); level != nil && !s.SceneLoading() {
			facts.SetText(describeSize(level.Framing.Size()))
		}
	}
}

func describeSize(size mgl32.Vec3) string {
	metres := func(v float32) string {
		if v >= 100 {
			return fmt.Sprintf("%.0f", v)
		}
		return fmt.Sprintf("%.3g", v)
	}
	return fmt.Sprintf("%s × %s m, and %s m high", metres(size.X()), metres(size.Z()), metres(size.Y()))
}
