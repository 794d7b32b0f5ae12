//go:build linux

package editor

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/squall/squall/weather"
)

// difference is the mean difference between two pictures, in levels of 255.
func difference(a, b []byte) float64 {
	sum := 0
	for i := range a {
		sum += max(int(a[i])-int(b[i]), int(b[i])-int(a[i]))
	}
	return float64(sum) / float64(len(a))
}

func (w *realWindow) atStep(step int) report {
	w.tb.Helper()
	return w.until("the history reaches its next step", func(r report) bool { return r.Step == step })
}

func TestAuthorSaveQuitReopenAndUndoInTheRealWindow(t *testing.T) {
	d := newDesktop(t)
	w := d.launch("")
	w.until("rain is falling", func(r report) bool { return r.Frames > 3 })
	w.click("Animate") // so that one world is one picture
	w.pointAt(w.ask("").View)
	worlds, opening := []string{w.atStep(0).World}, w.stillPicture()

	w.point("Duration") // a drag that Esc cancels leaves no step
	w.output("xdotool", "mousedown", 1)
	w.slide(10, 3)
	w.until("the drag is previewed", func(r report) bool { return r.World != worlds[0] })
	w.keys("Escape")
	w.slide(5, 3)
	w.output("xdotool", "mouseup", 1)

	w.point("Progress")
	w.output("xdotool", "mousedown", 1)
	w.slide(20, 3)
	w.output("xdotool", "mouseup", 1)
	worlds = append(worlds, w.atStep(1).World)
	dragged := w.stillPicture()

	w.click("Storm")
	worlds = append(worlds, w.atStep(2).World)
	storm := w.stillPicture()
	if bytes.Equal(opening, dragged) || difference(dragged, storm) < 3 {
		t.Errorf("dragging changed the picture by %.2f, and Storm by %.2f", difference(opening, dragged), difference(dragged, storm))
	}

	w.click("Rain volume")
	w.atStep(3)
	w.click("Intensity")
	w.keys("9", "ctrl+z", "ctrl+d", "ctrl+a") // these are the text's, not the project's
	w.output("xdotool", "type", "0,25")
	w.keys("Return")
	final := w.atStep(4).World
	if world, err := weather.Parse([]byte(final)); err != nil || len(world.Places[0].Volumes) != 1 || world.Places[0].Volumes[0].Intensity != 0.25 ||
		world.Places[0].Volumes[0].EpochSeconds < float64(w.launched.Unix()) {
		t.Fatalf("the world is %s, %v", final, err)
	}
	w.until("the title marks unsaved work", func(r report) bool { return strings.Contains(r.Title, "*") })
	w.keys("ctrl+s")
	w.until("it is saved", func(r report) bool { return !strings.Contains(r.Title, "*") })
	w.keys("ctrl+q")
	w.wait()

	w = d.launch("")
	if r := w.atStep(4); r.World != final {
		t.Fatalf("reopened as\n%s\nwant\n%s", r.World, final)
	}
	w.keys("ctrl+z")
	for step := 2; step >= 0; step-- {
		w.keys("ctrl+z")
		if w.atStep(step).World != worlds[step] {
			t.Errorf("undoing to step %d gave\n%s\nwant\n%s", step, w.atStep(step).World, worlds[step])
		}
	}
	if again := w.stillPicture(); !bytes.Equal(again, opening) {
		t.Errorf("the first picture came back different by %.4f", difference(again, opening))
	}

	// The undone steps are unsaved, and must outlive a crash, which leaves its log.
	if err := w.process.Process.Signal(syscall.SIGABRT); err != nil || w.process.Wait() == nil {
		t.Fatal("the editor did not crash: ", err)
	}
	w = d.launch("")
	w.until("the crash is reported", func(r report) bool {
		return strings.Contains(r.Text, filepath.Join(d.home, "squall", "crashes", "crash-"))
	})
	w.keys("Return")
	w.until("the restored steps are reported", func(r report) bool { return strings.Contains(r.Text, "Restored your unsaved steps") })
	w.keys("ctrl+shift+z")
	w.atStep(1)
	_ = w.process.Process.Signal(syscall.SIGTERM) // wait reports a failure
	w.wait()
}

func TestSoftwareDrawingStartsAtItsOwnQuality(t *testing.T) {
	w := newDesktop(t).launch("", "LIBGL_ALWAYS_SOFTWARE=1")
	if first := w.until("there is a picture", func(r report) bool { return r.Frames > 0 }).FirstQuality; first != weather.Balanced {
		t.Errorf("the first frame was drawn at %v", first)
	}
}

