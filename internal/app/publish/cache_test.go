package publish

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
)

func TestAPartIsRebuiltOnlyWhenWhatItIsMadeFromChanges(t *testing.T) {
	folder, builds := t.TempDir(), 0
	part := Part{Name: "echo", inputs: func(w *weather.World) any { return w.Name() }, build: func(b *builder) error {
		builds++
		data, err := b.ReadAsset("asset")
		b.add("echo", append([]byte(b.World.Name()), data...))
		return err
	}}
	want := func(total int, name, place, asset string) {
		t.Helper()
		world, err := weather.Load([]byte(`{"format": 1, "name": "` + name + `", "places": [{"id": "` + place + `"}]}`))
		testkit.OK(t, err)
		b := &builder{Source: Source{world, func(string) ([]byte, error) { return []byte(asset), nil }}}
		testkit.OK(t, buildCached(part, b, folder))
		if got := string(b.files[0].Data); got != name+asset || builds != total {
			t.Errorf("got %q after %d builds, want %q after %d", got, builds, name+asset, total)
		}
	}
	want(1, "a", "quay", "1")
	want(1, "a", "hill", "1")
	want(2, "b", "hill", "1")
	want(3, "b", "hill", "2")

	path := filepath.Join(folder, part.Name)
	data, err := os.ReadFile(path)
	testkit.OK(t, err)
	data[len(data)-2] ^= 1
	testkit.OK(t, os.WriteFile(path, data, 0o600))
	want(4, "b", "hill", "2")
}
