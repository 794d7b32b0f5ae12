package web

import (
	"encoding/json"
	"testing"
)

// Node does the timing. A frame is 2,048 drops, one sample, or 2,000 sorted particles.
func BenchmarkJavaScript(b *testing.B) {
	for _, work := range []string{"rain", "snow", "sample", "climate", "particles"} {
		b.Run(work, func(b *testing.B) {
			var frame struct{ Nanoseconds, Bytes float64 }
			for b.Loop() {
				if err := json.Unmarshal(node(b, "bench.mjs", nil, work), &frame); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(frame.Nanoseconds, "ns/op")
			b.ReportMetric(frame.Bytes, "heap-B/op")
		})
	}
}
