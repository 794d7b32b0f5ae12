package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"testing"
)

func TestAGIFKeepsItsColoursAndItsPace(t *testing.T) {
	gradient, black := image.NewRGBA(image.Rect(5, 5, 205, 105)), image.NewRGBA(image.Rect(0, 0, 200, 100))
	for y := range 100 {
		for x := range 200 {
			gradient.SetRGBA(x+5, y+5, color.RGBA{uint8(x), uint8(60 + y), uint8(x + y/2), 255})
		}
	}
	g := NewGIF(24)
	for range 12 {
		g.Add(gradient)
		g.Add(black)
	}
	var file bytes.Buffer
	if err := g.Encode(&file); err != nil {
		t.Fatal(err)
	}
	read, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	hundredths, worst := 0, 0
	for _, delay := range read.Delay {
		hundredths += delay
	}
	for i, index := range read.Image[0].Pix {
		got, want := read.Image[0].Palette[index].(color.RGBA), colorAt(gradient, i%200, i/200)
		for channel, v := range []uint8{got.R, got.G, got.B} {
			worst = max(worst, int(v)-want[channel], want[channel]-int(v))
		}
	}
	if hundredths != 100 || worst > 14 {
		t.Errorf("24 frames take %d hundredths of a second, and a colour is out by %d", hundredths, worst)
	}
}

func TestASheetsCellsAreApartAndClearOfItsLabels(t *testing.T) {
	sheet, err := NewSheet([]string{"a", "a much longer name"}, []string{"x", "y", "z"}, image.Pt(60, 40))
	if err != nil {
		t.Fatal(err)
	}
	blank := func(area image.Rectangle) bool {
		for i := range area.Dx() * area.Dy() {
			if sheet.At(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()) != paper.C {
				return false
			}
		}
		return true
	}
	first, last := sheet.Cell(0, 0).Rect, sheet.Cell(1, 2).Rect
	if last.Size() != image.Pt(60, 40) || last.Min.Sub(first.Min) != image.Pt(2*64, 44) || !blank(first.Union(last)) {
		t.Errorf("the cells run from %v to %v, or are written over", first, last)
	}
	if blank(image.Rect(0, last.Min.Y, first.Min.X, last.Max.Y)) || blank(image.Rect(last.Min.X, 0, last.Max.X, first.Min.Y)) {
		t.Error("the last row or column has no label")
	}
}
