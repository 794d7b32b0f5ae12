package glcontext

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/squall/squall/internal/base/softgl"
)

type hiddenWindow struct{ window *glfw.Window }

// Hidden makes a context on an invisible GLFW window. Call it on the main thread once
// the toolkit has started GLFW (in Fyne, from OnStarted).
func Hidden() (Context, error) {
	if err := CheckDisplay(); err != nil {
		return nil, err
	}
	native, err := openHidden(glfw.NativeContextAPI)
	if err != nil || !softgl.NeedsEGL(native) {
		return native, err
	}
	if throughEGL, err := openHidden(glfw.EGLContextAPI); err == nil {
		native.Destroy()
		return throughEGL, nil
	}
	return native, nil
}

func openHidden(api int) (ctx Context, err error) {
	// The GLFW binding panics on the errors that it does not expect.
	defer func() {
		if cause := recover(); cause != nil {
			ctx, err = nil, fmt.Errorf("%w (%v)", ErrNoGL, cause)
		}
	}()
	// Hints are global, and the toolkit's next window must not inherit ours.
	defer glfw.DefaultWindowHints()
	glfw.DefaultWindowHints()
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ContextCreationAPI, api)
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	window, err := glfw.CreateWindow(16, 16, "Squall viewport", nil, nil)
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrNoGL, err)
	}
	if window == nil {
		return nil, ErrNoGL
	}
	return hiddenWindow{window}, nil
}

func (h hiddenWindow) Attach() error {
	h.window.MakeContextCurrent()
	return nil
}

func (hiddenWindow) Detach() { glfw.DetachCurrentContext() }

func (hiddenWindow) ProcAddress(name string) unsafe.Pointer { return glfw.GetProcAddress(name) }

func (h hiddenWindow) Destroy() { h.window.Destroy() }
