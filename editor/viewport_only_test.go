//go:build linux

package editor

import (
	"strings"
	"testing"
)

func TestViewportOnlyInTheRealWindow(t *testing.T) {
	d := newDesktop(t)
	d.prefer(map[string]any{"limitFrameRate": false})
	w := d.launch("")
	docked := w.until("rain is falling", func(r report) bool { return r.Frames > 3 })
	if strings.Contains(docked.Text, "Preparing the viewport") {
		t.Error("the caption outstays the first picture")
	}
	w.click("Animate")
	before := w.stillPicture()

	w.keys("F11")
	alone := w.until("the viewport is drawn across the window", func(r report) bool { return r.Drawn == r.View.Size() && r.View.Dx() == 1280 })
	if !w.ask("Storm").Control.Empty() || alone.View.Dy() < 640 {
		t.Errorf("the panels still show, and the viewport is at %v", alone.View)
	}
	w.keys("F11")
	w.until("the panels are back", func(r report) bool { return r.Drawn == docked.View.Size() && r.View == docked.View })
	w.pointAt(docked.View)
	eventually(t, "the picture is as it was", func() bool { return difference(w.stillPicture(), before) < 1 })
	w.click("Storm")
	w.atStep(1)
}

// X ends a program that copies from beyond its window, as a frame made for the last layout would.
func TestFramesOutliveTheLayoutThatTheyWereMadeFor(t *testing.T) {
	d := newDesktop(t)
	d.prefer(map[string]any{"limitFrameRate": false, "quality": "performance"})
	w := d.launch("")
	for i := range 24 {
		frames := w.ask("").Frames
		eventually(t, "rain is falling", func() bool { return w.ask("").Frames > frames+2 })
		if i%3 == 2 {
			w.output("xdotool", "windowsize", w.id, 1000+i%2*280, 640+i%2*80)
		} else {
			w.keys("F11")
		}
	}
	w.keys("ctrl+q")
	w.wait()
}
