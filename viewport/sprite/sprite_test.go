package sprite

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func encoded(t testing.TB, picture draw.Image, fill color.Color) []byte {
	t.Helper()
	draw.Draw(picture, picture.Bounds(), image.NewUniform(fill), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestBadImagesAreExplained(t *testing.T) {
	good := encoded(t, image.NewGray(image.Rect(0, 0, 8, 8)), color.White)
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 8, 8)), nil); err != nil {
		t.Fatal(err)
	}
	for want, data := range map[string][]byte{
		"the file is empty":                          {},
		"this is not a PNG file":                     []byte("smoke"),
		"this is a JPEG picture":                     photo.Bytes(),
		"this is a Git LFS pointer":                  []byte("version https://git-lfs.github.com/spec/v1\n"),
		"the PNG is damaged or cut short":            good[:len(good)-20],
		"the picture is 5000×1, and the limit is 40": encoded(t, image.NewGray(image.Rect(0, 0, 5000, 1)), color.White),
		"the file is larger than 64 MiB":             make([]byte, MaxBytes+1),
	} {
		folder := fstest.MapFS{"bad.png": {Data: data}, "good.png": {Data: good}}
		atlas, err := Load([]string{"bad.png", "good.png"}, func(name string) ([]byte, error) { return fs.ReadFile(folder, name) })
		if err == nil || !strings.Contains(err.Error(), "bad.png: "+want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if len(atlas.Areas) != 1 || atlas.Areas["good.png"].Dx() != 8 {
			t.Errorf("%s: the atlas has %v", want, atlas.Areas)
		}
	}
}

func TestEveryKindOfPNGIsPackedPremultiplied(t *testing.T) {
	halfRed, small := color.NRGBA{255, 0, 0, 128}, image.Rect(0, 0, 10, 6)
	folder := fstest.MapFS{
		"plain":   {Data: encoded(t, image.NewNRGBA(small), halfRed)},
		"deep":    {Data: encoded(t, image.NewNRGBA64(small), halfRed)},
		"palette": {Data: encoded(t, image.NewPaletted(small, color.Palette{halfRed}), halfRed)},
		"wide":    {Data: encoded(t, image.NewNRGBA(image.Rect(0, 0, MaxSide, 16)), halfRed)},
	}
	files := []string{"deep", "palette", "plain", "wide"}
	atlas, err := Load(files, folder.ReadFile)
	if err != nil || atlas.Image.Rect.Dx() > atlasSide || atlas.Areas["wide"].Size() != image.Pt(1024, 4) {
		t.Fatalf("%v: an atlas of %v has %v", err, atlas.Image.Rect, atlas.Areas)
	}
	for i, file := range files {
		area := atlas.Areas[file]
		if got := atlas.Image.RGBAAt(area.Max.X-1, area.Max.Y-1); got != (color.RGBA{128, 0, 0, 128}) || area.Overlaps(atlas.Areas[files[(i+1)%4]]) {
			t.Errorf("%s is %v in %v", file, got, area)
		}
	}
}
