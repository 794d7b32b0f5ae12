package scenes

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/convert"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/viewport/scene/gltf"
)

var extensions = slices.Concat([]string{".glb", ".gltf"}, convert.Extensions)

// A request is a scene on its way in.
type request struct {
	path    string
	options project.ImportOptions
	// place is set for a re-import, which goes to that place with no dialog.
	place string
	// agreed lists the files outside the level's folder that the author has seen and allowed.
	agreed []string
}

func (c scenes) choose() {
	c.pick("Import a level", func(path string) { c.read(request{path: path}) })
}

// pick starts in the folder of the place's level, if that is still there.
func (c scenes) pick(title string, chosen func(path string)) {
	file := dialogs.File{Title: title, Verb: "Import", Folder: c.Folder(), Extensions: extensions}
	if origin, known := c.s.Project().SceneOrigin(c.s.Place().Scene.File); known && !missing(origin.Path) {
		file.Folder = filepath.Dir(origin.Path)
	}
	dialogs.Pick(c.Window, file, chosen)
}

func missing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// reimport imports the place's scene from where it came, or asks where that is now.
func (c scenes) reimport() {
	place := c.s.Place()
	origin, known := c.s.Project().SceneOrigin(place.Scene.File)
	r := request{path: origin.Path, place: place.ID}
	r.options.Replace = true
	r.options.Scene = project.SceneOptions{Name: origin.Name, Scale: place.Scene.Scale}
	if known && !missing(origin.Path) {
		r.options.Convert = origin.Converted
		r.options.Scene.AllowOutside = origin.AllowOutside
		r.agreed = origin.Outside
		c.watcher.dismiss()
		c.read(r)
		return
	}
	message := origin.Path + " is no longer there."
	if !known {
		message = "This scene came with a world document, so the project does not know its original file."
	}
	dialogs.Ask(c.Window, "Where is the level?", message, dialogs.Cancel, dialogs.Answer{
		Label: "Find It…",
		Run: func() {
			c.pick("Find the level", func(path string) {
				r.path = path
				c.read(r)
			})
		},
	})
}

func (c scenes) read(r request) {
	c.Read(r.path, r.options, func(imported *project.Import, err error) {
		c.afterInput(func() {
			if c.offer(r, imported, err) {
				return
			}
			if err == nil {
				err = fmt.Errorf("%s is %s, not a level; choose one of %s", r.path, imported.Summary, strings.Join(extensions, ", "))
			}
			c.s.Fail("Cannot import", err)
		})
	})
}

// afterInput waits until the user has finished typing in a field or dragging in the viewport. A conversion
// can take minutes, and what follows it would commit half a number, or take the Enter that was meant for it.
func (c scenes) afterInput(action func()) {
	const retry = 200 * time.Millisecond
	if !ui.Typing(c.Window.Canvas()) && !c.View.Dragging() {
		action()
		return
	}
	owner := c.s.Project()
	c.s.After(retry, func() {
		if c.s.Project() == owner {
			c.afterInput(action)
		}
	})
}

// offer carries on with what was read, and reports whether it was a scene.
// No file from outside the level's folder is stored until the author has seen it listed.
func (c scenes) offer(r request, imported *project.Import, err error) bool {
	const title, caution = "Use files from outside its folder?", "They would be copied into the project, and into whatever you publish."
	readAllowing := func(files []string) {
		r.options.Scene.AllowOutside = true
		r.agreed = files
		c.read(r)
	}
	// The last answer is the one that Enter gives, so it is never the one that allows.
	if errors.Is(err, gltf.ErrOutside) && !r.options.Scene.AllowOutside {
		dialogs.Ask(c.Window, title, err.Error()+"\n\nThe scene cannot be read without such files. "+caution,
			dialogs.Answer{Label: "List Them…", Run: func() { readAllowing(nil) }}, dialogs.Cancel)
		return true
	}
	if err != nil {
		return c.offerConversion(r, err)
	}
	detail, ok := imported.Detail.(project.SceneDetail)
	if !ok {
		return false
	}
	name := filepath.Base(r.path)
	finish := func() { c.finish(r, imported, detail) }
	unseen := imported.OutsideBeyond(r.agreed)
	switch {
	case len(detail.Outside) > 0:
		dialogs.Ask(c.Window, title, name+" asks for these textures. "+caution+"\n\n"+strings.Join(detail.Outside, "\n"), dialogs.Cancel,
			dialogs.Answer{Label: "Use Them", Run: func() { readAllowing(detail.Outside) }},
			dialogs.Answer{Label: "Leave Them Out", Run: finish})
	case len(unseen) > 0:
		dialogs.Ask(c.Window, title, name+" uses these files, which you have not yet allowed. "+caution+"\n\n"+strings.Join(unseen, "\n"),
			dialogs.Answer{Label: "Use Them", Run: finish}, dialogs.Cancel)
	default:
		finish()
	}
	return true
}

// finish applies a re-import at once, and asks about any other. The warnings go
// into the report, so that the same ones need not be dismissed after every re-import.
func (c scenes) finish(r request, imported *project.Import, detail project.SceneDetail) {
	found := newReport(imported, detail)
	imported.Warnings = nil
	if r.place == "" {
		c.confirm(r, imported, detail, found)
		return
	}
	found = found.withWarning(detail.CoverWarning(r.options.Scene.Scale))
	if notice := c.s.Project().SceneNotice(imported, r.place); notice != "" {
		imported.Summary += ". " + strings.TrimSuffix(notice, ".")
	}
	if len(found.Warnings) > 0 {
		imported.Summary += ". Import Report, in Details, has " + human.Count(len(found.Warnings), "warning")
	}
	c.apply(r.place, imported, found)
}
