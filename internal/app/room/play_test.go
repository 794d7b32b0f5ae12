package room

import (
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/squall/squall/internal/app/vectors"
	"github.com/squall/squall/internal/base/wire"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/clock"
)

const siege = `{"format": 2, "places": [{"id": "quay", "shelter": {"enabled": false}, "clips": [{"id": "Siege", "length": 180,
	"cues": [{"at": 10, "target": "storm", "duration": 60}], "strikes": [{"at": 90, "position": [12, 18, -40]}],
	"keys": [{"at": 0, "hour": 15}, {"at": 170, "hour": 18}]}]}]}`

func TestAClipPlaysInStepForEveryViewer(t *testing.T) {
	t.Parallel()
	first, folder := packageOf(siege, "runtime"), filepath.Join(t.TempDir(), "package")
	testkit.OK(t, first.Write(folder))
	h := startHost(t, Config{First: first})
	early := join(t, h.url)
	played := testkit.Must(h.client.Cue(t.Context(), Direction{Clip: "siege"}))
	if played.Clip != "Siege" || played.Duration != 180 || math.Abs(played.At-h.Status().Time) > 60 {
		t.Errorf("the answer is %+v", played)
	}
	awaitState(t, early, 100, "storm")
	var want weather.Sample
	for _, viewer := range []*clock.Room{early, join(t, h.url)} {
		sampler := testkit.Must(viewer.View().World.Sampler(""))
		want = sampler.At(played.At + 40)
		strikes := slices.Collect(sampler.Strikes(played.At+89.9, played.At+90.1))
		if math.Abs(want.Turn.Progress-0.5) > 1e-6 || len(strikes) != 1 || strikes[0].Position != (weather.Vec3{12, 18, -40}) {
			t.Errorf("the turn is %+v, and the strikes are %+v", want.Turn, strikes)
		}
	}
	node := exec.CommandContext(t.Context(), "node", "testdata/latecomer.mjs", folder, h.url, fmt.Sprint(played.At+40))
	output, err := node.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	testkit.Must(vectors.Compare(want, json.RawMessage(output)))
}

func TestPlaysLastUntilTheyAreCalledOffOrTheirClipGoes(t *testing.T) {
	t.Parallel()
	h := startHost(t, Config{First: packageOf(siege)})
	viewer := join(t, h.url)
	order := func(d Direction) { testkit.Must(h.client.Cue(t.Context(), d)) }
	order(Direction{Clip: "siege"})
	order(Direction{Clip: "siege", In: 1000})
	applyNext(t, h.client, packageOf(strings.Replace(siege, `"storm"`, `"snow"`, 1)))
	awaitState(t, viewer, 1100, "snow")

	order(Direction{In: 1})
	awaitState(t, viewer, 1100, "clear")
	testkit.Equal(t, stateOf(viewer, 100), "clear")

	for range maxPlays - 1 {
		order(Direction{Clip: "siege", In: 1000})
	}
	order(Direction{Clip: "siege", In: 2000})
	for message, d := range map[string]Direction{
		`"seige" is not a clip of the place "quay"; the nearest is "Siege"`: {Clip: "seige"},
		"leave out the target": {Clip: "siege", Target: "rain"},
		"8 clips waiting":      {Clip: "siege", In: 3000},
	} {
		_, err := h.client.Cue(t.Context(), d)
		testkit.WantError(t, err, message)
	}
	testkit.Equal(t, testkit.Must(h.client.Cue(t.Context(), Direction{Target: "Light rain"})).Target, "rain_light")

	applyNext(t, h.client, quay("fog"))
	testkit.Equal(t, len(h.Status().Plays), 0)
}

// BenchmarkDirect is what a host and each Go viewer do for a cue, with 1,000 places that are all cued.
func BenchmarkDirect(b *testing.B) {
	doc := weather.Document{Format: weather.Format}
	message := wire.Message{Cues: map[string][]weather.Cue{}}
	for i := range 1000 {
		id := fmt.Sprint("place ", i)
		doc.Places = append(doc.Places, weather.NewPlace(id))
		message.Cues[id] = []weather.Cue{{At: 1.8e9, Target: "storm", Duration: 6}}
	}
	world := testkit.Must(weather.New(doc))
	b.ReportAllocs()
	for b.Loop() {
		testkit.Must(message.Direct(world, nil, nil))
	}
}
