package pack

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/shelter"
)

// roofs returns the file of a map that has a roof of some height on every other 8 m square, starting at the origin.
func roofs(side int, height float32) []byte {
	grid := shelter.Grid{Cell: 0.125, Columns: side, Rows: side, Heights: make([]float32, side*side)}
	for node := range grid.Heights {
		if node%side/64%2 == 0 && node/side/64%2 == 0 {
			grid.Heights[node] = height
		}
	}
	return (&shelter.Map{Grids: []shelter.Grid{grid}}).Encode()
}

// levels returns a package of so many places, each with its own copy of a shelter map and with its level left out.
func levels(count int, shelterMap []byte) fstest.MapFS {
	files := fstest.MapFS{}
	manifest := Manifest{Format: Format}
	add := func(path string, data []byte) {
		files[path] = &fstest.MapFile{Data: data}
		manifest.Files = append(manifest.Files, File{path, int64(len(data)), fmt.Sprintf("%x", sha256.Sum256(data))})
	}
	document := weather.Document{Format: weather.Format}
	for i := range count {
		place := weather.NewPlace(fmt.Sprint("level", i))
		place.Scene.File = place.ID + ".glb"
		document.Places = append(document.Places, place)
		manifest.Omitted = append(manifest.Omitted, place.Scene.File)
		add(ShelterFile(place.Scene), shelterMap)
	}
	add(WorldFile, testkit.Must(weather.New(document)).JSON())
	files[ManifestFile] = &fstest.MapFile{Data: testkit.Must(json.Marshal(manifest))}
	return files
}

func allocated(action func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	action()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAMapIsDecodedOnceAndOnlyForItsPlace(t *testing.T) {
	const side, mapSize = 1024, 4 * 1024 * 1024
	files := levels(20, roofs(side, 3))
	var world *weather.World
	if spent := allocated(func() { world = testkit.Must(Load(files)).World() }); spent >= mapSize {
		t.Errorf("loading took %d bytes, which is more than a map", spent)
	}
	clear(files) // A game may replace its package while it runs.
	sampleBoth := func(world *weather.World) {
		sampler := testkit.Must(world.Sampler("level7"))
		testkit.Equal(t, sampler.Openness(0, weather.Vec3{4, 1, 4}), 0)
		testkit.Equal(t, sampler.Openness(0, weather.Vec3{12, 1, 12}), 1)
	}
	testkit.Equal(t, allocated(func() { sampleBoth(world) })/mapSize, 1)
	cued := testkit.Must(world.WithCues("level7"))
	testkit.Equal(t, allocated(func() { sampleBoth(cued) })/mapSize, 0)
}

func TestADamagedMapIsNamed(t *testing.T) {
	whole := roofs(128, 3)
	for size := 4; size < len(whole); size++ {
		_, err := Load(levels(1, whole[:size]))
		testkit.WantError(t, err, "level0.glb@1.shelter", "cut short or damaged: publish the world again")
	}
	// Only decoding can find a height that is out of range.
	world := testkit.Must(Load(levels(1, roofs(128, 1e6)))).World()
	_, err := world.Sample("", 0)
	testkit.WantError(t, err, "level0.glb@1.shelter", "damaged")
}

func TestALevelThatWasLeftOutSaysSo(t *testing.T) {
	_, err := testkit.Must(Load(levels(1, roofs(128, 3)))).ReadFile("level0.glb")
	testkit.WantError(t, err, "level0.glb was left out")
	testkit.Equal(t, errors.Is(err, ErrOmitted) && errors.Is(err, fs.ErrNotExist), true)
}

// BenchmarkSampleOneLevel loads a package whose maps are 5 MB each once decoded, and asks about one point.
func BenchmarkSampleOneLevel(b *testing.B) {
	for _, count := range []int{1, 10, 100} {
		b.Run(fmt.Sprint("of ", count), func(b *testing.B) {
			files := levels(count, roofs(1120, 3))
			b.ReportAllocs()
			for b.Loop() {
				world := testkit.Must(Load(files)).World()
				testkit.Must(world.Sampler("")).Openness(0, weather.Vec3{4, 1, 4})
			}
		})
	}
}