// Each copy of llvmpipe starts threads of its own. Contexts that share a copy can crash each other.
func TestTheViewportAndTheWindowShareNoSoftwareDriver(t *testing.T) {
	w := newDesktop(t).launch("", "LIBGL_ALWAYS_SOFTWARE=1", "LP_NUM_THREADS=2")
	w.until("there is a picture", func(r report) bool { return r.Frames > 0 })
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/comm", w.process.Process.Pid)) // the pattern is sound
	names := ""
	for _, thread := range threads {
		name, _ := os.ReadFile(thread) // it may have ended
		names += string(name)
	}
	if copies := strings.Count(names, "llvmpipe-0\n"); copies < 2 {
		t.Errorf("%d copies of llvmpipe among the threads:\n%s", copies, names)
	}
}

func TestQuittingLeavesFyneNothingToWaitFor(t *testing.T) {
	w := newDesktop(t).launch("")
	if w.ask("").StopHook {
		t.Error("there is a stop hook, which can hang the editor with its project still locked")
	}
	w.keys("ctrl+q")
	w.wait()
}

func TestAMinimisedWindowDrawsNothing(t *testing.T) {
	w := newDesktop(t).launch("")
	w.until("rain is falling", func(r report) bool { return r.Frames > 3 })
	w.output("xdotool", "windowminimize", "--sync", w.id)
	stopped := w.until("drawing stops", func(r report) bool { time.Sleep(time.Second); return w.ask("").Frames == r.Frames })
	w.output("xdotool", "windowactivate", "--sync", w.id)
	w.until("drawing goes on", func(r report) bool { return r.Frames > stopped.Frames+3 })
}

// The picture is put straight into the window where it can be, but never over a menu.
func TestFallingRainStaysInTheViewport(t *testing.T) {
	w := newDesktop(t).launch("")
	view := w.until("rain is falling", func(r report) bool { return r.Frames > 3 }).View
	changes := func(box image.Rectangle) bool {
		before, frames := w.pixels(box), w.ask("").Frames
		w.until("more frames are drawn", func(r report) bool { return r.Frames > frames+3 })
		return !bytes.Equal(before, w.pixels(box))
	}
	left := max(view.Min.X, 120) // where the View menu will be
	corner, beyond := image.Rect(left, view.Min.Y, left+60, view.Min.Y+60), image.Rect(view.Min.X, view.Min.Y-2, view.Max.X, view.Min.Y)
	if !changes(corner) || changes(beyond) {
		t.Error("rain does not move in the viewport, and only there")
	}
	w.pointAt(image.Rect(110, 0, 140, 20))
	w.output("xdotool", "click", 1)
	eventually(t, "the menu covers the viewport's corner, and stays", func() bool { return !changes(corner) })
	if !changes(view) {
		t.Error("rain stops while a menu is open")
	}
}

func TestEditingWorksWithoutOpenGL33(t *testing.T) {
	w := newDesktop(t).launch("", "MESA_GL_VERSION_OVERRIDE=2.1")
	w.lacksGL = true
	w.until("the viewport says why it is empty", func(r report) bool { return strings.Contains(r.Text, "OpenGL 3.3 is not available") })
	w.click("Storm")
	w.atStep(1)
	w.keys("ctrl+s")
	w.until("it is saved", func(r report) bool { return !strings.Contains(r.Title, "*") && strings.Contains(r.World, `"storm"`) })
	w.keys("ctrl+q")
	w.wait()
}

func TestRefusesToStartWithAPlainMessage(t *testing.T) {
	d := newDesktop(t)
	withoutGL := startDesktop(t, "-extension", "GLX")
	for want, command := range map[string]*exec.Cmd{
		"there is no display":         d.editorCommand("", "DISPLAY="),
		"cannot reach the display":    d.editorCommand("", "DISPLAY=no-such-display"),
		"OpenGL 3.3 is not available": withoutGL.editorCommand(""),
		"gone.squall does not exist":  d.editorCommand(filepath.Join(d.home, "gone.squall")),
	} {
		out, _ := command.CombinedOutput()
		if command.ProcessState.ExitCode() != 1 || !bytes.Contains(out, []byte(want)) || bytes.Count(out, []byte("\n")) != 1 {
			t.Errorf("ended with %v and said %q; want one line with %q", command.ProcessState, out, want)
		}
	}
	if logs, _ := os.ReadDir(filepath.Join(d.home, "squall", "crashes")); len(logs) > 0 {
		t.Errorf("a refusal left the crash log %v", logs)
	}
}
