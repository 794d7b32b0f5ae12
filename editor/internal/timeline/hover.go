package timeline

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2/driver/desktop"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/probe"
	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/timeline/plot"
)

// MouseIn implements [desktop.Hoverable].
func (t *Track) MouseIn(event *desktop.MouseEvent) { t.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable]. It says what is under the pointer.
func (t *Track) MouseMoved(event *desktop.MouseEvent) {
	if t.drag != nil {
		return
	}
	s, text := t.session, ""
	x, y := locate(event.Position)
	th, onThing := t.thingAt(x, y)
	kind, channel, onLane := t.laneAt(y)
	row, onRow := t.lanes.RowAt(y)
	t.cursor = desktop.DefaultCursor
	at := t.axis.Snap(t.axis.Time(x))
	switch {
	case onThing:
		text = t.describeThing(th) + "  ·  Right-click to change it"
		t.cursor = desktop.PointerCursor
		if th.end {
			t.cursor = desktop.HResizeCursor
		}
	case onRow && x < 0:
		text = cmp.Or(row.Value, s.Name(s.Object(session.Volume, row.Index)))
	case onRow:
		text = t.describeRow(row, at)
	case x >= 0 && onLane:
		text = invitation(kind, channel) + " at " + t.axis.When(t.pointedAt(x))
		t.cursor = desktop.CrosshairCursor
	case x >= 0 && t.axis.InClip() && t.lanes.Ruler.Holds(y):
		text = t.axis.When(at) + "  ·  Shift+drag marks a loop"
	case x >= 0:
		text = t.describe(at)
	}
	t.hint.SetText(text)
}

// MouseOut implements [desktop.Hoverable].
func (t *Track) MouseOut() { t.hint.SetText("") }

// Cursor implements [desktop.Cursorable].
func (t *Track) Cursor() desktop.Cursor {
	if t.cursor == nil {
		return desktop.DefaultCursor
	}
	return t.cursor
}

func (t *Track) describeRow(row plot.Row, at float64) string {
	s, when := t.session, t.axis.When(at)
	if row.Value != "" {
		value, _ := probe.Sample(s, s.Origin()+at).Values.Get(row.Value)
		return fmt.Sprintf("%s  ·  %s  ·  %s", row.Value, when, quantity.Format(value, ""))
	}
	intensity := s.Place().Volumes[row.Index].IntensityAt(s.Origin() + at)
	return fmt.Sprintf("%s  ·  %s  ·  intensity %.0f%%", s.Name(s.Object(session.Volume, row.Index)), when, 100*intensity)
}

func (t *Track) describe(at float64) string {
	sample := probe.Sample(t.session, t.axis.Origin+at)
	text := t.axis.When(at) + "  ·  " + form.Title(sample.State)
	if sample.Temperature.Valid {
		text += fmt.Sprintf(", %.0f °C", sample.Temperature.Value)
	}
	if cause := probe.Cause(t.session, sample); cause != "" {
		text += ", " + cause
	}
	return text + fmt.Sprintf("  ·  rain %.0f%%, wetness %.0f%%", 100*sample.Look.Rain, 100*sample.Ground.Wetness)
}
