package scenes

import (
	"cmp"
	"fmt"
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
	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/weather/param"
)

// units are the usual meanings of a file's unit, in metres.
var units = []struct {
	name  string
	scale float64
}{{"Metres", 1}, {"Centimetres", 0.01}, {"Feet", 0.3048}, {"Inches", 0.0254}}

// confirm shows what was read, with its report, and asks for its scale and its place.
func (c scenes) confirm(r request, imported *project.Import, detail project.SceneDetail, found report) {
	s := c.s
	row := session.Place.Row().Find("scene.scale")
	scale := cmp.Or(r.options.Scene.Scale, 1)
	origin, ok := s.Project().SceneOrigin(s.Place().Scene.File)
	if ok && origin.Path == r.path && r.options.Scene.Scale == 0 {
		scale = s.Place().Scene.Scale
	}
	size := ui.NewLabel("")
	surroundings := ui.NewLabel("")
	cover := ui.NewNote("", theme.ColorNameWarning)
	buttons := ui.Columns()
	var dialog *dialogs.Dialog
	var number *ui.Number
	show := func(value float64) {
		scale = value
		number.SetValue(value)
		size.SetText(describeSize(detail.Framing.Size().Mul(float32(value))))
		surroundings.SetText(describeSize(detail.Bounds.Size().Mul(float32(value))))
		cover.SetText(dialogs.Sentence(detail.CoverWarning(value)))
		for i, unit := range units {
			buttons.Objects[i].(*ui.Button).SetOn(unit.scale == value)
		}
	}
	number = ui.NewNumber(form.RangeOf(row), ui.Change[float64]{Preview: show, Commit: show})
	for _, unit := range units {
		buttons.Add(ui.NewButton(unit.name, "", func() { show(unit.scale) }))
	}
	show(scale)
	surroundingsRow := ui.NewRow("With its surroundings", "", surroundings, nil).Container
	ui.SetVisible(surroundingsRow, detail.HasSurroundings())

	apply := func(newPlace string) {
		imported.NewPlace = newPlace
		c.apply(s.Place().ID, imported.Scaled(scale), found.withWarning(detail.CoverWarning(scale)))
	}
	content := ui.Rows(
		sceneChoice(detail, func(name string) {
			dialog.Close()
			r.options.Scene.Name = name
			r.options.Scene.Scale = scale
			c.read(r)
		}),
		ui.NewRow("It has", "", ui.NewLabel(describeContents(detail)), nil).Container,
		ui.NewRow("The file is in", "", buttons, nil).Container,
		ui.NewRow(row.Label, row.Help, number, nil).Container,
		ui.NewRow("Size in the world", "", size, nil).Container,
		surroundingsRow,
		cover,
		found.content(),
		ui.NewNote(s.Project().SceneNotice(imported, s.Place().ID), theme.ColorNameForeground))
	dialog = dialogs.Show(c.Window, "Import "+ui.Shorten(filepath.Base(r.path), 60), content, fyne.NewSize(dialogWidth, 0), dialogs.Cancel,
		dialogs.Answer{Label: "As a New Place", Run: func() { apply(s.FreePlaceID(placeName(r.path))) }},
		dialogs.Answer{Label: "Into " + ui.Shorten(s.Place().ID, 20), Run: func() { apply("") }})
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

func describeContents(detail project.SceneDetail) string {
	contents := []string{human.Count(detail.Triangles, "triangle")}
	if detail.Instances > 0 {
		contents = append(contents, human.Count(detail.Instances, "instance"))
	}
	if len(detail.Views) > 0 {
		contents = append(contents, human.Count(len(detail.Views), "camera"))
	}
	return strings.Join(contents, ", ")
}

func placeName(path string) string {
	name := strings.Join(strings.Fields(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))), " ")
	if name == "" {
		return "place"
	}
	return ui.Shorten(name, param.MaxName/2)
}
