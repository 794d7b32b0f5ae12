// Package sprite reads the pictures that authors give to emitters, and packs them into one atlas.
package sprite

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"github.com/squall/squall/weather"
)

// The limits on one file.
const (
	MaxSide  = 4096
	MaxBytes = 64 << 20
)

// atlasSide is the most pixels that an atlas has each way. Every GL 3.3 and WebGL 2 driver allows it.
const atlasSide = 2048

// An Atlas holds the pictures of a place's emitters. It never changes, so its pointer can key a cache.
type Atlas struct {
	// Image is in sRGB, premultiplied by its alpha.
	Image *image.RGBA
	// Areas says where each file is in Image.
	Areas map[string]image.Rectangle
}

// Files lists the files that emitters name, sorted, once each.
func Files(emitters []weather.Emitter) []string {
	var files []string
	for i := range emitters {
		if own := emitters[i].Image; own != nil {
			files = append(files, own.File)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Load reads files into an atlas, shrinking those that do not fit their share of it. With no files
// it returns nil. The error names every file that could not be used; the atlas still has the others.
func Load(files []string, read func(path string) ([]byte, error)) (*Atlas, error) {
	if len(files) == 0 {
		return nil, nil
	}
	columns := int(math.Ceil(math.Sqrt(float64(len(files)))))
	pictures := make([]*image.RGBA, len(files))
	cell := 0 // the side of the largest picture
	var failures []error
	for i, file := range files {
		picture, err := readPicture(file, read)
		if err != nil {
			failures = append(failures, fmt.Errorf("the emitter image %s: %w", file, err))
			continue
		}
		pictures[i] = fitted(picture, atlasSide/columns)
		cell = max(cell, pictures[i].Rect.Dx(), pictures[i].Rect.Dy())
	}
	side := max(1, columns*cell)
	atlas := &Atlas{Image: image.NewRGBA(image.Rect(0, 0, side, side)), Areas: map[string]image.Rectangle{}}
	for i, picture := range pictures {
		if picture != nil {
			area := picture.Rect.Add(image.Pt(i%columns, i/columns).Mul(cell))
			draw.Draw(atlas.Image, area, picture, image.Point{}, draw.Src)
			atlas.Areas[files[i]] = area
		}
	}
	return atlas, errors.Join(failures...)
}

func readPicture(file string, read func(path string) ([]byte, error)) (image.Image, error) {
	data, err := read(file)
	if err != nil {
		return nil, err
	}
	return Decode(data)
}

// fitted returns a picture in its own proportions, with no side longer than side.
func fitted(picture image.Image, side int) *image.RGBA {
	size := picture.Bounds().Size()
	if longest := max(size.X, size.Y); longest > side {
		size = image.Pt(max(1, size.X*side/longest), max(1, size.Y*side/longest))
	}
	result := image.NewRGBA(image.Rectangle{Max: size})
	if size == picture.Bounds().Size() {
		draw.Draw(result, result.Rect, picture, picture.Bounds().Min, draw.Src)
	} else {
		draw.BiLinear.Scale(result, result.Rect, picture, picture.Bounds(), draw.Src, nil)
	}
	return result
}

// IsPNG reports whether data begins as a PNG file does.
func IsPNG(data []byte) bool { return bytes.HasPrefix(data, []byte("\x89PNG")) }

// Decode reads a PNG file. It refuses one that is past the limits before it decodes any pixel.
func Decode(data []byte) (image.Image, error) {
	switch {
	case len(data) > MaxBytes:
		return nil, fmt.Errorf("the file is larger than %d MiB, which is the limit; scale the picture down", MaxBytes>>20)
	case !IsPNG(data):
		return nil, notPNG(data)
	}
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err == nil && max(config.Width, config.Height) > MaxSide {
		return nil, fmt.Errorf("the picture is %d×%d, and the limit is %d pixels each way; scale it down", config.Width, config.Height, MaxSide)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the PNG is damaged or cut short (%w); export it again", err)
	}
	return picture, nil
}

func notPNG(data []byte) error {
	format, isPicture := strings.CutPrefix(http.DetectContentType(data), "image/")
	switch {
	case len(data) == 0:
		return errors.New("the file is empty; export the picture again, as PNG")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return errors.New("this is a Git LFS pointer, not the picture; run git lfs pull")
	case isPicture:
		return fmt.Errorf("this is a %s picture, whatever its name; export it as PNG, with its transparency", strings.ToUpper(format))
	}
	return errors.New("this is not a PNG file; export the picture as PNG")
}
