package shelf

import (
	"bytes"
	"errors"
	"image"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/squall/squall/internal/base/atomicfile"
	"github.com/squall/squall/internal/tests/gltest"
	"github.com/squall/squall/viewport"
	"github.com/squall/squall/weather"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func presetEntry(name string, wind float64) *Entry {
	world := must(weather.New(weather.Document{
		Format:  weather.Format,
		Presets: map[string]weather.Preset{name: {"wind": wind}},
		Places:  []weather.Place{weather.NewPlace("a")},
	}))
	return must(OfPreset(world, name))
}

func list(t *testing.T, f Folder) []*Entry {
	t.Helper()
	entries, damaged, err := f.List()
	if err != nil || len(damaged) > 0 {
		t.Fatal(damaged, err)
	}
	return entries
}

func TestReadyMadeWeathersAreNotBuiltIn(t *testing.T) {
	var titles []string
	for _, entry := range must(ReadyMade()) {
		if entry.Kind != Weather {
			continue
		}
		titles = append(titles, entry.Title())
		if _, builtIn := weather.BasePreset(entry.Name); builtIn || len(entry.World.Warnings(0)) > 0 {
			t.Errorf("%s is built in, or has the warnings %v", entry.Name, entry.World.Warnings(0))
		}
	}
	if want := []string{"Hail", "Blizzard", "Ash fall", "Toxic rain", "Sun shower", "Aurora night"}; !slices.Equal(titles, want) {
		t.Errorf("the weathers are %v", titles)
	}
}

func TestEveryNameHasAFileOfItsOwn(t *testing.T) {
	folder := Folder(t.TempDir())
	names := []string{"a b", "a/b", "../a", "con", "雨", "雪"}
	for _, name := range names {
		if err := folder.Add(presetEntry(name, 2)); err != nil {
			t.Fatal(err)
		}
	}
	if err := folder.Add(presetEntry("雨", 3)); !errors.Is(err, fs.ErrExist) {
		t.Errorf("adding a name twice gave %v", err)
	}
	entries := list(t, folder)
	for _, entry := range entries {
		if !bytes.Equal(entry.World.JSON(), presetEntry(entry.Name, 2).World.JSON()) || len(entries) != len(names) {
			t.Errorf("of %d entries, %s is %s", len(entries), entry.Name, entry.World.JSON())
		}
	}
}

func TestAFailedWriteLeavesAWholeEntry(t *testing.T) {
	folder := Folder(t.TempDir())
	for n, reached := 1, true; reached; n++ {
		if err := folder.Replace(presetEntry("gale", 2)); err != nil {
			t.Fatal(err)
		}
		var err error
		reached = atomicfile.FailAt(n, func() { err = folder.Replace(presetEntry("gale", 3)) })
		entries := list(t, folder)
		if len(entries) != 1 || err == nil && must(entries[0].World.Preset("gale")).Wind != 3 {
			t.Fatalf("a failure at %d left %v, and gave %v", n, entries, err)
		}
	}
}

func TestDamageAnywhereIsNamedOrHarmless(t *testing.T) {
	folder := Folder(t.TempDir())
	entry := presetEntry("gale", 2)
	if err := folder.Add(entry); err != nil {
		t.Fatal(err)
	}
	path := folder.pathOf(entry)
	whole := must(os.ReadFile(path))
	for at := 0; at < len(whole); at += 7 {
		data := slices.Clone(whole)
		data[at] ^= 0x55
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		entries, damaged, err := folder.List()
		harmless := len(entries) == 1 && bytes.Equal(entries[0].World.JSON(), entry.World.JSON())
		named := len(damaged) == 1 && strings.Contains(damaged[0].Error(), path)
		if err != nil || !harmless && !named {
			t.Errorf("damage at %d gave %v, %v, %v", at, entries, damaged, err)
		}
	}
}

func TestEachThumbnailShowsItsEntry(t *testing.T) {
	renderer := must(viewport.New(gltest.Context(t)))
	defer renderer.Close()
	draw := func(frame viewport.Frame) []byte {
		picture := image.NewRGBA(image.Rectangle{Max: frame.Size})
		if err := renderer.Render(frame, picture); err != nil {
			t.Fatal(err)
		}
		return picture.Pix
	}
	for _, entry := range must(ReadyMade()) {
		frame := must(entry.Thumbnail(image.Pt(96, 64)))
		with := draw(frame)
		frame.Unweathered = entry.Kind == Weather
		frame.Hidden.Emitters = []int{0}
		if bytes.Equal(with, draw(frame)) {
			t.Errorf("the thumbnail of %s is the same without it", entry.Name)
		}
	}
}
