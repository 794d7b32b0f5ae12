package released

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
)

// The project, the package and the rooms all hold one world, the harbour, so one pin has its samples.
const harbourPin = "harbour.json"

type question struct {
	Place string       `json:"place"`
	Time  float64      `json:"time"`
	Point weather.Vec3 `json:"point"`
}

var harbourQuestions = []question{
	{"quay", 1800000050, weather.Vec3{0, 1, 0}},    // in the open, during a turn
	{"quay", 1800000130, weather.Vec3{-4, 1, 0}},   // under the west roof
	{"quay", 1800003615, weather.Vec3{4, 1, 0}},    // under the east roof, as a cue begins
	{"quay", 1800009100, weather.Vec3{4, 2.5, 0}},  // above the east roof, as the cue's snow melts
	{"pass", 1799996400, weather.Vec3{0, 1, 0}},    // the recording's blizzard
	{"pass", 1800015000, weather.Vec3{100, 30, 0}}, // its heavy rain
}

// checkHarbourByCommand samples a project, a document or a package with "squall sample".
func checkHarbourByCommand(t *testing.T, source string) {
	t.Helper()
	var samples []json.RawMessage
	for _, q := range harbourQuestions {
		point := fmt.Sprintf("%g,%g,%g", q.Point[0], q.Point[1], q.Point[2])
		samples = append(samples, squall(t, "sample", source, "--place", q.Place, "--at", fmt.Sprintf("%.0f", q.Time), "--point", point))
	}
	checkValues(t, harbourPin, samples)
}

func sampleInGo(t *testing.T, world *weather.World) (samples []weather.Sample) {
	t.Helper()
	for _, q := range harbourQuestions {
		sampler, err := world.Sampler(q.Place)
		testkit.OK(t, err)
		samples = append(samples, sampler.Query(q.Time, weather.Query{Point: &q.Point}))
	}
	return samples
}

// sampleInJavaScript opens a package's folder, or a room's link, with the runtime in a folder.
func sampleInJavaScript(t *testing.T, runtime, source string) json.RawMessage {
	t.Helper()
	return node(t, "testdata/sample.mjs", testkit.Must(json.Marshal(harbourQuestions)), runtime, source)
}
