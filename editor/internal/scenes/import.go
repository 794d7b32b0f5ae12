package scenes

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/viewport/scene/gltf"
	"github.com/squall/squall/weather/param"
)

// A request is a scene on its way in.
type request struct {
	path    string
	options project.SceneOptions
	// place is set for a re-import. If that place is still shown, the scene is applied with no dialog.
	place string
}

func (c scenes) choose() {
	c.pick("Import a level", func(path string) { c.read(request{path: path}) })
}

func (c scenes) pick(title string, chosen func(path string)) {
	dialogs.Pick(c.Window, dialogs.File{
		Title:      title,
		Verb:       "Import",
		Folder:     c.Folder(),
		Extensions: []string{".glb", ".gltf"},
	}, chosen)
}

// reimport imports the place's scene from where it came, or asks where that is now.
func (c scenes) reimport() {
	place := c.s.Place()
	origin, known := c.s.Project().SceneOrigin(place.Scene.File)
	r := request{
		path:    origin.Path,
		place:   place.ID,
		options: project.SceneOptions{Name: origin.Name, Scale: place.Scene.Scale},
	}
	message := origin.Path + " is no longer there."
	if !known {
		message = "This scene came with a world document, so the project does not know its original file."
	} else if _, err := os.Stat(origin.Path); !errors.Is(err, fs.ErrNotExist) {
		c.read(r)
		return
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
	c.Read(r.path, project.ImportOptions{Scene: r.options}, func(imported *project.Import, err error) {
		if c.offer(r, imported, err) {
			return
		}
		if err == nil {
			err = fmt.Errorf("%s is %s, not a scene; choose a .glb or .gltf file", r.path, imported.Summary)
		}
		c.s.Fail("Cannot import", err)
	})
}

// offer carries on with what was read, and reports whether it was a scene.
func (c scenes) offer(r request, imported *project.Import, err error) bool {
	const title, caution = "Use files from outside its folder?", "They would be copied into the project, and into whatever you publish."
	allow := dialogs.Answer{
		Label: "Use Them",
		Run: func() {
			r.options.AllowOutside = true
			c.read(r)
		},
	}
	// The last answer is the one that Enter gives, so it is never the one that allows.
	if errors.Is(err, gltf.ErrOutside) && !r.options.AllowOutside {
		dialogs.Ask(c.Window, title, err.Error()+"\n\nThe scene cannot be read without such files. "+caution, allow, dialogs.Cancel)
		return true
	}
	if err != nil {
		return false
	}
	detail, ok := imported.Detail.(project.SceneDetail)
	if !ok {
		return false
	}
	if len(detail.Outside) > 0 {
		dialogs.Ask(c.Window, title, filepath.Base(r.path)+" asks for these textures. "+caution+"\n\n"+strings.Join(detail.Outside, "\n"),
			dialogs.Cancel, allow, dialogs.Answer{
				Label: "Leave Them Out",
				Run:   func() { c.confirm(r, imported, detail) },
			})
	} else {
		c.confirm(r, imported, detail)
	}
	return true
}

// units are the usual meanings of a file's unit, in metres.
var units = []struct {
	name  string
	scale float64
}{{"Metres", 1}, {"Centimetres", 0.01}, {"Feet", 0.3048}, {"Inches", 0.0254}}

// confirm shows what was read, with its warnings, and asks for its scale and its place.
func (c scenes) confirm(r request, imported *project.Import, detail project.SceneDetail) {
	s := c.s
	// The editor offers the other scenes, so it need not warn of them.
	imported.Warnings = slices.DeleteFunc(imported.Warnings, func(w string) bool {
		return strings.HasPrefix(w, "of the file's scenes")
	})
	if r.place == s.Place().ID {
		c.ApplyImport(imported)
		return
	}
	row := session.Place.Row().Find("scene.scale")
	scale := cmp.Or(r.options.Scale, 1)
	origin, ok := s.Project().SceneOrigin(s.Place().Scene.File)
	if ok && origin.Path == r.path && r.options.Scale == 0 {
		scale = s.Place().Scene.Scale
	}
	size := ui.NewLabel("")
	buttons := ui.Columns()
	var number *ui.Number
	show := func(value float64) {
		scale = value
		number.SetValue(value)
		size.SetText(describeSize(detail.Framing.Size().Mul(float32(value))))
		for i, unit := range units {
			buttons.Objects[i].(*ui.Button).SetOn(unit.scale == value)
		}
	}
	number = ui.NewNumber(form.RangeOf(row), ui.Change[float64]{Preview: show, Commit: show})
	for _, unit := range units {
		buttons.Add(ui.NewButton(unit.name, "", func() { show(unit.scale) }))
	}
	show(scale)

	apply := func(newPlace string) {
		imported.NewPlace = newPlace
		c.ApplyImport(imported.Scaled(scale))
	}
	var dialog *dialogs.Dialog
	content := ui.Rows(
		sceneChoice(detail, func(name string) {
			dialog.Close()
			r.options.Name = name
			r.options.Scale = scale
			c.read(r)
		}),
		ui.NewRow("Triangles", "", ui.NewLabel(fmt.Sprint(detail.Triangles)), nil).Container,
		ui.NewRow("The file is in", "", buttons, nil).Container,
		ui.NewRow(row.Label, row.Help, number, nil).Container,
		ui.NewRow("Size in the world", "", size, nil).Container,
		ui.NewNote(warnings(imported.Warnings), theme.ColorNameWarning))
	dialog = dialogs.Show(c.Window, "Import "+ui.Shorten(filepath.Base(r.path), 60), content, fyne.NewSize(540, 0), dialogs.Cancel,
		dialogs.Answer{Label: "As a New Place", Run: func() { apply(s.FreePlaceID(placeName(r.path))) }},
		dialogs.Answer{Label: "Into " + ui.Shorten(s.Place().ID, 20), Run: func() { apply("") }})
	if len(imported.Warnings) <= shownWarnings {
		imported.Warnings = nil // they have all been seen
	}
}

// sceneChoice is the row that picks among a file's scenes, which is hidden if there is only one.
func sceneChoice(detail project.SceneDetail, chosen func(name string)) fyne.CanvasObject {
	const mostListed = 100
	var options []ui.Option
	for i, name := range detail.Scenes[:min(len(detail.Scenes), mostListed)] {
		option := ui.Option{Value: strconv.Itoa(i), Label: ui.Shorten(cmp.Or(name, fmt.Sprint("Scene ", i)), 40)}
		// A name still finds its scene after the file has gained another; a number does not.
		if name != "" && slices.IndexFunc(detail.Scenes, func(other string) bool {
			return strings.EqualFold(other, name)
		}) == i {
			option.Value = name
		}
		options = append(options, option)
	}
	choice := ui.NewChoice(func() []ui.Option { return options }, chosen)
	if detail.Chosen < len(options) {
		choice.SetValue(options[detail.Chosen].Value)
	}
	row := ui.NewRow("Which scene", "", choice.Button, nil).Container
	ui.SetVisible(row, len(options) > 1)
	return row
}

const shownWarnings = 4

// warnings returns as many as fit the dialog. If there are more, the import lists them all when it ends.
func warnings(all []string) string {
	if len(all) > shownWarnings {
		return fmt.Sprintf("%s\n…and %d more, listed after the import.", strings.Join(all[:shownWarnings-1], "\n"), len(all)-shownWarnings+1)
	}
	return strings.Join(all, "\n")
}

func placeName(path string) string {
	name := strings.Join(strings.Fields(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))), " ")
	if name == "" {
		return "place"
	}
	return ui.Shorten(name, param.MaxName/2)
}
