package gpu

import (
	"cmp"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/squall/squall/internal/base/picture"
)

// A format is how GL stores a texture's texels, and the layout and type in which they are handed over.
type format struct{ internal, layout, kind uint32 }

// Half-float and float formats are uploaded from float32 values.
var formats = map[picture.Format]format{
	picture.R8:       {gl.R8, gl.RED, gl.UNSIGNED_BYTE},
	picture.RGBA8:    {gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE},
	picture.SRGBA8:   {gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE},
	picture.R16F:     {gl.R16F, gl.RED, gl.HALF_FLOAT},
	picture.R32F:     {gl.R32F, gl.RED, gl.FLOAT},
	picture.RGBA16F:  {gl.RGBA16F, gl.RGBA, gl.FLOAT},
	picture.RGBA32F:  {gl.RGBA32F, gl.RGBA, gl.FLOAT},
	picture.RGBA32UI: {gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT},
	picture.Depth:    {gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT},
	picture.Light:    {gl.RGBA16F, gl.RGBA, gl.FLOAT},
	picture.Display:  {gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE},
}

func (d *Device) format(name picture.Format) format {
	if name == picture.Light && d.Driver.AvoidsHalfFloats() {
		return formats[picture.RGBA32F]
	}
	if name == picture.Display && d.Driver.PrefersBlueFirst() {
		return format{gl.RGBA, gl.BGRA, gl.UNSIGNED_BYTE}
	}
	return formats[name]
}

// Sampling is how a texture is read. The zero value is nearest and clamped.
type Sampling struct {
	Linear, Mipmaps bool
	// Compare makes a depth texture a sampler2DShadow.
	Compare bool
	// WrapS and WrapT are GL wrap modes; zero clamps.
	WrapS, WrapT int32
}

// Texture is a two-dimensional texture.
type Texture struct {
	Size    image.Point
	id      uint32
	format  format
	mipmaps bool
	device  *Device
}

// NewPicture makes a texture with mipmaps from a tightly packed picture. The format is RGBA8 or SRGBA8.
func (d *Device) NewPicture(texels *image.NRGBA, name picture.Format, s Sampling) *Texture {
	s.Mipmaps = true
	t := NewTexture(d, texels.Rect.Size(), name, s, texels.Pix)
	d.Driver.MakeMipmaps(t.format.internal, func() *image.NRGBA { return texels })
	return t
}

// NewTexture makes a texture from tightly packed rows, or an empty one from nil. It makes no mipmaps: see [Target.End].
func NewTexture[T any](d *Device, size image.Point, name picture.Format, s Sampling, texels []T) *Texture {
	t := &Texture{Size: size, format: d.format(name), mipmaps: s.Mipmaps, device: d}
	gl.GenTextures(1, &t.id)
	d.objects++
	t.bind(0)
	gl.TexImage2D(gl.TEXTURE_2D, 0, int32(t.format.internal), int32(size.X), int32(size.Y), 0,
		t.format.layout, t.format.kind, unsafe.Pointer(unsafe.SliceData(texels)))
	magnify, minify := int32(gl.NEAREST), int32(gl.NEAREST)
	if s.Linear {
		magnify, minify = gl.LINEAR, gl.LINEAR
	}
	if s.Mipmaps {
		minify = gl.LINEAR_MIPMAP_LINEAR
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
