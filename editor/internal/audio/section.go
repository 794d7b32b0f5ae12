package audio

import (
	"fmt"
	"path"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

type section struct {
	*shell.Shell
	listener *listener
}

func (c section) build() (fyne.CanvasObject, func()) {
	s := c.Session
	listen := ui.NewCheck("", func(bool) { c.listener.toggle() })
	volume := form.For(s, session.Place, "look", "soundVolume")
	listenRow := ui.NewRow("Listen", "Plays the weather as it sounds at the camera (M).", listen, nil)
	content := ui.Rows(listenRow.Container, volume.Container)
	refreshes := []func(){volume.Refresh, func() { listen.SetChecked(c.listener.on) }}
	for _, row := range session.Place.Row().Find("sound").Fields {
		choose := ui.NewButton("", "", func() {
			file := dialogs.File{
				Title:      "Choose the " + strings.ToLower(row.Label),
				Verb:       "Use",
				Folder:     c.Folder(),
				Extensions: []string{".wav", ".ogg"},
			}
			dialogs.Pick(c.Window, file, func(path string) { c.useLoop(row, path) })
		})
		choose.Style = ui.Link
		line := ui.NewRow(row.Label, row.Help, choose, func() {
			s.Edit("Revert "+strings.ToLower(row.Label), s.InPlace(func(place *weather.Place) {
				row.Set(&place.Sound, "")
			}))
		})
		content.Add(line.Container)
		refreshes = append(refreshes, func() {
			name := row.Get(&s.Place().Sound).(string)
			line.SetChanged(name != "")
			if name == "" {
				choose.SetText("Synthesised")
			} else {
				choose.SetText(path.Base(name))
			}
		})
	}
	return content, ui.RefreshAll(refreshes...)
}

// useLoop imports a sound file as one of the place's loops.
func (c section) useLoop(row *param.Param, file string) {
	c.Read(file, project.ImportOptions{Loop: row.Key}, func(imported *project.Import, err error) {
		if err == nil && imported.Detail != (project.SoundDetail{}) {
			err = fmt.Errorf("%s is %s, not a sound; choose a WAV or Ogg Vorbis file", file, imported.Summary)
		}
		if err != nil {
			c.Session.Fail("Cannot use that sound", err)
			return
		}
		c.ApplyImport(imported)
	})
}
