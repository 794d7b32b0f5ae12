package viewport

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/weather"
)

var airPasses = []string{"lightning", "distant rain", "particles", "drops", "drift"}

// BenchmarkAir times only what is drawn in the air, over a finished picture of the village at 1280×720.
func BenchmarkAir(b *testing.B) {
	hearths := weather.Effects()[:2]
	hearths[0].Position, hearths[1].Position = weather.Vec3{5, 0.3, 2}, weather.Vec3{-11.4, 9.9, -6.4}
	for _, c := range []struct {
		name string
		edit edit
	}{
		{"storm", preset("storm")}, {"snow", preset("snow_heavy")}, {"dust", preset("dust")},
		{"volume", volumes(weather.NewVolume())}, {"emitters", emitters(hearths...)},
	} {
		for _, quality := range []weather.Quality{weather.Performance, weather.Balanced, weather.High} {
			b.Run(c.name+"/"+quality.String(), func(b *testing.B) {
				f := villageFrame(b, c.edit)
				f.Size, f.Quality = image.Pt(1280, 720), quality
				draw(b, f)
				s := newShot(f)
				for b.Loop() {
					onPainter(b, func(p *painter) error {
						for i := range picture.Passes {
							if pass := &picture.Passes[i]; slices.Contains(airPasses, pass.Name) {
								p.run(pass, s)
							}
						}
						gl.Finish()
						return p.device.Err()
					})
				}
				b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/frame")
			})
		}
	}
}
