package glcontext

import "github.com/go-gl/glfw/v3.3/glfw"

// WatchCurrent has hidden called, on the main thread, whenever the window whose context is current
// is minimised or restored. Fyne does not pass that on, but its context is current while it paints.
// GLFW must have been started. It reports whether there was such a window.
func WatchCurrent(hidden func(bool)) bool {
	window := glfw.GetCurrentContext()
	if window != nil {
		window.SetIconifyCallback(func(_ *glfw.Window, iconified bool) { hidden(iconified) })
	}
	return window != nil
}
