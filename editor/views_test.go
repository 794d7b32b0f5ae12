package editor

import (
	"testing"

	"fyne.io/fyne/v2"
	mouse "fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/tests/levels"
)

// pickBelow runs an item of a submenu of the menu that is open.
func (e *testEditor) pickBelow(submenu, label string) {
	e.t.Helper()
	for _, object := range visible(e.Window) {
		if item, ok := object.(interface {
			fyne.Widget
			MouseIn(*mouse.MouseEvent)
		}); ok && hasText(item, submenu) {
			item.MouseIn(&mouse.MouseEvent{})
		}
	}
	var last fyne.Tappable
	for _, object := range visible(e.Window) {
		if item, ok := object.(interface {
			fyne.Widget
			fyne.Tappable
		}); ok && hasText(item, label) {
			last = item
		}
	}
	if last == nil {
		e.t.Fatalf("%s has no item %q", submenu, label)
	}
	last.Tapped(&fyne.PointEvent{})
	e.settle()
}

func TestViewsFromTheFileAndFromTheAuthor(t *testing.T) {
	f := farm()
	camera := f.Add("cameras", levels.Object{"type": "perspective", "perspective": levels.Object{"yfov": mgl32.DegToRad(30), "znear": 0.1}})
	f.Add("nodes", levels.Object{"name": "Gate", "camera": camera, "translation": []int{1, 2, 15}})
	e, _ := withLevel(t, f.GLB())
	name := func(text string) {
		e.typeText(text)
		e.press(fyne.KeyReturn)
	}

	e.choose("Views", "Save This View…")
	name("From Above")
	e.choose("Views", "Gate")
	if got := e.s.Camera(); got.Eye != (mgl32.Vec3{1, 2, 15}) || mgl32.Abs(got.FOV-30) > 0.01 {
		t.Errorf("the file's camera is %+v", got)
	}
	e.menu("Save This View…")
	name("from above")
	e.wantText("already")
	e.press(fyne.KeyEscape)
	e.press(fyne.KeyV)
	if e.s.Camera().Eye != overFarm.Eye || e.steps() != 2 {
		t.Errorf("the next view is from %v, at step %d", e.s.Camera().Eye, e.steps())
	}

	e.tap("Views")
	e.pickBelow("Rename", "From Above")
	name("Crow")
	if views := e.s.Place().Views; len(views) != 1 || views[0].ID != "Crow" {
		t.Fatalf("the saved views are %+v", views)
	}
	e.tap("Views")
	e.pickBelow("Delete", "Crow")
	if views := e.s.Place().Views; len(views) != 0 || e.steps() != 4 {
		t.Errorf("step %d has the views %+v", e.steps(), views)
	}
}
