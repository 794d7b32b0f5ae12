package picture

import (
	"encoding/json"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"testing"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/weather"
)

func TestFormulasComputeAsGLSLDoes(t *testing.T) {
	values := NewValues()
	values.Set("sun", 3, 0, -4)
	values.SetLook(weather.DrivenLook{Look: weather.Look{Exposure: 3, Rain: 0.5}})
	for formula, want := range map[Formula][]float64{
		"1 + 2*3 - 1/2":          {6.5},
		"-sun / length(sun)":     {-0.6, 0, 0.8},
		"vec(sun.zx, rain)":      {-4, 3, 0.5},
		"max(sun, 1)":            {3, 1, 1},
		"rain > 0 && !(sun.y<0)": {1},
		"when(rain > 1, sun, 7)": {7},
		"pick(2, 10, 20, 30)":    {30},
		"rounded(sun.xz, 5)":     {5, -5},
		"fract(-0.25)":           {0.75},
		"exposure":               {8},
		"look.exposure":          {3},
	} {
		if got := values.Eval(formula); !slices.Equal(got, want) {
			t.Errorf("%s is %v, want %v", formula, got, want)
		}
	}
}

func TestJavaScriptIsHandedTheParsedFormula(t *testing.T) {
	got, err := json.Marshal(Formula("max(sun.y, look.rain) * 2"))
	const want = `["*",["max",["components","sun",1],"look.rain"],2]`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestJavaScriptHasTheSameOperations(t *testing.T) {
	source, err := fs.ReadFile(assets.Web(), "viewport/operations.js")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, match := range regexp.MustCompile(`(?m)^  "?([^\s":]+)"?: `).FindAllSubmatch(source, -1) {
		names = append(names, string(match[1]))
	}
	slices.Sort(names)
	if want := slices.Sorted(maps.Keys(operations)); !slices.Equal(names, want) {
		t.Errorf("JavaScript has %q, want %q", names, want)
	}
}
