package editor

import (
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
)

func TestAFullDiskRefusesTheEditAndOffersSaveAs(t *testing.T) {
	if !testkit.Alone(t) {
		return
	}
	e := newTestEditor(t, "village")
	testkit.WithFileLimit(t, 1, e.drag("Duration", 20, 5).DragEnd)
	e.settle()
	e.wantText("the disk is full")
	e.tap("Save As…")
	e.pickFile("roomy")
	e.wantTitle("roomy")
	if e.s.Place().Weather.Duration != 20 || e.s.Snapshot().Previewing {
		t.Errorf("the refused duration %v is still shown", e.s.Place().Weather.Duration)
	}
	e.tap("Storm")
	if e.steps() != 1 {
		t.Error("editing does not go on in the copy")
	}
}
