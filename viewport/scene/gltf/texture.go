package gltf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	_ "image/png" // glTF's other core format
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	_ "golang.org/x/image/webp" // for EXT_texture_webp

	"github.com/squall/squall/viewport/scene"
)

const (
	nearestFilter = 9728
	linearFilter  = 9729
)

var wrapModes = []whole{scene.Repeat: 10497, scene.Clamp: 33071, scene.Mirror: 33648}

// An album gathers the images that a scene uses, so that all are measured before any is decoded.
type album struct {
	*reader
	pictures  []*picture
	byImage   map[whole]*picture
	byTexture map[whole]*picture
	textures  map[whole]*scene.Texture
}

type picture struct {
	name    string
	encoded []byte // nil if it could not be read
	size    image.Config
	// shown is false for a picture of which only the average is needed.
	shown   bool
	pixels  *image.NRGBA
	average *mgl32.Vec4
}

func newAlbum(r *reader) *album {
	return &album{reader: r, byImage: map[whole]*picture{}, byTexture: map[whole]*picture{}, textures: map[whole]*scene.Texture{}}
}

// want fetches and measures a texture's image. One that cannot be had is only a warning.
func (a *album) want(ref *textureRef, shown bool) error {
	if ref == nil {
		return nil
	}
	t, err := item(a.doc.Textures, "textures", ref.Index)
	if err != nil {
		return err
	}
	source := cmp.Or(t.Extensions.WebP.Source, t.Source)
	if source == nil {
		a.warnf("textures[%d] is left out: it has no PNG, JPEG or WebP image", ref.Index)
		return nil
	}
	if a.byImage[*source] == nil {
		if err := a.add(*source); err != nil {
			return err
		}
	}
	p := a.byImage[*source]
	a.byTexture[ref.Index], p.shown = p, p.shown || shown
	return a.ctx.Err()
}

func (a *album) add(index whole) error {
	ref, err := item(a.doc.Images, "images", index)
	if err != nil {
		return err
	}
	p := &picture{name: describe("images", index, ref.URI)}
	a.byImage[index] = p
	if ref.BufferView != nil {
		if p.encoded, err = a.view(*ref.BufferView); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	} else {
		p.encoded, err = a.fetch(ref.URI)
	}
	if err == nil {
		var format string
		p.size, format, err = image.DecodeConfig(bytes.NewReader(p.encoded))
		if err != nil || p.texels() == 0 || !slices.Contains([]string{"png", "jpeg", "webp"}, format) {
			err = errors.New("it is not a PNG, JPEG or WebP image")
		}
	}
	switch {
	case errors.Is(err, errTooManyBytes):
		return err
	case errors.Is(err, ErrOutside):
		a.result.Outside = append(a.result.Outside, unescaped(ref.URI))
		fallthrough
	case err != nil:
		a.warnf("%s is left out: %v", p.name, err)
	case max(p.size.Width, p.size.Height) > maxTextureSide:
		return fmt.Errorf("%s is %d×%d, and the limit is %d a side: shrink it", p.name, p.size.Width, p.size.Height, maxTextureSide)
	default:
		a.pictures = append(a.pictures, p)
	}
	return nil
}

func (p *picture) texels() int64 { return int64(p.size.Width) * int64(p.size.Height) }

// reduction returns the power of two that brings the picture within a side.
func (p *picture) reduction(side int) int {
	by := 1
	for max(p.size.Width, p.size.Height) > by*side {
		by *= 2
	}
	return by
}

func (a *album) decode() error {
	var total, done int64
	for _, p := range a.pictures {
		total += p.texels()
	}
	if total > maxTexelsRead {
		return fmt.Errorf("the textures have %d pixels in all, and the limit is %d: shrink them", total, maxTexelsRead)
	}
	side := a.largestSide()
	if side < maxTextureSide {
		a.warnf("to fit in memory, textures are shrunk to at most %d pixels a side", side)
	}
	for _, p := range a.pictures {
		if err := p.decode(side); err != nil {
			a.warnf("%s is left out: it is damaged (%v)", p.name, err)
		}
		done += p.texels()
		if err := a.advance(texturesShare * float64(done) / float64(total)); err != nil {
			return err
		}
	}
	return nil
}

