package viewport

import (
	"image"
	"math"
	"testing"

	"github.com/squall/squall/internal/tests/gltest"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

const someTime = 1800000101

var sharedRenderer *Renderer

// renderer is shared by the tests, so that each shader is compiled once.
func renderer(t testing.TB) *Renderer {
	t.Helper()
	if sharedRenderer == nil {
		r, err := New(gltest.Context(t))
		if err != nil {
			t.Fatal(err)
		}
		sharedRenderer = r
	}
	return sharedRenderer
}

// An edit changes a place from its defaults.
type edit = func(*weather.Place)

func preset(name string) edit { return func(p *weather.Place) { p.Weather.Preset = name } }

func mood(m weather.Mood) edit { return func(p *weather.Place) { p.Daylight = p.Daylight.WithMood(m) } }

// villageFrame is a small picture of the village, from its own view.
func villageFrame(t testing.TB, edits ...edit) Frame {
	t.Helper()
	place := weather.NewPlace("test")
	for _, change := range edits {
		change(&place)
	}
	world, err := weather.New(weather.Document{Format: 1, Places: []weather.Place{place}})
	if err != nil {
		t.Fatal(err)
	}
	sampler, err := world.Sampler("")
	if err != nil {
		t.Fatal(err)
	}
	return Frame{
		Scene: scene.Village(), Camera: CameraOf(scene.Village()), Weather: sampler,
		Time: someTime, Motion: someTime, Size: image.Pt(192, 108),
	}
}

func draw(t testing.TB, f Frame) *image.RGBA {
	t.Helper()
	picture := image.NewRGBA(image.Rectangle{Max: f.Size})
	if err := renderer(t).Render(f, picture); err != nil {
		t.Fatal(err)
	}
	return picture
}

// meanOver averages a measure of the pixels in a picture, which may be part of a larger one.
func meanOver(picture image.Image, measure func(r, g, b float64) float64) float64 {
	sum, area := 0.0, picture.Bounds()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			r, g, b, _ := picture.At(x, y).RGBA()
			sum += measure(float64(r>>8), float64(g>>8), float64(b>>8))
		}
	}
	return sum / float64(area.Dx()*area.Dy())
}

// brightness runs from 0 to 255.
func brightness(picture image.Image) float64 {
	return meanOver(picture, func(r, g, b float64) float64 { return 0.2126*r + 0.7152*g + 0.0722*b })
}

func colourfulness(picture image.Image) float64 {
	return meanOver(picture, func(r, g, b float64) float64 { return max(r, g, b) - min(r, g, b) })
}

// changedShare is the share of pixels that differ by more than a number of levels in some channel.
func changedShare(a, b *image.RGBA, levels float64) float64 {
	count := 0
	for i := 0; i < len(a.Pix); i += 4 {
		for c := i; c < i+3; c++ {
			if math.Abs(float64(a.Pix[c])-float64(b.Pix[c])) > levels {
				count++
				break
			}
		}
	}
	return float64(4*count) / float64(len(a.Pix))
}
