package editor

import (
	"syscall"
	"testing"
)

func TestAFullDiskRefusesTheEditAndOffersSaveAs(t *testing.T) {
	e := newTestEditor(t, "village")
	var roomy syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &roomy); err != nil {
		t.Fatal(err)
	}
	slider := e.drag("Duration", 20, 5)
	_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1, Max: roomy.Max}) // a failure shows below
	slider.DragEnd()
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &roomy); err != nil {
		t.Fatal(err)
	}
	e.settle()
	e.wantText("the disk is full")
	e.tap("Save As…")
	e.pickFile("roomy")
	if e.wantTitle("roomy"); e.s.Place().Weather.Duration != 20 || e.s.Snapshot().Previewing {
		t.Errorf("the refused duration %v is still shown", e.s.Place().Weather.Duration)
	}
	if e.tap("Storm"); e.steps() != 1 {
		t.Error("editing does not go on in the copy")
	}
}
