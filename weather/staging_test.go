package weather_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/squall/squall/weather"
)

// loadOpen returns the sampler of a format 2 world with a climate, and one place that has the given members.
func loadOpen(t testing.TB, climate, members string) *weather.Sampler {
	t.Helper()
	world, err := weather.Load(openWorld(climate, members))
	if err != nil {
		t.Fatal(err)
	}
	return must(world.Sampler(""))
}

func openWorld(climate, members string) []byte {
	return fmt.Appendf(nil, `{"format": 2, "climate": {%s}, "places": [{"id": "here", %s}]}`, climate, members)
}

// fallsFromClearSky reports whether the sample breaks the rule of staged turns.
func fallsFromClearSky(s weather.Sample) bool {
	return (s.Look.Rain > 0.05 || s.Look.Lightning > 0.05) && s.Look.CloudCover < 0.7
}

func TestCloudLeadsInTurnsSequencesAndCues(t *testing.T) {
	for _, staged := range []bool{true, false} {
		faults := 0
		forSeeds(t, 100, func(t *testing.T, r *rand.Rand) {
			either := func() string { return []string{"clear", "storm"}[r.IntN(2)] }
			place := randomPlace(r, epoch)
			w := &place.Weather
			w.Staged, w.Preset, w.Target = staged, either(), either()
			for i := range w.Sequence {
				w.Sequence[i] = either()
			}
			for i := range place.Cues {
				if place.Cues[i].Target != "" {
					place.Cues[i].Target = either()
				}
			}
			s := samplerOf(t, place)
			for at := epoch - 15.0; at < epoch+90; at += 0.1 {
				if fallsFromClearSky(s.At(at)) {
					faults++
				}
			}
		})
		if (faults == 0) != staged {
			t.Errorf("with staged %v, rain or lightning comes from a clear sky at %d instants", staged, faults)
		}
	}
}

func TestCloudLeadsInOccasionsClimatesAndSpace(t *testing.T) {
	const newYear = 1_798_761_600
	const dusty = `"base": "desert", "monthly": {"dust": [0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5], "wet": [0.99,0.99,0.99,0.99,0.99,0.99,0.99,0.99,0.99,0.99,0.99,0.99]}`
	for name, c := range map[string]struct {
		climate, weather, more string
		seconds, metres        float64 // for each step
	}{
		"occasion": {"", ``, `, "occasions": [{"preset": "storm", "from": "01-02", "to": "01-02"}]`, 15, 0},
		"climate":  {dusty, `"source": "climate",`, ``, 607, 0},
		"zone":     {"", ``, `, "zones": [{"outline": [[50,-9],[60,-9],[55,9]], "preset": "storm"}]`, 0, 0.01},
		"storm":    {"", ``, `, "storms": [{"path": [[0,0],[120,0]], "radius": 5, "feather": 30, "duration": 99, "repeatSeconds": 99}]`, 0.1, 0.01},
	} {
		for _, staged := range []bool{true, false} {
			s := loadOpen(t, c.climate, fmt.Sprintf(`"weather": {%s "staged": %v}%s`, c.weather, staged, c.more))
			faults := 0
			for step := range 12_000 {
				if fallsFromClearSky(s.AtPoint(newYear+c.seconds*float64(step), weather.Vec3{c.metres * float64(step)})) {
					faults++
				}
			}
			if (faults == 0) != staged {
				t.Errorf("%s, with staged %v: rain or lightning comes from a clear sky at %d steps", name, staged, faults)
			}
		}
	}
}

func TestStagedGroundFollowsTheRain(t *testing.T) {
	s := loadOpen(t, "", `"weather": {"sequence": ["clear", "storm"], "hold": 40, "duration": 60, "epochSeconds": 1800000000, "staged": true},
		"ground": {"drySeconds": 50}`)
	const step = 0.02
	sim := newGroundSimulation(6, 50, step)
	for at := epoch + 0.0; at < epoch+400; at += step {
		sample := s.At(at)
		wantNear(t, "wetness", sample.Ground.Wetness, sim.next(sample.Conditions.Wetness), 0.005)
		if t.Failed() {
			t.Fatalf("%v s after the epoch", at-epoch)
		}
	}
}

// A groundSimulation follows a level step by step, from dry ground.
type groundSimulation struct {
	window       []float64
	steps        int
	sum, ground  float64
	driedPerStep float64
}

func newGroundSimulation(rise, fall, step float64) *groundSimulation {
	return &groundSimulation{window: make([]float64, int(rise/step+0.5)), driedPerStep: step / fall}
}

func (g *groundSimulation) next(level float64) float64 {
	oldest := &g.window[g.steps%len(g.window)]
	g.sum += level - *oldest
	*oldest = level
	g.steps++
	g.ground = max(g.sum/float64(len(g.window)), g.ground-g.driedPerStep)
	return g.ground
}
