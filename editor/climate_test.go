package editor

import (
	"fmt"
	"reflect"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

// yearStrip is a row of the Climate panel.
type yearStrip interface {
	fyne.Widget
	fyne.Tappable
	fyne.Draggable
	Place() string
}

// newClimateEditor shows the Climate panel on a world of so many places that follow the climate.
func newClimateEditor(t *testing.T, places int) *testEditor {
	t.Helper()
	e := newTestEditor(t, "empty")
	e.s.Edit("Add places", func(document *weather.Document) {
		document.Places = nil
		for i := range places {
			place := weather.NewPlace(fmt.Sprint("p", i))
			place.Weather.Source = weather.SourceClimate
			document.Places = append(document.Places, place)
		}
	})
	e.menu("Climate")
	return e
}

func (e *testEditor) yearStrips() map[string]yearStrip {
	strips := map[string]yearStrip{}
	for _, object := range visible(e.Window) {
		if strip, ok := object.(yearStrip); ok {
			strips[strip.Place()] = strip
		}
	}
	return strips
}

// onStrip returns the point at the foot of a strip, some days into the year.
func onStrip(strip yearStrip, days float32) fyne.Position {
	const before, after = 96, 10
	return fyne.NewPos(before+(strip.Size().Width-before-after)*days/365, strip.Size().Height-1)
}

func TestClickingAYearStripGoesThere(t *testing.T) {
	e := newClimateEditor(t, 2)
	steps, strip := e.steps(), e.yearStrips()["p1"]
	strip.Tapped(&fyne.PointEvent{Position: onStrip(strip, 184.5)})
	if date := e.s.World().Calendar().DateAt(e.s.Playhead()).String(); date != "07-04" || e.s.Place().ID != "p1" || e.steps() != steps {
		t.Errorf("the playhead is on %s in %s, after %d steps", date, e.s.Place().ID, e.steps()-steps)
	}
	e.wantText("at this point of summer")
	e.tap("A year later")
	e.wantText("3 Jul 2028") // the same day of a leap year
}

func TestDraggingOverTheNewYearAddsAnOccasion(t *testing.T) {
	e := newClimateEditor(t, 2)
	steps, strip := e.steps(), e.yearStrips()["p1"]
	from, to := onStrip(strip, 353.5), onStrip(strip, 370.5)
	strip.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: to}, Dragged: fyne.Delta{DX: to.X - from.X}})
	strip.DragEnd()
	for _, object := range visible(e.Window) {
		if item, ok := object.(fyne.Tappable); ok && hasText(object.(fyne.Widget), "Snow") {
			test.Tap(item)
		}
	}
	want := []weather.Occasion{weather.NewOccasion("snow", "12-20", "01-06")}
	if got := e.s.Document().Places[1].Occasions; !reflect.DeepEqual(got, want) || e.steps() != steps+1 {
		t.Fatalf("%d steps gave %+v", e.steps()-steps, got)
	}

	e.tap("Occasions")
	e.tap("Add an occasion today")
	e.enter("From", "2027-03-01")
	if got := e.s.Place().Occasions[1]; got.From != "2027-03-01" || got.To != "2027-03-01" {
		t.Errorf("giving a yearly occasion a year made it %+v", got)
	}
	e.enter("To", "2027-12-24")
	if message, _ := e.s.Message(); e.s.Place().Occasions[1].To != "2027-03-01" {
		t.Errorf("an overlap was accepted, with the message %q", message)
	}
	e.tap("Remove this occasion")
	if got := e.s.Place().Occasions; !reflect.DeepEqual(got, want) {
		t.Errorf("removing the second left %+v", got)
	}
}

func TestEscCancelsADragOnAYearStrip(t *testing.T) {
	e := newClimateEditor(t, 2)
	strip := e.yearStrips()["p1"]
	drag := &fyne.DragEvent{PointEvent: fyne.PointEvent{Position: onStrip(strip, 100)}, Dragged: fyne.Delta{DX: 20}}
	strip.Dragged(drag)
	e.press(fyne.KeyEscape)
	strip.Dragged(drag)
	strip.DragEnd()
	if e.Window.Canvas().Overlays().Top() != nil {
		t.Fatal("the cancelled drag asks for its weather")
	}
	strip.Dragged(drag)
	strip.DragEnd()
	e.pick("Heavy snow")
	if got := e.s.Place().Occasions; len(got) != 1 || got[0].Preset != "snow_heavy" {
		t.Errorf("the next drag gave %+v", got)
	}
}

func TestEditingTheClimate(t *testing.T) {
	e := newClimateEditor(t, 2)
	if e.s.Document().Climate != nil {
		t.Fatal("looking at the climate changed the document")
	}
	e.tap("Reroll")
	if c := e.s.Document().Climate; c == nil || c.Seed == 1 || c.Latitude != 52 {
		t.Fatalf("a reroll gave %+v", c)
	}

	e.tap("Monthly figures")
	e.choose("Figure", "Wet")
	for _, object := range visible(e.Window) {
		if number, ok := object.(*ui.Number); ok && number.Prefix == "Jul" {
			test.Tap(number)
		}
	}
	e.typeText("40")
	e.press(fyne.KeyReturn)
	if m := e.s.World().Climate().Monthly; len(m.Wet) != 12 || m.Wet[6] != 0.4 || m.Wet[0] != 0.18 || m.Temperature != nil {
		t.Errorf("typing 40 for July gave %+v", m)
	}
	e.choose("Starting point", "Desert")
	if got := e.s.World().Climate().Figures().Wet[6]; got > 0.01 {
		t.Errorf("the desert's July is wet for %v of the time", got)
	}

	e.choose("Calendar", "Game")
	e.wantText("spring 1, year 1, 00:00")

	e.tap("Neighbours")
	e.enter("Add by name", "P1")
	e.enter("Rain", "3")
	e.wantText(`"p0" and its neighbour "p1" differ by 3 steps of rain`)
}

func TestAThousandPlacesShowOnlyTheStripsInSight(t *testing.T) {
	e := newClimateEditor(t, 1000)
	e.s.Select(session.Object{Place: "p900"})
	if strips := e.yearStrips(); len(strips) > 10 || strips["p900"] == nil {
		t.Errorf("%d strips are drawn, and p900's is %v", len(strips), strips["p900"])
	}
}
