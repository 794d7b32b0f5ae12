package plot

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	textSize   = 11
	keptLabels = 500
)

// A pen draws in the window's units, along the axis: x is 0 at the right of the gutter.
type pen struct {
	*image.RGBA
	scale    float64
	typeface *opentype.Font
	face     font.Face
	labels   map[string]*image.Alpha
}

// begin readies a picture of so many pixels, reusing the last where it can.
func (p *pen) begin(width, height int, scale float64) {
	if bounds := image.Rect(0, 0, width, height); p.RGBA == nil || p.Rect != bounds {
		p.RGBA = image.NewRGBA(bounds)
	}
	if p.scale != scale || len(p.labels) > keptLabels {
		p.scale = scale
		p.labels = map[string]*image.Alpha{}
		p.face, _ = opentype.NewFace(p.typeface, &opentype.FaceOptions{Size: textSize * scale, DPI: 72}) // it never fails
	}
}

// pixel holds far-off positions near the picture, where they fit an int.
func (p *pen) pixel(units float64) int { return int(math.Round(max(-1e6, min(units*p.scale, 1e6)))) }

func (p *pen) box(left, right float64, lane Lane) image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(p.pixel(Gutter+left), p.pixel(lane.Top)),
		Max: image.Pt(p.pixel(Gutter+right), p.pixel(lane.Bottom)),
	}
}

func (p *pen) fill(left, right float64, lane Lane, c color.RGBA) {
	draw.Draw(p.RGBA, p.box(left, right, lane), image.NewUniform(c), image.Point{}, draw.Src)
}

// stroke lays a colour over one column of pixels, with soft ends.
func (p *pen) stroke(x int, top, bottom float64, c color.RGBA, opacity float64) {
	top, bottom = top*p.scale, bottom*p.scale
	for y := max(0, int(top)); float64(y) < bottom && y < p.Rect.Max.Y; y++ {
		cover := min(bottom, float64(y+1)) - max(top, float64(y))
		p.SetRGBA(x, y, mix(p.RGBAAt(x, y), c, cover*opacity))
	}
}

// diamond draws a mark about a point, with soft edges.
func (p *pen) diamond(x, y, radius float64, c color.RGBA) {
	for column := max(0, p.pixel(Gutter+x-radius)); column < min(p.Rect.Max.X, p.pixel(Gutter+x+radius)); column++ {
		reach := radius - math.Abs((float64(column)+0.5)/p.scale-Gutter-x)
		p.stroke(column, y-max(reach, 0), y+max(reach, 0), c, 1)
	}
}

// width returns how wide a text is.
func (p *pen) width(text string) float64 {
	return math.Ceil(float64(p.label(text).Rect.Dx()) / p.scale)
}

// label returns the shape of a text. It is empty if the font lacks one of the letters.
func (p *pen) label(text string) *image.Alpha {
	if mask, ok := p.labels[text]; ok {
		return mask
	}
	width := font.MeasureString(p.face, text).Ceil()
	metrics := p.face.Metrics()
	for _, r := range text {
		if _, has := p.face.GlyphAdvance(r); !has {
			width = 0
		}
	}
	mask := image.NewAlpha(image.Rect(0, 0, width, (metrics.Ascent + metrics.Descent).Ceil()))
	(&font.Drawer{Dst: mask, Src: image.Opaque, Face: p.face, Dot: fixed.P(0, metrics.Ascent.Round())}).DrawString(text)
	p.labels[text] = mask
	return mask
}

// write puts a text in the middle of a lane's height if it fits between left and right, and returns where it ends.
func (p *pen) write(text string, left, right float64, lane Lane, c color.RGBA) (end float64) {
	if right-left < textSize {
		return left
	}
	mask := p.label(text)
	room := p.box(left, right, lane)
	if mask.Rect.Dx() > room.Dx() {
		return left
	}
	at := room.Min.Add(image.Pt(0, (room.Dy()-mask.Rect.Dy())/2))
	draw.DrawMask(p.RGBA, mask.Rect.Add(at), image.NewUniform(c), image.Point{}, mask, image.Point{}, draw.Over)
	return left + float64(mask.Rect.Dx())/p.scale
}

func mix(from, to color.RGBA, share float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a)) + 0.5) }
	return color.RGBA{channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), 0xff}
}

func brightness(c color.RGBA) int { return (2*int(c.R) + 7*int(c.G) + int(c.B)) / 10 }

// inkOn is the colour that reads best on another.
func inkOn(c color.RGBA) color.RGBA {
	if brightness(c) > 135 {
		return color.RGBA{0x14, 0x17, 0x1c, 0xff}
	}
	return color.RGBA{0xff, 0xff, 0xff, 0xff}
}
