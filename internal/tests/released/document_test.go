package released

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/squall/squall/internal/app/vectors"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
)

// The templates leave most keys out, so their exports also pin every default.
func TestTemplatesExportAndSampleAsReleased(t *testing.T) {
	for _, file := range testkit.Must(os.ReadDir("testdata/templates")) {
		name := strings.TrimSuffix(file.Name(), ".json")
		t.Run(name, func(t *testing.T) {
			source := filepath.Join("testdata", "templates", file.Name())
			path := filepath.Join(t.TempDir(), "world.squall")
			squall(t, "new", path, "--template", name)
			squall(t, "import", path, source)
			export := squall(t, "export", path)
			want := pinned(t, "templates/"+name+".export.json", export)
			testkit.Equal(t, string(export), string(want))

			world, err := weather.Load(want)
			testkit.OK(t, err)
			testkit.Equal(t, string(world.JSON()), string(want))

			samples := map[string]any{}
			for _, place := range world.Places() {
				output := squall(t, "sample", source, "--place", place, "--at", "1800000037", "--until", "1820000000", "--step", "6543211")
				samples[place] = decodeLines(t, output)
			}
			checkValues(t, "templates/"+name+".samples.json", samples)
		})
	}
}

// A vector is a line of vectors.jsonl, less the answers: a world, and questions about it.
type vector struct {
	World     json.RawMessage   `json:"world"`
	Assets    map[string][]byte `json:"assets"`
	Questions []struct {
		question
		Quality weather.Quality `json:"quality"`
		Span    float64         `json:"span"`
		Listed  int             `json:"listed"`
	} `json:"answers"`
}

// readVectors returns the released vectors, and the answers of each.
func readVectors(t *testing.T) (cases []vector, answers []any) {
	for line := range bytes.Lines(read(t, "testdata/vectors.jsonl")) {
		var v vector
		testkit.OK(t, json.Unmarshal(line, &v))
		cases = append(cases, v)
		answers = append(answers, decode(t, line).(map[string]any)["answers"])
	}
	testkit.Equal(t, len(cases), 40)
	return cases, answers
}

func TestVectorsInGo(t *testing.T) {
	cases, want := readVectors(t)
	var got [][]vectors.Answer
	for i, v := range cases {
		world, err := vectors.Case{World: v.World, Assets: v.Assets}.Load()
		testkit.OK(t, err)
		if !bytes.Equal(testkit.Must(json.Marshal(json.RawMessage(world.Pinned().JSON()))), v.World) {
			t.Errorf("world %d is no longer written as it was released", i)
		}
		var answers []vectors.Answer
		for _, q := range v.Questions {
			answer := vectors.Answer{Place: q.Place, Time: q.Time, Point: q.Point, Quality: q.Quality, Span: q.Span, Listed: q.Listed}
			testkit.OK(t, answer.Fill(world))
			answers = append(answers, answer)
		}
		got = append(got, answers)
	}
	checkAnswers(t, want, testkit.Must(json.Marshal(got)))
}

func TestVectorsInJavaScript(t *testing.T) {
	cases, want := readVectors(t)
	runtime := filepath.Join(publish(t, releasedPackage), "squall.js")
	checkAnswers(t, want, node(t, "../../app/web/testdata/answer.mjs", testkit.Must(json.Marshal(cases)), runtime))
}

func checkAnswers(t *testing.T, want []any, output []byte) {
	t.Helper()
	got := decode(t, output).([]any)
	testkit.Equal(t, len(got), len(want))
	var found []string
	for i := range want {
		found = append(found, differences(fmt.Sprintf("vectors.jsonl:%d answers", i+1), want[i], got[i])...)
	}
	report(t, found)
}
