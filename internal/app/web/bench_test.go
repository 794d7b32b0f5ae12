package web

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/squall/squall/weather"
)

type timing struct{ Nanoseconds, Bytes float64 }

// timeInNode runs a script that times a frame of its own work.
func timeInNode(b *testing.B, script string, args ...string) (frame timing) {
	if err := json.Unmarshal(node(b, script, nil, args...), &frame); err != nil {
		b.Fatal(err)
	}
	return frame
}

// A frame is 2,048 drops, one sample, or 2,000 sorted particles.
func BenchmarkJavaScript(b *testing.B) {
	for _, work := range []string{"rain", "snow", "sample", "values", "climate", "particles"} {
		b.Run(work, func(b *testing.B) {
			var frame timing
			for b.Loop() {
				frame = timeInNode(b, "bench.mjs", work)
			}
			b.ReportMetric(frame.Nanoseconds, "ns/op")
			b.ReportMetric(frame.Bytes, "heap-B/op")
		})
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// timeInGo returns the median nanoseconds for a frame of rain in so many pools.
func timeInGo(count int) float64 {
	volume, pools, frames := weather.NewVolume(), make([]*weather.DropPool, count), make([]float64, 20_000/count)
	volume.Intensity, volume.Wind = 1, weather.Vec2{0.5, -0.2}
	for i := range pools {
		pools[i] = weather.NewDropPool(weather.High)
	}
	for i := range frames {
		start := time.Now()
		for _, pool := range pools {
			pool.Sample(&volume, 1.8e9+float64(i)/60)
		}
		frames[i] = float64(time.Since(start))
	}
	return median(frames)
}

// BenchmarkAgainstQuarks times three.quarks and both of our runtimes in turn, and compares their medians.
func BenchmarkAgainstQuarks(b *testing.B) {
	const rounds = 3
	for _, pools := range []int{1, 100} {
		drops := pools * weather.High.VolumeDrops()
		b.Run(fmt.Sprint(drops, " drops"), func(b *testing.B) {
			var quarks, inGo, inJS []float64
			for b.Loop() {
				for range rounds {
					quarks = append(quarks, timeInNode(b, "quarks.mjs", strconv.Itoa(drops)).Nanoseconds)
					inJS = append(inJS, timeInNode(b, "bench.mjs", "rain", strconv.Itoa(pools)).Nanoseconds)
					inGo = append(inGo, timeInGo(pools))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(quarks)/float64(drops), "quarks-ns/drop")
			b.ReportMetric(median(inGo)/float64(drops), "go-ns/drop")
			b.ReportMetric(median(inJS)/float64(drops), "js-ns/drop")
			b.ReportMetric(median(quarks)/median(inGo), "go-times-faster")
			b.ReportMetric(median(quarks)/median(inJS), "js-times-faster")
		})
	}
}
