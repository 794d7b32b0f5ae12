package editor

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	mouse "fyne.io/fyne/v2/driver/desktop"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/particle"
)

func (e *testEditor) emitter() *weather.Emitter {
	return e.s.Selection().In(e.s.Document()).(*weather.Emitter)
}

// saveFile writes a file into the test's folder, and returns its path.
func (e *testEditor) saveFile(name string, data []byte) string {
	e.t.Helper()
	path := filepath.Join(e.folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		e.t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		e.t.Fatal(err)
	}
	return path
}

func (e *testEditor) importFile(path string) {
	e.Import(path)
	e.settle()
}

func squarePNG(side int) []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, side, side))) // a buffer does not fail
	return data.Bytes()
}

func TestEveryEffectCanBeAddedAndEveryKeyHasAControl(t *testing.T) {
	e := newTestEditor(t, "empty")
	seen := map[string]bool{}
	for _, effect := range weather.Effects() {
		e.menu(form.Title(effect.ID))
		if e.emitter().ID != effect.ID || e.emitter().Rate != effect.Rate {
			t.Errorf("adding %s gave %+v", effect.ID, e.emitter())
		}
		for label := range strings.SplitSeq(e.text(), " | ") {
			seen[label] = true
		}
	}
	for _, row := range session.Emitter.Row().Fields {
		if !seen[row.Label] && row.Key != "follow" {
			t.Errorf("no effect's Details show %s", row.Key)
		}
	}
}

func TestCurveEditorAddsDragsAndRemovesInOneStepEach(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.menu("Plain Emitter")
	ramp := e.control("Blend over life").(*ui.Ramp)
	at := func(life, value float64) fyne.Position {
		return ramp.PositionOf(ui.Stop{At: life, Value: [3]float64{value}})
	}
	pull := func(from, to fyne.Position) { pullBy(ramp, from, to.X-from.X, to.Y-from.Y) }
	want := func(steps int, numbers ...float64) {
		t.Helper()
		var got []float64
		for _, key := range e.emitter().OverLife.Blend {
			got = append(got, key.At, key.Value)
		}
		if !slices.Equal(got, numbers) || e.steps() != steps {
			t.Fatalf("step %d has the curve %v; want step %d with %v", e.steps(), got, steps, numbers)
		}
	}
	pull(at(0.5, 0.5), at(0.25, 0.2))
	want(1, 0, 1, 0.25, 0.2, 1, 1)
	ramp.DragEnd()
	want(2, 0, 1, 0.25, 0.2, 1, 1)

	pull(at(0, 1), at(0.6, -3)) // past its neighbour, and below the bottom
	ramp.DragEnd()
	want(3, 0.25, 0.2, 0.6, 0, 1, 1)

	pull(at(0.8, 0.1), at(0.4, 0.9))
	e.press(fyne.KeyEscape)
	ramp.DragEnd()
	ramp.MouseDown(buttonAt(at(0.6, 0), mouse.MouseButtonPrimary))
	ramp.MouseUp(nil)
	want(3, 0.25, 0.2, 0.6, 0, 1, 1)

	e.press(fyne.KeyUp)
	want(4, 0.25, 0.2, 0.6, 0.05, 1, 1)
	e.press(fyne.KeyDelete) // the point, not the emitter
	want(5, 0.25, 0.2, 1, 1)
	ramp.MouseDown(buttonAt(at(0.25, 0.2), mouse.MouseButtonSecondary))
	want(6, 1, 1)
	for range 40 {
		e.press(fyne.KeyInsert)
	}
	if points := len(e.emitter().OverLife.Blend); points != 32 {
		t.Errorf("the curve grew to %d points", points)
	}
}

func TestANewGradientStopKeepsTheColourThere(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.menu("Campfire")
	before, ramp := e.emitter().OverLife.Color, e.control("Colour over life").(*ui.Ramp)
	pullBy(ramp, ramp.PositionOf(ui.Stop{At: 0.7}), 30, 0)
	ramp.DragEnd()
	after := e.emitter().OverLife.Color
	i := slices.IndexFunc(after, func(stop particle.Stop) bool { return !slices.Contains(before, stop) })
	if len(after) != len(before)+1 || e.steps() != 2 || after[i].At <= 0.7 {
		t.Fatalf("%v became %v in step %d", before, after, e.steps())
	}
	if off := after[i].Color[0] - before.At(0.7)[0]; off*off > 1e-6 {
		t.Errorf("the stop is %v where the gradient was %v", after[i].Color, before.At(0.7))
	}
}

func TestRateFollowsAConditionWithinABudget(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.tap("Rain")
	e.menu("Plain Emitter")
	e.choose("Follows", "Wind")
	if follow := e.emitter().Follow; follow == nil || follow.Condition != "wind" || follow.Between != [2]float64{0, 10} {
		t.Fatalf("it follows %+v", follow)
	}
	e.choose("Follows", "Dust")
	e.wantText("0.00 gives 0.0 a second")
	e.wantText("0 of 32768 particles")
	e.choose("Follows", "Nothing")
	if strings.Contains(e.text(), "thinned") || strings.Contains(e.text(), "| 0 of") {
		t.Errorf("a modest emitter shows: %s", e.text())
	}
	e.enter("Rate", "65536")
	e.wantText("This emitter asks for 131072 particles")
	e.wantText("thinned to 25%")
}

func TestAnAuthorsPictureGoesToTheSelectedEmitter(t *testing.T) {
	e := newTestEditor(t, "village")
	e.s.Select(session.Object{Kind: session.Emitter, Place: "village", Index: 1})
	e.importFile(e.saveFile("my puff.png", squarePNG(8)))
	e.enter("Columns", "4")
	if image := e.emitter().Image; *image != (particle.Image{File: "images/my-puff.png", Columns: 4, Rows: 1}) || e.steps() != 2 {
		t.Errorf("step %d has the image %+v", e.steps(), image)
	}

	e.s.Deselect()
	e.importFile(e.saveFile("other/my puff.png", squarePNG(16)))
	if added := e.s.Place().Emitters[2]; added.Image.File != "images/my-puff-2.png" || len(e.s.Frame().Sprites.Areas) != 2 {
		t.Errorf("another picture of the same name gave %+v", added.Image)
	}

	e.importFile(e.saveFile("cut.png", squarePNG(64)[:50]))
	e.wantText("cut.png")
	if e.steps() != 3 {
		t.Errorf("a broken picture left step %d", e.steps())
	}
}