// largestSide returns how large a texture may stay, for all of them to fit.
func (a *album) largestSide() int {
	for side := maxTextureSide; ; side /= 2 {
		var kept int64
		for _, p := range a.pictures {
			if by := int64(p.reduction(side)); p.shown {
				kept += p.texels() / (by * by)
			}
		}
		if kept <= maxTexelsKept {
			return side
		}
	}
}

func (p *picture) decode(side int) error {
	decoded, format, err := image.Decode(bytes.NewReader(p.encoded))
	if err != nil {
		return err
	}
	if decoded.Bounds() != image.Rect(0, 0, p.size.Width, p.size.Height) {
		return errors.New("its header gives another size")
	}
	p.average = new(averageOf(decoded))
	if !p.shown {
		return nil
	}
	// The copy lets go of the file that the picture was part of.
	p.pixels, p.encoded = toNRGBA(decoded), bytes.Clone(p.encoded)
	if by := p.reduction(side); by > 1 {
		p.pixels, p.encoded = shrink(p.pixels, by), nil
		if format != "png" && p.pixels.Opaque() {
			var smaller bytes.Buffer
			err = jpeg.Encode(&smaller, p.pixels, &jpeg.Options{Quality: 92})
			p.encoded = smaller.Bytes()
		}
	}
	return err
}

func averageOf(picture image.Image) (average mgl32.Vec4) {
	const samples = 32 // along each side
	size := picture.Bounds().Size()
	for i := range samples * samples {
		c := color.NRGBAModel.Convert(picture.At(i%samples*size.X/samples, i/samples*size.Y/samples)).(color.NRGBA)
		average = average.Add(mgl32.Vec4{float32(c.R), float32(c.G), float32(c.B), float32(c.A)})
	}
	return average.Mul(1.0 / (255 * samples * samples))
}

func toNRGBA(picture image.Image) *image.NRGBA {
	if pixels, ok := picture.(*image.NRGBA); ok {
		return pixels
	}
	pixels := image.NewNRGBA(picture.Bounds())
	var target draw.Image = pixels
	if solid, ok := picture.(interface{ Opaque() bool }); ok && solid.Opaque() {
		target = (*image.RGBA)(pixels) // the same bytes, by the standard library's fast paths
	}
	draw.Draw(target, pixels.Rect, picture, image.Point{}, draw.Src)
	return pixels
}

// shrink averages blocks of by × by pixels. It needs no memory beyond its result.
func shrink(from *image.NRGBA, by int) *image.NRGBA {
	size := from.Rect.Size()
	to := image.NewNRGBA(image.Rect(0, 0, max(size.X/by, 1), max(size.Y/by, 1)))
	wide, tall := min(by, size.X), min(by, size.Y)
	for i := range to.Pix {
		x, y, sum := i%to.Stride/4*by, i/to.Stride*by, 0
		for row := range tall {
			line := from.Pix[from.PixOffset(x, y+row)+i%4:]
			for column := range wide {
				sum += int(line[4*column])
			}
		}
		to.Pix[i] = uint8(sum / (wide * tall))
	}
	return to
}

// texture returns nil for no texture, or for one that was left out.
func (a *album) texture(ref *textureRef) *scene.Texture {
	if ref == nil || a.byTexture[ref.Index] == nil || a.byTexture[ref.Index].pixels == nil {
		return nil
	}
	if a.textures[ref.Index] == nil {
		var s sampler
		if i := a.doc.Textures[ref.Index].Sampler; i != nil && *i < whole(len(a.doc.Samplers)) {
			s = a.doc.Samplers[*i]
		}
		p := a.byTexture[ref.Index]
		a.textures[ref.Index] = &scene.Texture{
			Image: p.pixels, Encoded: p.encoded, Nearest: s.MagFilter == nearestFilter,
			WrapU: scene.Wrap(max(slices.Index(wrapModes, s.WrapS), 0)), WrapV: scene.Wrap(max(slices.Index(wrapModes, s.WrapT), 0)),
		}
	}
	return a.textures[ref.Index]
}

func (a *album) average(ref *textureRef, ifLeftOut mgl32.Vec4) mgl32.Vec4 {
	if p := a.byTexture[ref.Index]; p != nil {
		return or(p.average, ifLeftOut)
	}
	return ifLeftOut
}
