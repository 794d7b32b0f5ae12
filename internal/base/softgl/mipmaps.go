package softgl

import (
	"image"
	"math"
	"sync"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/squall/squall/internal/base/graphics"
)

// MakeMipmaps gives the bound texture its smaller levels. The format is GL's RGBA8 or SRGB8_ALPHA8.
// picture returns what the texture holds, and is called only for a software renderer.
//
// llvmpipe makes each level from the last with an error that always leans the same way. By the sixth it has
// tilted a normal map by 3 steps in 255, and shifted colours by 2. Its first use also stalls for a tenth of a second.
// So for it, they are made here, from unrounded values.
func (d *Driver) MakeMipmaps(format uint32, picture func() *image.NRGBA) {
	if !d.software {
		gl.GenerateMipmap(gl.TEXTURE_2D)
		return
	}
	colors := plainCoding()
	if format == gl.SRGB8_ALPHA8 {
		colors = srgbCoding()
	}
	level := colors.decode(picture())
	for number := int32(1); level.size != image.Pt(1, 1); number++ {
		level = level.halved()
		width, height := int32(level.size.X), int32(level.size.Y)
		gl.TexImage2D(gl.TEXTURE_2D, number, int32(format), width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(colors.encode(level)))
	}
}

// A texel has linear red, green and blue from 0 to 1, and alpha from 0 to 255.
type texel struct{ r, g, b, a float32 }

func (t texel) towards(u texel, share float32) texel {
	return texel{t.r + (u.r-t.r)*share, t.g + (u.g-t.g)*share, t.b + (u.b-t.b)*share, t.a + (u.a-t.a)*share}
}

// A mipLevel gives its texels a row at a time, so that the largest need never be decoded whole.
type mipLevel struct {
	size    image.Point
	readRow func(y int, into []texel)
}

// halved returns the next level. Each of its texels is a bilinear sample at its centre, as on a GPU.
func (l mipLevel) halved() mipLevel {
	columns, rows := halvingTaps(l.size.X), halvingTaps(l.size.Y)
	upper, lower := make([]texel, l.size.X), make([]texel, l.size.X)
	texels := make([]texel, 0, len(columns)*len(rows))
	for _, row := range rows {
		l.readRow(row.first, upper)
		l.readRow(row.second, lower)
		for _, column := range columns {
			above := upper[column.first].towards(upper[column.second], column.share)
			below := lower[column.first].towards(lower[column.second], column.share)
			texels = append(texels, above.towards(below, row.share))
		}
	}
	readRow := func(y int, into []texel) { copy(into, texels[y*len(columns):]) }
	return mipLevel{image.Pt(len(columns), len(rows)), readRow}
}

// A tap is the two rows or columns that a sample lies between.
type tap struct {
	first, second int
	share         float32 // of the second
}

// halvingTaps returns a tap for each texel along a side of the next level.
func halvingTaps(side int) []tap {
	taps := make([]tap, max(side/2, 1))
	for i := range taps {
		centre := (float64(i)+0.5)*float64(side)/float64(len(taps)) - 0.5
		first, share := math.Modf(centre)
		taps[i] = tap{int(first), min(int(first)+1, side-1), float32(share)}
	}
	return taps
}

// A coding has tables that turn a colour's bytes into linear values, and back.
type coding struct {
	linear [256]float32
	bytes  [linearSteps + 1]uint8
}

const linearSteps = math.MaxUint16

var (
	plainCoding = sync.OnceValue(func() *coding {
		same := func(v float64) float64 { return v }
		return newCoding(same, same)
	})
	srgbCoding = sync.OnceValue(func() *coding { return newCoding(graphics.DecodeSRGB, graphics.EncodeSRGB) })
)

func newCoding(decode, encode func(float64) float64) *coding {
	var c coding
	for b := range c.linear {
		c.linear[b] = float32(decode(float64(b) / 255))
	}
	for step := range c.bytes {
		c.bytes[step] = uint8(math.Round(255 * encode(float64(step)/linearSteps)))
	}
	return &c
}

func (c *coding) decode(picture *image.NRGBA) mipLevel {
	readRow := func(y int, into []texel) {
		row := picture.Pix[y*picture.Stride:]
		for x := range into {
			rgba := row[4*x : 4*x+4]
			into[x] = texel{c.linear[rgba[0]], c.linear[rgba[1]], c.linear[rgba[2]], float32(rgba[3])}
		}
	}
	return mipLevel{picture.Rect.Size(), readRow}
}

func (c *coding) encode(level mipLevel) []byte {
	byteOf := func(linear float32) byte { return c.bytes[uint16(linear*linearSteps+0.5)] }
	encoded := make([]byte, 0, 4*level.size.X*level.size.Y)
	row := make([]texel, level.size.X)
	for y := range level.size.Y {
		level.readRow(y, row)
		for _, t := range row {
			encoded = append(encoded, byteOf(t.r), byteOf(t.g), byteOf(t.b), byte(t.a+0.5))
		}
	}
	return encoded
}
