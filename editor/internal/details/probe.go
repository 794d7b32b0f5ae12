package details

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/probe"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
)

// probeRows say where the Now section reads the weather, and why it is so there.
// They are hidden in a place whose weather is the same everywhere.
func probeRows(s *session.Session) (fyne.CanvasObject, func()) {
	const camera, pinned = "camera", "probe"
	where := ui.NewChoice(func() []ui.Option {
		return []ui.Option{{Value: camera, Label: "The camera"}, {Value: pinned, Label: "A pinned probe"}}
	}, func(value string) {
		if value != probe.Name(s) {
			probe.Toggle(s)
		}
	})
	row := ui.NewRow("Read at", "Where this readout and the timeline take the weather. Drag a pinned probe on the weather map.", where.Button, nil)
	why := ui.NewNote("", ui.ColorMuted)
	rows := ui.Rows(why, row.Container)

	var arrivals *probe.Arrivals
	var snowLine *probe.SnowLine
	refresh := func() {
		ui.SetVisible(rows, s.Sampler().Varies())
		if !s.Sampler().Varies() {
			return
		}
		where.SetValue(probe.Name(s))
		lines := []string{dialogs.Sentence(probe.Cause(s, probe.Sample(s, s.Playhead()))), arrivals.Next(), snowLine.Text()}
		why.SetText(strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n"))
	}
	arrivals = probe.NewArrivals(s, refresh)
	snowLine = probe.NewSnowLine(s, refresh)
	return rows, refresh
}
