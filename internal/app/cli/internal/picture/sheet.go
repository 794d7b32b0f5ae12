// Package picture assembles rendered frames into contact sheets and animated GIFs.
package picture

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	gap       = 4
	margin    = 12
	labelSize = 15
)

var (
	paper = image.NewUniform(color.RGBA{22, 24, 29, 255})
	ink   = image.NewUniform(color.RGBA{222, 226, 234, 255})
)

// A Sheet is a grid of pictures with a label for each row and column.
type Sheet struct {
	*image.RGBA
	first image.Rectangle
}

// NewSheet returns a labelled sheet whose cells, each of the given size, are still to be drawn.
func NewSheet(rows, columns []string, cell image.Point) (*Sheet, error) {
	typeface, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: labelSize, DPI: 72})
	if err != nil {
		return nil, err
	}
	width := func(label string) int { return font.MeasureString(face, label).Ceil() }
	corner := image.Pt(0, labelSize+2*margin)
	for _, label := range rows {
		corner.X = max(corner.X, width(label)+2*margin)
	}
	s := &Sheet{first: image.Rectangle{corner, corner.Add(cell)}}
	s.RGBA = image.NewRGBA(image.Rectangle{Max: s.bounds(len(rows), len(columns)).Min})
	draw.Draw(s.RGBA, s.Rect, paper, image.Point{}, draw.Src)

	write := func(label string, x, y int) {
		drawer := font.Drawer{Dst: s.RGBA, Src: ink, Face: face, Dot: fixed.P(x, y)}
		drawer.DrawString(label)
	}
	for i, label := range rows {
		write(label, margin, s.bounds(i, 0).Min.Y+cell.Y/2+labelSize/3)
	}
	for i, label := range columns {
		write(label, s.bounds(0, i).Min.X+(cell.X-width(label))/2, corner.Y-margin)
	}
	return s, nil
}

func (s *Sheet) bounds(row, column int) image.Rectangle {
	return s.first.Add(image.Pt(column*(s.first.Dx()+gap), row*(s.first.Dy()+gap)))
}

// Cell returns the part of the sheet to draw one picture into.
func (s *Sheet) Cell(row, column int) *image.RGBA {
	return s.SubImage(s.bounds(row, column)).(*image.RGBA)
}
