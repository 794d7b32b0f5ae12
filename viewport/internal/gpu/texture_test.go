package gpu

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/internal/base/picture"
)

// grainyPicture has channels that scatter round a dark, two middling and a bright value.
func grainyPicture(size image.Point) *image.NRGBA {
	random := rand.New(rand.NewPCG(1, 2))
	centres := [4]int{30, 90, 160, 220}
	grainy := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range grainy.Pix {
		grainy.Pix[i] = uint8(centres[i%4] + random.IntN(41) - 20)
	}
	return grainy
}

// meanOf averages a channel of some texels as light adds up, and gives the result from 0 to 255.
func meanOf(texels []byte, channel int, format picture.Format) float64 {
	srgb := format == picture.SRGBA8 && channel < 3
	sum := 0.0
	for i := channel; i < len(texels); i += 4 {
		value := float64(texels[i]) / 255
		if srgb {
			value = graphics.DecodeSRGB(value)
		}
		sum += value
	}
	mean := sum / float64(len(texels)/4)
	if srgb {
		mean = graphics.EncodeSRGB(mean)
	}
	return 255 * mean
}

func TestAFarTextureKeepsItsColour(t *testing.T) {
	attachContext(t)
	d := NewDevice(fstest.MapFS{})
	const level = 5
	for _, format := range []picture.Format{picture.RGBA8, picture.SRGBA8} {
		for _, size := range []image.Point{{256, 256}, {501, 333}, {8192, 1}} {
			grainy := grainyPicture(size)
			texture := d.NewPicture(grainy, format, Sampling{Linear: true})
			far := make([]byte, 4*max(size.X>>level, 1)*max(size.Y>>level, 1))
			gl.GetTexImage(gl.TEXTURE_2D, level, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(far))
			texture.Free()
			for channel := range 4 {
				if got, want := meanOf(far, channel, format), meanOf(grainy.Pix, channel, format); math.Abs(got-want) > 0.25 {
					t.Errorf("channel %d of %v in %s averages %.2f at level %d, want %.2f", channel, size, format, got, level, want)
				}
			}
		}
	}
	if err := d.Err(); err != nil {
		t.Error(err)
	}
}

func BenchmarkNewPicture(b *testing.B) {
	attachContext(b)
	d := NewDevice(fstest.MapFS{})
	grainy := grainyPicture(image.Pt(2048, 2048))
	for b.Loop() {
		d.NewPicture(grainy, picture.SRGBA8, Sampling{}).Free()
		gl.Finish()
	}
}
