package editor

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

type outlineRow interface {
	fyne.CanvasObject
	fyne.Tappable
	fyne.SecondaryTappable
	Text() string
}

// outline returns the outliner's rows that are in sight, and their names.
func (e *testEditor) outline() (rows []outlineRow, names []string) {
	for _, object := range visible(e.Window) {
		if row, ok := object.(outlineRow); ok {
			name, _, _ := strings.Cut(row.Text(), "\n")
			rows, names = append(rows, row), append(names, name)
		}
	}
	return rows, names
}

func (e *testEditor) wantOutline(want ...string) {
	e.t.Helper()
	if _, names := e.outline(); !slices.Equal(names, want) {
		e.t.Errorf("the outliner shows %q, want %q", names, want)
	}
}

// clickOutline clicks a row, at a share of its width.
func (e *testEditor) clickOutline(name string, across float32) {
	e.t.Helper()
	rows, names := e.outline()
	i := slices.Index(names, name)
	if i < 0 {
		e.t.Fatalf("the outliner has no %q among %q", name, names)
	}
	rows[i].Tapped(&fyne.PointEvent{Position: fyne.NewPos(across*rows[i].Size().Width, 5)})
	e.settle()
}

func TestOutlinerAddsRenamesDuplicatesHidesAndDeletes(t *testing.T) {
	e := newTestEditor(t, "village")
	e.choose("Add", "Sparks")
	e.press(fyne.KeyF2)
	e.typeText("forge")
	e.press(fyne.KeyReturn)
	e.tap("Make a copy")
	e.wantOutline("village", "campfire", "chimney", "forge", "forge 2")

	e.press(fyne.KeyF2)
	e.typeText("Chimney")
	e.press(fyne.KeyReturn)
	if message, problem := e.s.Message(); !problem || e.steps() != 3 {
		t.Errorf("a name that is taken gave %q, at step %d", message, e.steps())
	}
	e.clickOutline("forge", 0.95)
	e.clickOutline("campfire", 0.5)
	e.press(fyne.KeyDelete)
	e.press(fyne.KeyDelete)
	e.wantOutline("village", "chimney", "forge", "forge 2")
	if hidden := e.s.Frame().Hidden.Emitters; !slices.Equal(hidden, []int{1}) {
		t.Errorf("the hidden emitters are %v", hidden)
	}

	e.choose("Add", "Place")
	e.clickOutline("village", 0.03)
	e.wantOutline("village", "place")
	e.clickOutline("village", 0.03)
	e.wantOutline("village", "chimney", "forge", "forge 2", "place")
	e.clickOutline("village", 0.5)
	e.clickOutline("place", 0.5)
	e.wantOutline("village", "chimney", "forge", "forge 2", "place")
	e.press(fyne.KeyDelete)
	e.wantOutline("village", "chimney", "forge", "forge 2")
	if remove := e.control("Delete the selection").(*ui.Button); !remove.Disabled() {
		t.Error("the only place can be deleted")
	}
}

func (e *testEditor) addPlaces(count int) {
	e.s.Edit("Add places", func(document *weather.Document) {
		for i := range count {
			place := weather.NewPlace(fmt.Sprint("isle ", i))
			place.Volumes = []weather.Volume{weather.NewVolume()}
			place.Volumes[0].ID = fmt.Sprint("shower ", i)
			document.Places = append(document.Places, place)
		}
	})
	e.settle()
}

func TestOutlinerOfAThousandPlaces(t *testing.T) {
	e := newTestEditor(t, "village")
	e.addPlaces(1000)
	e.clickOutline("village", 0.5)
	e.press(fyne.KeyEnd)
	if _, names := e.outline(); len(names) > 30 || !slices.Contains(names, "isle 999") || e.s.Place().ID != "isle 999" {
		t.Errorf("at %s it has the rows %q", e.s.Place().ID, names)
	}
	for _, object := range visible(e.Window) {
		if search, ok := object.(interface {
			fyne.Focusable
			SelectedText() string
		}); ok {
			e.Window.Canvas().Focus(search)
		}
	}
	e.typeText("ER 512")
	e.wantOutline("isle 512", "shower 512")
	e.press(fyne.KeyDown)
	e.press(fyne.KeyDown)
	if want := (session.Object{Kind: session.Volume, Place: "isle 512"}); e.s.Selection() != want {
		t.Errorf("the search led to %+v", e.s.Selection())
	}
}

// Whatever was being typed belongs to the object that goes, and must reach neither a neighbour nor the history.
func TestDeleteUndoRedoEveryKindInEveryState(t *testing.T) {
	kinds := map[string]struct{ field, text string }{
		"Place": {"Duration", "33"}, "Rain Volume": {"Intensity", "0.33"}, "Shelter Box": {"Name", "33"},
		"Campfire": {"Gravity", "33"}, "Cue at the Playhead": {"Duration", "33"},
	}
	for add, typed := range kinds {
		t.Run(add, func(t *testing.T) {
			e := newTestEditor(t, "empty")
			another := func() session.Object {
				e.s.Seek(e.s.Playhead() + 60)
				e.menu(add)
				if e.Window.Canvas().Overlays().Top() != nil {
					e.pick("Storm") // a cue's weather
				}
				return e.s.Selection()
			}
			object := another()
			another() // a neighbour, to take its index
			whole, steps := e.s.World().JSON(), e.steps()
			for state, enter := range map[string]func(){
				"selected": func() {},
				"playing":  func() { e.s.SetPlaying(true) },
				"typed in": func() { e.tap(typed.field); e.typeText(typed.text) },
				"renamed": func() {
					e.press(fyne.KeyF2)
					if object.Kind != session.Cue {
						e.typeText("33")
					}
				},
			} {
				// after lets the editor run on, and ends any typing as a click elsewhere would.
				after := func(action string, want []byte, step int) {
					t.Helper()
					e.now = e.now.Add(time.Second)
					e.s.Tick()
					e.Window.Canvas().Unfocus()
					e.settle()
					if !bytes.Equal(e.s.World().JSON(), want) || e.steps() != step || e.s.Selection().In(e.s.Document()) == nil {
						t.Fatalf("%s while %s: step %d, want %d; %+v selected; last step %q", action, state, e.steps(), step, e.s.Selection(), e.s.Snapshot().Undo)
					}
				}
				e.s.Select(object)
				e.s.Remove(object)
				without := e.s.World().JSON()
				e.s.Undo()
				after("undo", whole, steps)

				e.s.Select(object)
				enter()
				e.s.Redo()
				after("redo", without, steps+1)
				e.s.Undo()

				e.s.Select(object)
				enter()
				e.tap("Delete the selection") // which first commits the typing, as a step of its own
				after("delete", without, e.steps())
				e.s.Jump(steps)
				after("going back", whole, steps)
				e.s.SetPlaying(false)
			}
		})
	}
}

func BenchmarkOutlinerOfAThousandPlaces(b *testing.B) {
	e := newTestEditor(b, "village")
	e.addPlaces(1000)
	e.clickOutline("village", 0.5)
	b.Run("select", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			e.s.Select(session.Object{Place: fmt.Sprint("isle ", i*37%1000)})
		}
	})
	b.Run("drag", func(b *testing.B) {
		gesture := e.s.Begin("Move")
		defer gesture.Cancel()
		for i := 0; b.Loop(); i++ {
			gesture.Preview(e.s.InPlace(func(place *weather.Place) { place.Volumes[0].Position[0] = float64(i) }))
		}
	})
}
