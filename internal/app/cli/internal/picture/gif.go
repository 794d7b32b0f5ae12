package picture

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
	"slices"
)

// A GIF collects frames of one size, each with the palette that suits it, and loops for ever.
type GIF struct {
	fps       float64
	animation gif.GIF
}

// NewGIF returns an empty animation. Browsers play no faster than 50 frames a second.
func NewGIF(fps float64) *GIF { return &GIF{fps: fps} }

// Add appends a copy of a frame.
func (g *GIF) Add(frame *image.RGBA) {
	// Delays are whole hundredths of a second, so they vary to keep the pace right.
	start := func(n int) int { return int(math.Round(float64(n) * 100 / g.fps)) }
	n := len(g.animation.Image)
	g.animation.Image = append(g.animation.Image, quantise(frame))
	g.animation.Delay = append(g.animation.Delay, start(n+1)-start(n))
}

// Encode writes the animation.
func (g *GIF) Encode(w io.Writer) error { return gif.EncodeAll(w, &g.animation) }

type rgb [3]int

// quantise dithers a frame to its own 256 colours. The pattern is fixed to the screen,
// since error diffusion, the standard library's way, makes still parts of an animation crawl.
func quantise(frame *image.RGBA) *image.Paletted {
	bayer := [4][4]int{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}
	size := frame.Rect.Size()
	out := image.NewPaletted(image.Rectangle{Max: size}, medianCut(frame))
	// nearest caches the palette's index plus one, by the top six bits of each channel. Zero is not yet known.
	nearest := make([]int16, 1<<18)
	for y := range size.Y {
		for x := range size.X {
			dither := bayer[y%4][x%4]/2 - 4
			var c rgb
			for i, v := range colorAt(frame, x, y) {
				c[i] = min(max(v+dither, 0), 255) >> 2
			}
			known := &nearest[c[0]<<12|c[1]<<6|c[2]]
			if *known == 0 {
				centre := color.RGBA{uint8(c[0]<<2 | 2), uint8(c[1]<<2 | 2), uint8(c[2]<<2 | 2), 255}
				*known = int16(out.Palette.Index(centre)) + 1
			}
			out.Pix[y*out.Stride+x] = uint8(*known - 1)
		}
	}
	return out
}

func colorAt(frame *image.RGBA, x, y int) rgb {
	p := frame.Pix[y*frame.Stride+4*x:]
	return rgb{int(p[0]), int(p[1]), int(p[2])}
}

// medianCut picks a palette by halving, again and again, the group of colours that is worst served by its mean.
func medianCut(frame *image.RGBA) color.Palette {
	const samples = 30000
	var all []rgb
	size := frame.Rect.Size()
	pixels := size.X * size.Y
	stride := pixels/samples | 1 // odd, so that the samples do not fall in a few columns
	for i := 0; i < pixels; i += stride {
		all = append(all, colorAt(frame, i%size.X, i/size.X))
	}
	groups := []colorGroup{newColorGroup(all)}
	for len(groups) < 256 {
		slices.SortStableFunc(groups, func(a, b colorGroup) int { return cmp.Compare(b.spread, a.spread) })
		worst := groups[0]
		if worst.spread == 0 {
			break
		}
		slices.SortFunc(worst.colors, func(a, b rgb) int { return a[worst.widest] - b[worst.widest] })
		cut := slices.IndexFunc(worst.colors, func(c rgb) bool { return c[worst.widest] > worst.mean[worst.widest] })
		groups[0] = newColorGroup(worst.colors[:cut])
		groups = append(groups, newColorGroup(worst.colors[cut:]))
	}
	palette := make(color.Palette, len(groups))
	for i, g := range groups {
		palette[i] = color.RGBA{uint8(g.mean[0]), uint8(g.mean[1]), uint8(g.mean[2]), 255}
	}
	return palette
}

type colorGroup struct {
	colors []rgb
	mean   rgb // rounded down, so that a group with any spread has colours above it
	widest int // the channel with the greatest spread
	spread int
}

func newColorGroup(colors []rgb) colorGroup {
	g := colorGroup{colors: colors}
	for channel := range g.mean {
		sum, spread := 0, 0
		for _, c := range colors {
			sum += c[channel]
		}
		g.mean[channel] = sum / len(colors)
		for _, c := range colors {
			d := c[channel] - g.mean[channel]
			spread += d * d
		}
		if spread > g.spread {
			g.widest, g.spread = channel, spread
		}
	}
	return g
}
