// Package glcontext makes the OpenGL 3.3 core contexts that the viewport draws with:
// one beside a running window toolkit, and one that needs no display.
package glcontext

import (
	"errors"
	"os"
	"runtime"
	"unsafe"
)

// ErrNoDisplay reports that there is no screen to open a window on.
var ErrNoDisplay = errors.New("there is no display to open a window on (DISPLAY is not set): " +
	"start Squall from a desktop session, or use a command such as `squall render`, which needs none")

// ErrNoGL reports that the system cannot give an OpenGL 3.3 core context.
var ErrNoGL = errors.New("OpenGL 3.3 is not available: update the graphics driver, " +
	"or install Mesa's software renderer (on Debian and Ubuntu: libgl1 libgl1-mesa-dri libegl1)")

// Context is an OpenGL 3.3 core context with nothing of its own to draw on.
// It may be attached to only one thread at a time.
type Context interface {
	// Attach makes the context current on the calling thread, which must be locked.
	Attach() error
	// Detach releases the context from the calling thread.
	Detach()
	// ProcAddress finds a GL function. The context must be attached.
	ProcAddress(name string) unsafe.Pointer
	// Destroy frees a detached context. Call it on the thread that made the context.
	Destroy()
}

// CheckDisplay returns ErrNoDisplay where opening a window cannot work.
// Call it before starting a window toolkit: GLFW panics instead of saying so.
func CheckDisplay() error {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY") != "" {
		return nil
	}
	return ErrNoDisplay
}
