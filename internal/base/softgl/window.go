package softgl

/*
// Go cannot call a C function through a pointer, so this does.
static void copySubBuffer(void *copy, void *display, void *drawable, int x, int y, int width, int height) {
	void (*glXCopySubBufferMESA)(void *, unsigned long, int, int, int, int) = copy;
	void *(*glXGetCurrentDisplay)(void) = display;
	unsigned long (*glXGetCurrentDrawable)(void) = drawable;
	glXCopySubBufferMESA(glXGetCurrentDisplay(), glXGetCurrentDrawable(), x, y, width, height);
}
*/
import "C"

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// A Window is a toolkit's own window, for what the toolkit does not offer. Use it on the main
// thread, and only once a renderer has started.
type Window struct {
	window *glfw.Window
	// The GLX functions that show part of the back buffer; nil where Patch is not worth it or cannot work.
	copy, display, drawable unsafe.Pointer
	framebuffer             uint32
	// painted is the window's bounds when the toolkit last drew in it.
	painted image.Rectangle
}

// CurrentWindow returns the window whose context is current, as Fyne's is while it paints, or nil.
func CurrentWindow() *Window {
	window := glfw.GetCurrentContext()
	if window == nil {
		return nil
	}
	w := &Window{window: window}
	if CurrentDriver().software && glfw.ExtensionSupported("GLX_MESA_copy_sub_buffer") {
		w.copy = glfw.GetProcAddress("glXCopySubBufferMESA")
		w.display = glfw.GetProcAddress("glXGetCurrentDisplay")
		w.drawable = glfw.GetProcAddress("glXGetCurrentDrawable")
	}
	return w
}

// OnHidden has hidden called whenever the window is minimised or restored.
func (w *Window) OnHidden(hidden func(bool)) {
	w.window.SetIconifyCallback(func(_ *glfw.Window, iconified bool) { hidden(iconified) })
}

// CanPatch reports whether [Window.Patch] works. It does with Mesa's software drivers on X11,
// where repainting a whole window costs more than drawing the weather.
func (w *Window) CanPatch() bool { return w.copy != nil && w.display != nil && w.drawable != nil }

// BoundTexture returns the texture that the toolkit drew last, and notes the window's size for
// [Window.Patch]. The window's context must be current.
func (w *Window) BoundTexture() uint32 {
	w.painted = w.bounds()
	var texture int32
	gl.GetIntegerv(gl.TEXTURE_BINDING_2D, &texture)
	return uint32(texture)
}

func (w *Window) bounds() image.Rectangle {
	return image.Rectangle{Max: image.Pt(w.window.GetFramebufferSize())}
}

// Patch shows a picture in part of the window, in pixels from its top left, and repaints nothing
// else. The picture goes into one of the toolkit's textures, so that the toolkit's next repaint
// shows it too. Call it between those repaints. A window that has changed size is left to the next.
func (w *Window) Patch(texture uint32, picture *image.RGBA, into image.Rectangle) {
	w.window.MakeContextCurrent()
	defer glfw.DetachCurrentContext()
	upload(texture, picture)
	w.blit(texture, picture.Rect.Size(), into)
	// The blit gave the back buffer the window's present size, and X ends the program for a copy from beyond it.
	if w.bounds() == w.painted {
		w.present(into.Intersect(w.painted))
	}
}

func upload(texture uint32, picture *image.RGBA) {
	width, height := int32(picture.Rect.Dx()), int32(picture.Rect.Dy())
	gl.BindTexture(gl.TEXTURE_2D, texture)
	// Stored blue first, as the window is, a picture at full size is copied instead of being drawn.
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.BGRA, gl.UNSIGNED_BYTE, nil)
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
}

// blit draws a texture of a given size into part of the back buffer.
func (w *Window) blit(texture uint32, size image.Point, into image.Rectangle) {
	filter := uint32(gl.LINEAR)
	if size == into.Size() {
		filter = gl.NEAREST
	}
	if w.framebuffer == 0 {
		gl.GenFramebuffers(1, &w.framebuffer)
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, w.framebuffer)
	gl.FramebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)
	top, bottom := w.painted.Dy()-into.Min.Y, w.painted.Dy()-into.Max.Y
	gl.BlitFramebuffer(0, 0, int32(size.X), int32(size.Y), int32(into.Min.X), int32(top), int32(into.Max.X), int32(bottom), gl.COLOR_BUFFER_BIT, filter)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
}

// present shows part of the back buffer.
func (w *Window) present(part image.Rectangle) {
	if part.Empty() {
		return
	}
	bottom := w.painted.Dy() - part.Max.Y // GL counts rows from the bottom
	C.copySubBuffer(w.copy, w.display, w.drawable, C.int(part.Min.X), C.int(bottom), C.int(part.Dx()), C.int(part.Dy()))
}
