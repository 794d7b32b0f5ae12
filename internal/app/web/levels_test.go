package web

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather/shelter"
)

// roofsSide makes a map of 5 MB, once it is decoded.
const roofsSide = 1120

// roofs returns the file of a map that has a roof on every other 8 m square, starting at the origin.
func roofs() []byte {
	grid := shelter.Grid{Cell: 0.125, Columns: roofsSide, Rows: roofsSide, Heights: make([]float32, roofsSide*roofsSide)}
	for node := range grid.Heights {
		if node%roofsSide/64%2 == 0 && node/roofsSide/64%2 == 0 {
			grid.Heights[node] = 3
		}
	}
	return (&shelter.Map{Grids: []shelter.Grid{grid}}).Encode()
}

type levelsResult struct {
	Nanoseconds, Bytes float64
	Openness           []float64
	Shared             bool
	Error              string
}

func sampleOneLevel(t testing.TB, count int, shelterMap []byte) (result levelsResult) {
	testkit.OK(t, json.Unmarshal(node(t, "levels.mjs", map[string]any{"count": count, "map": shelterMap}), &result))
	return result
}

func TestAMapIsDecodedOnceAndOnlyForItsPlace(t *testing.T) {
	const mapSize = 4 * roofsSide * roofsSide
	got := sampleOneLevel(t, 20, roofs())
	testkit.Equal(t, got.Openness, []float64{0, 1})
	if got.Bytes > 2*mapSize || !got.Shared {
		t.Errorf("it took %.0f bytes for a map of %d; a later world shares it: %v", got.Bytes, mapSize, got.Shared)
	}
	testkit.WantText(t, got.Error, "level0.glb was left out")
}

func TestADamagedMapIsRefusedOnLoading(t *testing.T) {
	testkit.WantText(t, sampleOneLevel(t, 2, roofs()[:100]).Error, "places[1].shelter", "cut short or damaged: publish the world again")
}

// BenchmarkSampleOneLevel loads a package in a new Node process, and asks about one place.
func BenchmarkSampleOneLevel(b *testing.B) {
	for _, count := range []int{1, 10, 100} {
		b.Run(fmt.Sprint("of ", count), func(b *testing.B) {
			var result levelsResult
			for b.Loop() {
				result = sampleOneLevel(b, count, roofs())
			}
			b.ReportMetric(result.Nanoseconds, "ns/op")
			b.ReportMetric(result.Bytes, "buffer-B/op")
		})
	}
}
