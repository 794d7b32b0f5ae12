package gpu

import (
	"cmp"
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Format is how a texture stores its texels.
type Format struct{ internal, layout, kind uint32 }

// The formats in use. Half-float and float ones are uploaded from float32 values.
var (
	R8       = Format{gl.R8, gl.RED, gl.UNSIGNED_BYTE}
	RGBA8    = Format{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	bgra8    = Format{gl.RGBA, gl.BGRA, gl.UNSIGNED_BYTE}
	SRGBA8   = Format{gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE}
	RGBA32F  = Format{gl.RGBA32F, gl.RGBA, gl.FLOAT}
	R32F     = Format{gl.R32F, gl.RED, gl.FLOAT}
	RGBA16F  = Format{gl.RGBA16F, gl.RGBA, gl.FLOAT}
	RGBA32UI = Format{gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT}
	Depth    = Format{gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT}
)

// Sampling is how a texture is read. The zero value is nearest and clamped.
type Sampling struct {
	Linear, Mipmaps bool
	// Compare makes a depth texture a sampler2DShadow.
	Compare bool
	// WrapS and WrapT are GL wrap modes; zero clamps.
	WrapS, WrapT int32
}

// Common ways to sample.
var (
	Smooth = Sampling{Linear: true}
	Tiled  = Sampling{Linear: true, WrapS: gl.REPEAT, WrapT: gl.REPEAT}
)

// Texture is a two-dimensional texture.
type Texture struct {
	Size   image.Point
	id     uint32
	device *Device
}

// NewTexture makes a texture from tightly packed rows, or an empty one from nil.
func NewTexture[T any](d *Device, size image.Point, format Format, s Sampling, texels []T) *Texture {
	t := &Texture{Size: size, device: d}
	gl.GenTextures(1, &t.id)
	d.objects++
	t.bind(0)
	gl.TexImage2D(gl.TEXTURE_2D, 0, int32(format.internal), int32(size.X), int32(size.Y), 0,
		format.layout, format.kind, unsafe.Pointer(unsafe.SliceData(texels)))
	magnify, minify := int32(gl.NEAREST), int32(gl.NEAREST)
	if s.Linear {
		magnify, minify = gl.LINEAR, gl.LINEAR
	}
	if s.Mipmaps {
		minify = gl.LINEAR_MIPMAP_LINEAR
		gl.GenerateMipmap(gl.TEXTURE_2D)
	}
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magnify)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minify)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, cmp.Or(s.WrapS, gl.CLAMP_TO_EDGE))
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, cmp.Or(s.WrapT, gl.CLAMP_TO_EDGE))
	if s.Compare {
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	}
	return t
}

// Blank makes a texture to draw into.
func (d *Device) Blank(size image.Point, format Format, s Sampling) *Texture {
	return NewTexture[byte](d, size, format, s, nil)
}

// Remip makes the texture's mipmaps again, after it has been drawn into.
func (t *Texture) Remip() {
	t.device.Flush()
	t.bind(0)
	gl.GenerateMipmap(gl.TEXTURE_2D)
}

func (t *Texture) bind(unit int) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	if t == nil {
		gl.BindTexture(gl.TEXTURE_2D, 0)
		return
	}
	gl.BindTexture(gl.TEXTURE_2D, t.id)
}

// Free deletes the texture. It does nothing to a nil or a freed one.
func (t *Texture) Free() {
	if t == nil || t.id == 0 {
		return
	}
	gl.DeleteTextures(1, &t.id)
	t.id = 0
	t.device.objects--
}

// Target is a framebuffer over a colour texture, a depth texture or both.
type Target struct {
	Size         image.Point
	Color, Depth *Texture
	id           uint32
	device       *Device
}

// NewTarget makes a target. Either texture may be nil, and targets may share one.
func (d *Device) NewTarget(color, depth *Texture) *Target {
	t := &Target{Size: cmp.Or(color, depth).Size, Color: color, Depth: depth, device: d}
	gl.GenFramebuffers(1, &t.id)
	d.objects++
	t.bind()
	if color != nil {
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color.id, 0)
	} else {
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
	}
	if depth != nil {
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth.id, 0)
	}
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		d.fail(fmt.Errorf("the graphics driver cannot draw a %d×%d picture (status 0x%04x)", t.Size.X, t.Size.Y, status))
	}
	return t
}

// Begin directs drawing to the whole target, in the given state.
func (t *Target) Begin(s State) {
	t.bind()
	gl.Viewport(0, 0, int32(t.Size.X), int32(t.Size.Y))
	s.Apply()
}

// ClearDepth begins drawing to the target with nothing in its depth texture.
func (t *Target) ClearDepth(s State) {
	s.DepthWrite = true
	t.Begin(s)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
}

// CopyToBlock makes the texels of an RGBA32F target the contents of a uniform block,
// without a trip through the CPU.
func (t *Target) CopyToBlock(name string) {
	const texelBytes = 16
	b := t.device.block(name)
	t.bind()
	t.device.Flush()
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, b.buffer)
	gl.BufferData(gl.PIXEL_PACK_BUFFER, t.Size.X*t.Size.Y*texelBytes, nil, gl.DYNAMIC_COPY)
	gl.PixelStorei(gl.PACK_ROW_LENGTH, 0)
	gl.ReadPixels(0, 0, int32(t.Size.X), int32(t.Size.Y), gl.RGBA, gl.FLOAT, nil)
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, 0)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, b.binding, b.buffer)
}

// Read copies the bytes of a target in the display format into a picture of the same size.
func (t *Target) Read(into *image.RGBA) {
	t.bind()
	t.device.Flush()
	gl.PixelStorei(gl.PACK_ROW_LENGTH, int32(into.Stride/4))
	format, _ := t.device.DisplayFormat()
	gl.ReadPixels(0, 0, int32(t.Size.X), int32(t.Size.Y), format.layout, format.kind, unsafe.Pointer(&into.Pix[0]))
}

// Free deletes the target and its textures. It does nothing to a nil or a freed one.
func (t *Target) Free() {
	if t == nil || t.id == 0 {
		return
	}
	gl.DeleteFramebuffers(1, &t.id)
	t.id = 0
	t.device.objects--
	t.Color.Free()
	t.Depth.Free()
}
