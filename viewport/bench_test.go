package viewport

import (
	"image"
	"testing"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

const orbiting = 0.002 // radians a frame

// BenchmarkStorm is the frame that the budgets are set for: the village in a storm, with the camera moving.
func BenchmarkStorm(b *testing.B) { benchmarkQualities(b, orbiting, preset("storm")) }

func BenchmarkStormStillCamera(b *testing.B) { benchmarkQualities(b, 0, preset("storm")) }

func BenchmarkStormAtNight(b *testing.B) {
	benchmarkQualities(b, orbiting, preset("storm"), mood(weather.Night))
}

func BenchmarkHeavySnow(b *testing.B) { benchmarkQualities(b, orbiting, preset("snow_heavy")) }

func BenchmarkClear(b *testing.B) { benchmarkQualities(b, orbiting) }

// BenchmarkLoopingDay draws the shadow map and the sky table again for every frame.
func BenchmarkLoopingDay(b *testing.B) {
	benchmarkQualities(b, orbiting, func(p *weather.Place) {
		p.Daylight.Mode, p.Daylight.Hour, p.Daylight.EpochSeconds, p.Daylight.DaySeconds = weather.DaylightLoop, 9, someTime, 120
	})
}

func benchmarkQualities(b *testing.B, turn float32, edits ...edit) {
	benchmarkFrame(b, turn, villageFrame(b, edits...))
}

func benchmarkFrame(b *testing.B, turn float32, first Frame) {
	for _, quality := range []weather.Quality{weather.Performance, weather.Balanced, weather.High} {
		b.Run(quality.String(), func(b *testing.B) {
			f := first
			f.Size, f.Quality, f.Speed = image.Pt(1280, 720), quality, 1
			into, start := draw(b, f), f.Camera
			for i := 0; b.Loop(); i++ {
				f.Time += 1.0 / 30
				f.Motion, f.Camera = f.Time, start.Orbit(turn*float32(i%50+1), 0)
				if err := renderer(b).Render(f, into); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/frame")
			b.ReportMetric(float64(picture.Percent(quality)), "%shaded") // of the picture's width and height
		})
	}
}

// benchmarkAgainstVillage times short orbits of a frame and of the village in a storm, in turn.
func benchmarkAgainstVillage(b *testing.B, f Frame) {
	for _, quality := range []weather.Quality{weather.Performance, weather.Balanced, weather.High} {
		b.Run(quality.String(), func(b *testing.B) {
			village := villageFrame(b, preset("storm"))
			var villageSeconds, seconds float64
			for b.Loop() {
				villageSeconds += secondsPerFrame(b, village, quality)
				seconds += secondsPerFrame(b, f, quality)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*seconds/float64(b.N), "ms/frame")
			b.ReportMetric(seconds/villageSeconds, "villages")
		})
	}
}

// secondsPerFrame times the frames of a short orbit, once the scene is loaded.
func secondsPerFrame(b *testing.B, f Frame, quality weather.Quality) float64 {
	const frames = 20
	f.Size, f.Quality, f.Speed = image.Pt(1280, 720), quality, 1
	into := draw(b, f)
	start := b.Elapsed()
	for range frames {
		f.Time += 1.0 / 30
		f.Motion, f.Camera = f.Time, f.Camera.Orbit(orbiting, 0)
		if err := renderer(b).Render(f, into); err != nil {
			b.Fatal(err)
		}
	}
	return (b.Elapsed() - start).Seconds() / frames
}

// BenchmarkIsland is the island template as its storm crosses it, with the camera moving.
// Its budget is 1.5 times BenchmarkStorm's.
func BenchmarkIsland(b *testing.B) { benchmarkAgainstVillage(b, islandFrame(b)) }

func BenchmarkIslandStillCamera(b *testing.B) { benchmarkFrame(b, 0, islandFrame(b)) }

func islandFrame(b *testing.B) Frame {
	const fairSpringDay = 1808191200
	world := testkit.Must(weather.Load(testkit.Must(assets.TemplateWorld("island"))))
	return Frame{Scene: scene.Island(), Camera: CameraOf(scene.Island()), Weather: testkit.Must(world.Sampler("")), Time: fairSpringDay + 200}
}
