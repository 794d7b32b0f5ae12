package editor

import (
	"testing"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

// tabTo presses Tab until a control has the focus.
func (e *testEditor) tabTo(name string) {
	e.t.Helper()
	target := e.control(name).(fyne.Focusable)
	for range 300 {
		e.Window.Canvas().FocusNext()
		if e.Window.Canvas().Focused() == target {
			return
		}
	}
	e.t.Fatalf("Tab never reaches %s", name)
}

func TestDetailsFromTheKeyboard(t *testing.T) {
	e := newTestEditor(t, "village")
	e.tabTo("Progress")
	e.press(fyne.KeyRight)
	e.tabTo("Duration")
	e.typeText("45")
	e.tabTo("Night") // leaving commits
	e.press(fyne.KeySpace)
	if place := e.s.Place(); place.Weather.Progress != 0.51 || place.Weather.Duration != 45 || place.Daylight.Hour < 20 || e.s.Playing() {
		t.Errorf("the weather is %+v at hour %v, playing %v", place.Weather, place.Daylight.Hour, e.s.Playing())
	}

	e.tabTo("Place and world")
	last := e.control("Place and world")
	if y := fyne.CurrentApp().Driver().AbsolutePositionForObject(last).Y; y+last.Size().Height > e.Window.Canvas().Size().Height {
		t.Errorf("the focus is out of sight, at %v", y)
	}
}

func TestPickingAColour(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.tap("Light")
	e.tap("Sun colour")
	e.enter("sRGB", "#FF8000")
	if got := e.s.Place().Look.SunColor; got != (weather.Color{1, 0.2159, 0}) || ui.Hex(ui.Display(got)) != "#ff8000" {
		t.Errorf("the colour is %v", got)
	}
	for _, object := range visible(e.Window) {
		if pad, ok := object.(fyne.Draggable); ok && object.Size().Height > 100 {
			for x := range 50 {
				pad.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(float32(49-x), 0)}})
			}
			pad.DragEnd()
		}
	}
	if got := e.s.Place().Look.SunColor; got != (weather.Color{1, 1, 1}) || e.steps() != 2 {
		t.Errorf("dragging to the white corner gave %v in %d steps of 2", got, e.steps())
	}
}

func TestEnterAnswersADialogAfterAStrayClick(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.importFile(e.saveLevel(8, "yard.bin", "yard.png"))
	e.Window.Canvas().Unfocus()
	e.press(fyne.KeyReturn)
	if e.s.Place().Scene.File == "" {
		t.Errorf("Enter left: %s", e.text())
	}
}
