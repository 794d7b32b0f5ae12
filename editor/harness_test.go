package editor

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
)

// testEditor is the whole editor on a real project file, in a window that needs no display.
// The test's goroutine is its UI thread, and its viewport draws nothing.
type testEditor struct {
	*shell.Shell
	t      testing.TB
	s      *session.Session
	folder string
	now    time.Time // the wall clock, which only the test moves
	posted chan func()
}

// newTestEditor opens the editor on a new project made from a template, such as "village".
func newTestEditor(t testing.TB, template string) *testEditor {
	t.Helper()
	e := &testEditor{t: t, folder: t.TempDir(), now: time.Unix(1_800_000_000, 0), posted: make(chan func(), 4096)}
	application := test.NewApp()
	application.Settings().SetTheme(ui.NewTheme(false))
	e.s = session.New(session.Options{
		Folder: filepath.Join(e.folder, "config"),
		Post:   func(call func()) { e.posted <- call },
		Now:    func() time.Time { return e.now },
	})
	if err := e.s.Create(filepath.Join(e.folder, "test.squall"), template); err != nil {
		t.Fatal(err)
	}
	e.Shell = assemble(e.s, application.NewWindow(""))
	e.Window.Resize(fyne.NewSize(1280, 720))
	t.Cleanup(func() {
		e.Close()
		if err := e.s.Close(); err != nil {
			t.Error(err)
		}
	})
	e.settle()
	return e
}

// settle waits for slow work, and runs whatever has been posted to the UI thread.
func (e *testEditor) settle() {
	for !e.s.Idle() || len(e.posted) > 0 {
		(<-e.posted)()
	}
}

// steps is the position in the history.
func (e *testEditor) steps() int { return e.s.Snapshot().Step }

// visible lists what can be seen in a window, in order: the top dialog or menu if there is one.
func visible(window fyne.Window) (all []fyne.CanvasObject) {
	var walk func(fyne.CanvasObject)
	walk = func(object fyne.CanvasObject) {
		if !object.Visible() {
			return
		}
		all = append(all, object)
		var children []fyne.CanvasObject
		switch object := object.(type) {
		case *fyne.Container:
			children = object.Objects
		case fyne.Widget:
			children = test.WidgetRenderer(object).Objects()
		}
		for _, child := range children {
			walk(child)
		}
	}
	if top := window.Canvas().Overlays().Top(); top != nil {
		walk(top)
	} else {
		walk(window.Content())
	}
	return all
}

// findControl returns the button or tick box with a text, the tool with a tooltip that starts so,
// or the control beside a label. It is nil if there is none. Of several it is the last, which is in Details,
// but a tick box gives way to anything else, since the drives share names such as Rain.
func findControl(window fyne.Window, name string) (found fyne.CanvasObject) {
	for _, object := range visible(window) {
		switch object := object.(type) {
		case *ui.Button:
			if object.Text() == name || object.Text() == "" && strings.HasPrefix(object.Tip, name) {
				found = object
			}
		case *ui.Check:
			if _, tickBox := found.(*ui.Check); object.Text() == name && (found == nil || tickBox) {
				found = object
			}
		case *fyne.Container:
			if row := object.Objects; len(row) == 3 && isRow(row) && row[0].(*ui.Label).Text() == name {
				found = row[1]
			}
		}
	}
	return found
}

func isRow(objects []fyne.CanvasObject) bool {
	_, labelled := objects[0].(*ui.Label)
	revert, ok := objects[2].(*ui.Button)
	return labelled && ok && strings.HasPrefix(revert.Tip, "Revert")
}

func (e *testEditor) control(name string) fyne.CanvasObject {
	e.t.Helper()
	found := findControl(e.Window, name)
	if found == nil {
		e.t.Fatalf("there is no control %q among: %s", name, e.text())
	}
	return found
}

// tap clicks a control, and settles.
func (e *testEditor) tap(name string) {
	e.t.Helper()
	e.control(name).(fyne.Tappable).Tapped(&fyne.PointEvent{})
	e.settle()
}

// choose opens a dropdown, and clicks one of its items.
func (e *testEditor) choose(name, label string) {
	e.t.Helper()
	e.tap(name)
	e.pick(label)
}

// pick clicks an item of the menu that is open.
func (e *testEditor) pick(label string) {
	e.t.Helper()
	for _, object := range visible(e.Window) {
		if item, ok := object.(fyne.Tappable); ok {
			if widget, ok := object.(fyne.Widget); ok && hasText(widget, label) {
				item.Tapped(&fyne.PointEvent{})
				e.settle()
				return
			}
		}
	}
	e.t.Fatalf("the menu has no item %q", label)
}

func hasText(w fyne.Widget, text string) bool {
	for _, part := range test.WidgetRenderer(w).Objects() {
		if t, ok := part.(*canvas.Text); ok && t.Text == text {
			return true
		}
	}
	return false
}

// enter clicks a field, types into it and presses Enter.
func (e *testEditor) enter(name, text string) {
	e.t.Helper()
	e.tap(name)
	e.typeText(text)
	e.press(fyne.KeyReturn)
}

// typeText types into whatever has the keyboard.
func (e *testEditor) typeText(text string) {
	for _, r := range text {
		e.Window.Canvas().Focused().TypedRune(r)
	}
}

// press presses a key, and settles.
func (e *testEditor) press(key fyne.KeyName) {
	if focused := e.Window.Canvas().Focused(); focused != nil {
		focused.TypedKey(&fyne.KeyEvent{Name: key})
	} else {
		e.Window.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: key})
	}
	e.settle()
}

// drag moves the pointer across a control in so many events, and leaves the button down until DragEnd.
func (e *testEditor) drag(name string, distance float32, events int) fyne.Draggable {
	e.t.Helper()
	target := e.control(name).(fyne.Draggable)
	for range events {
		target.Dragged(&fyne.DragEvent{Dragged: fyne.Delta{DX: distance / float32(events)}})
	}
	return target
}

// menu runs an item of the main menu, and settles.
func (e *testEditor) menu(label string) {
	e.t.Helper()
	for _, menu := range e.Window.MainMenu().Items {
		for _, item := range menu.Items {
			if item.Label == label && !item.Disabled {
				item.Action()
				e.settle()
				return
			}
		}
	}
	e.t.Fatalf("no menu has an enabled item %q", label)
}

// textOf is all the text that can be seen in a window, with " | " between the pieces.
func textOf(window fyne.Window) string {
	var pieces []string
	for _, object := range visible(window) {
		switch object := object.(type) {
		case *widget.Label:
			pieces = append(pieces, object.Text)
		case interface{ Text() string }:
			pieces = append(pieces, object.Text())
		}
	}
	return strings.Join(pieces, " | ")
}

func (e *testEditor) text() string { return textOf(e.Window) }

// wantText fails unless the window, or its top dialog, shows a text.
func (e *testEditor) wantText(text string) {
	e.t.Helper()
	if !strings.Contains(e.text(), text) {
		e.t.Errorf("the window does not show %q, only: %s", text, e.text())
	}
}
