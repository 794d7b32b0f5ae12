package gpu

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/squall/squall/internal/base/picture"
)

// Target is a framebuffer over a texture of colour or of depth.
type Target struct {
	Size    image.Point
	Texture *Texture

	id     uint32
	device *Device
}

// NewTarget makes a target and its texture. One of colour may borrow a depth texture; otherwise depth is nil.
func (d *Device) NewTarget(size image.Point, format picture.Format, s Sampling, depth *Texture) *Target {
	t := &Target{Size: size, Texture: NewTexture[byte](d, size, format, s, nil), device: d}
	gl.GenFramebuffers(1, &t.id)
	d.objects++
	t.bind()
	if format == picture.Depth {
		depth = t.Texture
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
	} else {
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.Texture.id, 0)
	}
	if depth != nil {
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth.id, 0)
	}
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		d.fail(fmt.Errorf("the graphics driver cannot draw a %d×%d picture (status 0x%04x)", size.X, size.Y, status))
	}
	return t
}

// bind makes a target the one that is drawn to and read from.
func (t *Target) bind() {
	if t.device.bound != t {
		t.device.Driver.Flush()
	}
	t.device.bound = t
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.id)
}

// Begin directs drawing to the whole target, in the given state.
func (t *Target) Begin(s picture.State) {
	t.bind()
	gl.Viewport(0, 0, int32(t.Size.X), int32(t.Size.Y))
	Apply(s)
}

// Confine directs drawing to part of the target that has been begun.
func Confine(to image.Rectangle) {
	gl.Viewport(int32(to.Min.X), int32(to.Min.Y), int32(to.Dx()), int32(to.Dy()))
}

// Clear empties a target that has been begun, and its depth if the state writes depth.
func (t *Target) Clear() {
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	if t.Texture.format.layout == gl.RGBA_INTEGER {
		var nothing [4]uint32
		gl.ClearBufferuiv(gl.COLOR, 0, &nothing[0])
	} else {
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
}

// End brings the target's mipmaps, if it has any, up to date with what has been drawn.
func (t *Target) End() {
	if t.Texture.format.layout == gl.BGRA {
		t.device.Driver.Flush() // llvmpipe stretches the quick way only if no other draw is in the same batch
	}
	if t.Texture.mipmaps {
		t.Texture.bind(0)
		t.device.Driver.MakeMipmaps(t.Texture.format.internal, t.texels)
	}
}

// texels reads back a target of four bytes a texel.
func (t *Target) texels() *image.NRGBA {
	read := image.NewRGBA(image.Rectangle{Max: t.Size})
	t.Read(read)
	return (*image.NRGBA)(read)
}

// CopyToBlock makes the texels of an RGBA32F target the contents of a uniform block,
// without a trip through the CPU.
func (t *Target) CopyToBlock(name string) {
	const texelBytes = 16
	b := t.device.block(name)
	t.bind()
	t.device.Driver.Flush()
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, b.buffer)
	gl.BufferData(gl.PIXEL_PACK_BUFFER, t.Size.X*t.Size.Y*texelBytes, nil, gl.DYNAMIC_COPY)
	gl.PixelStorei(gl.PACK_ROW_LENGTH, 0)
	gl.ReadPixels(0, 0, int32(t.Size.X), int32(t.Size.Y), gl.RGBA, gl.FLOAT, nil)
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, 0)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, b.binding, b.buffer)
}

// Read copies the bytes of a target of four bytes a texel into a picture of the same size.
func (t *Target) Read(into *image.RGBA) {
	t.bind()
	t.device.Driver.Flush()
	gl.PixelStorei(gl.PACK_ROW_LENGTH, int32(into.Stride/4))
	format := t.Texture.format
	gl.ReadPixels(0, 0, int32(t.Size.X), int32(t.Size.Y), format.layout, format.kind, unsafe.Pointer(&into.Pix[0]))
}

// Free deletes the target and its own texture. It does nothing to a nil or a freed one.
func (t *Target) Free() {
	if t == nil || t.id == 0 {
		return
	}
	gl.DeleteFramebuffers(1, &t.id)
	t.id = 0
	t.device.objects--
	t.Texture.Free()
}
