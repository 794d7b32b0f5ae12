package weather_test

import (
	"fmt"
	"testing"

	"github.com/squall/squall/weather"
)

func BenchmarkSample(b *testing.B) {
	quay := must(must(weather.Load([]byte(harbour))).Sampler(""))
	for _, era := range []struct {
		name  string
		start float64
	}{{"1970", 0}, {"epoch", epoch}, {"ten years on", epoch + tenYears}, {"year 30000", 9e11}} {
		b.Run(era.name, func(b *testing.B) {
			for at := era.start; b.Loop(); at += 0.37 {
				quay.At(at)
			}
		})
	}
}

func BenchmarkPool(b *testing.B) {
	for _, kind := range []string{weather.Rain, weather.Snow} {
		for _, n := range []int{1, 100} {
			b.Run(fmt.Sprintf("%s/%d drops", kind, 2048*n), func(b *testing.B) {
				pools, volumes := make([]*weather.DropPool, n), make([]weather.Volume, n)
				for i := range n {
					pools[i], volumes[i] = weather.NewDropPool(weather.High), weather.NewVolume()
					volumes[i].Kind, volumes[i].Seed, volumes[i].Intensity, volumes[i].Wind = kind, uint32(i), 1, weather.Vec2{0.5, -0.2}
					pools[i].Sample(&volumes[i], 0)
				}
				for at := float64(epoch); b.Loop(); at += 1.0 / 60 {
					for i, pool := range pools {
						pool.Sample(&volumes[i], at)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*2048*n), "ns/drop")
			})
		}
	}
}

// BenchmarkClimateGround shows what the longest times to fall cost, in play and after a jump.
func BenchmarkClimateGround(b *testing.B) {
	const longest = `"drySeconds": 86400, "drainSeconds": 86400, "meltSeconds": 86400`
	for _, c := range []struct {
		name, ground string
		stride       float64
	}{{"default", "", 0.37}, {"longest", longest, 0.37}, {"longest, jumping", longest, 3e5}} {
		b.Run(c.name, func(b *testing.B) {
			sampler := loadPlace(b, `"weather": {"source": "climate"}, "ground": {`+c.ground+`}`)
			for at := float64(epoch); b.Loop(); at += c.stride {
				sampler.Ground(at)
			}
		})
	}
}
