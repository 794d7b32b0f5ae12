package radar

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"fyne.io/fyne/v2/theme"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/squall/squall/editor/internal/gizmo"
	"github.com/squall/squall/editor/internal/relief"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

const (
	midwinter = 1_800_000_000
	halfYear  = 182 * 24 * 3600
)

// island is the sample island with all that can vary across it, on a map of the size that a small window gives.
func island(t testing.TB) Weather {
	document := testkit.Must(weather.Parse([]byte(`{"format": 2,
		"climate": {"base": "temperate", "lapse": 30, "fronts": {"from": 270, "speed": 10}},
		"places": [{"id": "island", "weather": {"source": "climate"}, "ground": {"snowpack": true},
			"zones": [{"outline": [[-900, -600], [-400, -600], [-600, 0]], "preset": "fog"}],
			"storms": [{"path": [[-2000, -500], [2000, -500]], "epochSeconds": 1799999700}]}]}`)))
	level := testkit.Must(relief.Survey(t.Context(), scene.Island()))
	view := Fitting(mgl64.Vec2{-1000, -1600}, mgl64.Vec2{1000, 200}, mgl64.Vec2{330, 380})
	return Weather{
		Land:    Land{View: view, Pixels: image.Pt(330, 380), Relief: level},
		Sampler: testkit.Must(testkit.Must(weather.New(document)).Sampler("island")),
		Time:    midwinter,
	}
}

func TestThePeakIsWhiteInWinterAndNotInSummer(t *testing.T) {
	w := island(t)
	painter := testkit.Must(NewPainter(goregular.TTF))
	whitened := func(time float64, point mgl64.Vec2) bool {
		at, _ := w.View.Screen(point)
		w.Time = time
		w.Layer = nil
		bare := painter.Paint(w, gizmo.Sketch{}).RGBAAt(int(at.X()), int(at.Y()))
		w.Layer = LayerNamed("snow")
		return painter.Paint(w, gizmo.Sketch{}).RGBAAt(int(at.X()), int(at.Y())).B > bare.B+50
	}
	peak, coast := mgl64.Vec2{100, -900}, mgl64.Vec2{100, 100}
	if !whitened(midwinter, peak) || whitened(midwinter, coast) || whitened(midwinter+halfYear, peak) {
		t.Errorf("white in winter: the peak %v, the coast %v; in summer: the peak %v",
			whitened(midwinter, peak), whitened(midwinter, coast), whitened(midwinter+halfYear, peak))
	}
}

func TestAPictureDoesNotDependOnThoseBeforeIt(t *testing.T) {
	w := island(t)
	used := testkit.Must(NewPainter(goregular.TTF))
	farOut := gizmo.Sketch{Strokes: []gizmo.Stroke{{Points: []mgl64.Vec2{{-1e6, -1e6}, {1e6, 1e6}}, Color: textColor, Width: 2}}}
	for i, layer := range Layers {
		w.Layer = layer
		w.Time += 40
		if i%2 == 1 {
			w.View = w.View.Zoomed(0.7, mgl64.Vec2{40, 90})
		}
		used.Paint(w, farOut)
		fresh := testkit.Must(NewPainter(goregular.TTF))
		if !bytes.Equal(used.Paint(w, gizmo.Sketch{}).Pix, fresh.Paint(w, gizmo.Sketch{}).Pix) {
			t.Errorf("%s shows something of an earlier picture", layer.Title)
		}
	}
}

func BenchmarkScrub(b *testing.B) {
	w := island(b)
	w.Layer = LayerNamed("rain")
	painter := testkit.Must(NewPainter(goregular.TTF))
	painter.Paint(w, gizmo.Sketch{})
	for b.Loop() {
		w.Time++
		painter.Paint(w, gizmo.Sketch{})
	}
}

// BenchmarkAfterAnEdit paints with a new sampler each time, as a drag does.
func BenchmarkAfterAnEdit(b *testing.B) {
	w := island(b)
	w.Layer = LayerNamed("rain")
	painter := testkit.Must(NewPainter(goregular.TTF))
	painter.Paint(w, gizmo.Sketch{})
	document := w.Sampler.World().Document()
	for b.Loop() {
		w.Sampler = testkit.Must(testkit.Must(weather.New(document, weather.WithCachesOf(w.Sampler.World()))).Sampler("island"))
		painter.Paint(w, gizmo.Sketch{})
	}
}

func TestTheEditorsFontHasEveryLetterOfTheLegends(t *testing.T) {
	p := testkit.Must(NewPainter(theme.DefaultTextFont().Content()))
	for _, layer := range Layers {
		for _, r := range layer.ramps {
			for _, s := range r.stops {
				if strings.ContainsFunc(s.label, func(letter rune) bool { return testkit.Must(p.typeface.GlyphIndex(nil, letter)) == 0 }) {
					t.Errorf("%s cannot write %q", layer.Title, s.label)
				}
			}
		}
	}
}
