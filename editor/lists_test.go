package editor

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

// tapRow clicks the row of a list that holds a text, and settles.
func (e *testEditor) tapRow(text string) {
	e.t.Helper()
	for _, object := range visible(e.Window) {
		row, ok := object.(interface {
			fyne.Tappable
			Text() string
		})
		if ok && strings.Contains(row.Text(), "\n") && strings.Contains(row.Text(), text) {
			row.Tapped(&fyne.PointEvent{})
			e.settle()
			return
		}
	}
	e.t.Fatalf("there is no row %q among: %s", text, e.text())
}

func TestTheHistoryIsClickedBackThrough(t *testing.T) {
	e := newTestEditor(t, "empty")
	for _, name := range []string{"one", "two", "three"} {
		e.s.Edit("Call it "+name, func(d *weather.Document) { d.Name = name })
	}
	e.tap("History")
	e.tapRow("Call it one")
	e.wantText("The next edit will drop the faded steps.")
	names := e.s.World().Name()
	for _, key := range []fyne.KeyName{fyne.KeyDown, fyne.KeyEnd, fyne.KeyDown, fyne.KeyUp} {
		e.press(key)
		names += " " + e.s.World().Name()
	}
	if want := "one two three three two"; names != want {
		t.Errorf("the worlds were %q, want %q", names, want)
	}
	e.tapRow("The new project\nsaved")
	if e.s.Snapshot().Unsaved {
		t.Error("the row marked as saved is not the saved world")
	}
}

func TestALongListAsksOnlyForTheRowsInSight(t *testing.T) {
	e := newTestEditor(t, "empty")
	asked := map[int]bool{}
	list := ui.NewList(func(row int) ui.Item {
		asked[row] = true
		return ui.Item{Text: fmt.Sprint("row ", row)}
	}, func(int) {})
	e.Window.SetContent(list)
	list.SetLength(20_000)
	list.SetCurrent(19_999)
	e.wantText("row 19999")
	if len(asked) > 100 {
		t.Errorf("it asked for %d rows", len(asked))
	}
	list.SetLength(3)
	e.wantText("row 0")
}

func TestProblemsAreThoseOfCheckAndSelectTheirObject(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.s.Edit("Set up", func(d *weather.Document) {
		moor, late := weather.NewPlace("moor"), weather.NewVolume()
		late.ID, late.EpochSeconds = "late", 2e9
		moor.Volumes, moor.Sound.Rain = []weather.Volume{weather.NewVolume(), late}, "rain.wav"
		d.Places = append(d.Places, moor)
	}, project.Asset{Name: "rain.wav", Data: []byte("not a sound")})
	e.tap("Problems (1)")
	e.wantText("Problems (2)") // the files are read once the panel is in front

	e.s.Save()
	said, _ := e.command("check", e.copyOfProject())
	for _, message := range []string{e.s.World().Warnings(e.s.Now())[0].Message, e.s.Project().Source().Check()[0].Error()} {
		e.wantText(message)
		if !strings.Contains(said, message) {
			t.Errorf("squall check does not say %q, only %q", message, said)
		}
	}
	for row, want := range map[string]session.Object{"moor: late": {Kind: session.Volume, Place: "moor", Index: 1}, "rain.wav": {Place: "moor"}} {
		e.tapRow(row)
		if e.s.Selection() != want {
			t.Errorf("the row %q selected %+v", row, e.s.Selection())
		}
	}
	e.menu("Undo")
	e.wantText("No problems.")
}
