package project

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
)

func TestImportFitsTheFogToALargeLevel(t *testing.T) {
	path := filepath.Join(t.TempDir(), "isle.glb")
	if err := os.WriteFile(path, []byte(canopyGLB(t, 2)), 0o600); err != nil {
		t.Fatal(err)
	}
	imported := testkit.Must(ReadImport(t.Context(), path, ImportOptions{}))
	size := imported.Detail.(SceneDetail).Framing.Size()
	across := func(metres float64) *Import { return imported.Scaled(metres / float64(max(size.X(), size.Z()))) }

	for name, c := range map[string]struct {
		look            string
		sizes           []float64 // imported in turn
		density, height float64
		told            bool
	}{
		"a small level":               {`{}`, []float64{300}, 0.002, 60, false},
		"a large one":                 {`{}`, []float64{2000}, 0.00015, 130, true},
		"the same one again":          {`{}`, []float64{2000, 2000}, 0.00015, 130, false},
		"one in the wrong unit first": {`{}`, []float64{20000, 200}, 0.002, 60, true},
		"the author's density":        {`{"fogDensity": 0.01}`, []float64{2000}, 0.01, 130, true},
		"all the author's":            {`{"fogDensity": 0.01, "fogHeight": 20}`, []float64{2000}, 0.01, 20, false},
	} {
		p := create(t, `{"format": 1, "places": [{"id": "isle", "look": `+c.look+`}]}`)
		var last *Import
		for _, metres := range c.sizes {
			last = across(metres)
			if err := p.Import(t.Context(), last, ""); err != nil {
				t.Fatal(err)
			}
		}
		look := p.Snapshot().World.Document().Places[0].Look
		if look.FogDensity != c.density || look.FogHeight != c.height || (last.Note != "") != c.told {
			t.Errorf("%s: the fog is %v up to %v m, with the note %q", name, look.FogDensity, look.FogHeight, last.Note)
		}
		if steps := stepCount(t, p); steps > len(c.sizes) {
			t.Errorf("%s took %d steps", name, steps)
		}
	}
}
