package radar

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/squall/squall/editor/internal/gizmo"
)

const textSize = 11

var (
	shadowColor = color.NRGBA{12, 14, 18, 190}
	textColor   = color.NRGBA{232, 235, 240, 255}
)

// A pen draws on a picture in the window's units.
type pen struct {
	*image.RGBA
	scale    float64 // pixels in a unit
	typeface *opentype.Font
	face     font.Face
}

func (p *pen) begin(picture *image.RGBA, scale float64) {
	p.RGBA = picture
	if scale != p.scale {
		p.scale = scale
		p.face, _ = opentype.NewFace(p.typeface, &opentype.FaceOptions{Size: textSize * scale, DPI: 72}) // it never fails
	}
}

// blend lays a colour over a share of one pixel of an opaque picture.
func blend(picture *image.RGBA, x, y int, c color.NRGBA, cover float64) {
	alpha := int(float64(c.A) * cover)
	pixel := picture.Pix[picture.PixOffset(x, y):][:3]
	for i, channel := range [3]uint8{c.R, c.G, c.B} {
		pixel[i] = uint8((int(pixel[i])*(255-alpha) + int(channel)*alpha) / 255)
	}
}

// span returns the pixels of one axis that lie between two positions, as the first and the one after the last.
func span(from, to float64, pixels int) (first, end int) {
	return int(mgl64.Clamp(from, 0, float64(pixels))), int(mgl64.Clamp(to+1, 0, float64(pixels)))
}

// segment draws a line with soft edges and round ends. With no length it is a disc.
func (p *pen) segment(from, to mgl64.Vec2, width float64, c color.NRGBA) {
	line := []mgl64.Vec2{from.Mul(p.scale), to.Mul(p.scale)}
	from, to = line[0], line[1]
	reach := (width*p.scale + 1) / 2
	firstRow, endRow := span(min(from.Y(), to.Y())-reach, max(from.Y(), to.Y())+reach, p.Rect.Dy())
	for y := firstRow; y < endRow; y++ {
		// Only the part of the line that passes near this row is searched.
		left, right := from.X(), to.X()
		if rise := to.Y() - from.Y(); rise != 0 {
			crossing := func(y float64) float64 { return from.X() + (to.X()-from.X())*mgl64.Clamp((y-from.Y())/rise, 0, 1) }
			left, right = crossing(float64(y)-reach), crossing(float64(y)+1+reach)
		}
		firstColumn, endColumn := span(min(left, right)-reach, max(left, right)+reach, p.Rect.Dx())
		for x := firstColumn; x < endColumn; x++ {
			if cover := reach - gizmo.LineDistance(mgl64.Vec2{float64(x) + 0.5, float64(y) + 0.5}, line); cover > 0 {
				blend(p.RGBA, x, y, c, min(cover, 1))
			}
		}
	}
}

// line draws through some points, with a dark edge so that it shows on snow too.
func (p *pen) line(points []mgl64.Vec2, width float64, c color.NRGBA) {
	edge := shadowColor
	edge.A = c.A / 3
	for i := 1; i < len(points); i++ {
		p.segment(points[i-1], points[i], width+2, edge)
	}
	for i := 1; i < len(points); i++ {
		p.segment(points[i-1], points[i], width, c)
	}
}

func (p *pen) fill(left, top, right, bottom float64, c color.NRGBA) {
	pixel := func(units float64) int { return int(math.Round(units * p.scale)) }
	draw.Draw(p.RGBA, image.Rect(pixel(left), pixel(top), pixel(right), pixel(bottom)), image.NewUniform(c), image.Point{}, draw.Over)
}

func (p *pen) textWidth(text string) float64 {
	return float64(font.MeasureString(p.face, text).Ceil()) / p.scale
}

// write puts a text with its left end and its baseline at a position.
func (p *pen) write(text string, x, y float64, c color.NRGBA) {
	dot := fixed.P(int(x*p.scale), int(y*p.scale))
	(&font.Drawer{Dst: p.RGBA, Src: image.NewUniform(c), Face: p.face, Dot: dot}).DrawString(text)
}

func (p *pen) sketch(view View, sketch gizmo.Sketch) {
	onMap := func(point mgl64.Vec2) mgl64.Vec2 {
		screen, _ := view.Screen(point)
		return screen
	}
	for _, stroke := range sketch.Strokes {
		points := make([]mgl64.Vec2, len(stroke.Points))
		for i, point := range stroke.Points {
			points[i] = onMap(point)
		}
		p.line(points, stroke.Width, stroke.Color)
	}
	p.labels(view, sketch.Labels)
	for _, dot := range sketch.Dots {
		at := onMap(dot.At)
		if dot.Direction.Len() == 0 {
			p.segment(at, at, dot.Size+1, shadowColor)
			p.segment(at, at, dot.Size-1.5, dot.Color)
			continue
		}
		barb := func(angle float64) mgl64.Vec2 {
			return at.Sub(mgl64.Rotate2D(angle).Mul2x1(dot.Direction).Mul(dot.Size))
		}
		p.line([]mgl64.Vec2{barb(0.5), at, barb(-0.5)}, 2, dot.Color)
	}
}

// labels starts from the topmost, and leaves out any that would overlap one already written.
func (p *pen) labels(view View, labels []gizmo.Label) {
	const drop, height, padding = 9, 14, 3
	var written []image.Rectangle
	for _, label := range slices.Backward(labels) {
		at, _ := view.Screen(label.At)
		if at.X() < 0 || at.Y() < 0 || at.X() > view.Size.X() || at.Y() > view.Size.Y() {
			continue
		}
		half := p.textWidth(label.Text)/2 + padding
		left, top := at.X()-half, at.Y()+drop
		box := image.Rect(int(left), int(top), int(left+2*half), int(top+height))
		if slices.ContainsFunc(written, box.Overlaps) {
			continue
		}
		written = append(written, box)
		p.fill(left, top, left+2*half, top+height, shadowColor)
		p.write(label.Text, left+padding, top+textSize, label.Color)
	}
}
