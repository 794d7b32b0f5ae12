package weather_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/squall/squall/weather"
)

// story describes an instant as "state" or "state from>to progress".
func story(s weather.Sample) string {
	if !s.Turn.Active() {
		return s.State
	}
	return fmt.Sprintf("%s %s>%s %.4g", s.State, s.Turn.From, s.Turn.To, s.Turn.Progress)
}

func TestTurnsSequencesAndCues(t *testing.T) {
	const cycle = `"sequence": "clear,mist,rain", "hold": 8, "duration": 10`
	for _, c := range []struct {
		name, weather, cues string
		want                map[float64]string
	}{
		{"a turn", `"target": "storm", "progress": 0.25, "duration": 8`, "", map[float64]string{
			-1e9: "clear", -2.5: "clear", -1: "clear clear>storm 0.125", 0: "clear clear>storm 0.25",
			2: "storm clear>storm 0.5", 6: "storm", tenYears: "storm"}},
		{"a finished turn", `"target": "storm", "progress": 1`, "", map[float64]string{0: "storm"}},
		{"a turn to itself", `"preset": "rain", "target": "rain", "progress": 0.5`, "", map[float64]string{0: "rain"}},
		{"a sequence", cycle, "", map[float64]string{
			4: "clear", 13: "mist clear>mist 0.5", 19: "mist", 45: "rain rain>clear 0.1", 54: "clear",
			54*6_000_000 + 13: "mist clear>mist 0.5", -9: "rain rain>clear 0.1", -54*1000 + 19: "mist"}},
		{"joined in the middle", `"preset": "mist", ` + cycle, "", map[float64]string{4: "mist", 13: "rain mist>rain 0.5", -12: "clear"}},
		{"joined after a turn", `"preset": "dust", "target": "rain", "progress": 0.5, ` + cycle, "", map[float64]string{
			-100: "dust", 0: "rain dust>rain 0.5", 5: "rain", 12: "rain", 14: "rain rain>clear 0.1"}},
		{"joined from outside", `"preset": "dust", ` + cycle, "", map[float64]string{
			-100: "dust", 7: "dust", 9: "dust dust>clear 0.1", 18: "clear", 31: "mist clear>mist 0.5"}},
		{"advanced by index", `"sequence": "clear,rain,clear,snow", "hold": 1, "duration": 1`, "", map[float64]string{
			2.5: "rain", 4.5: "clear", 6.5: "snow", 8.5: "clear", 10.5: "rain"}},
		{"equal neighbours", `"preset": "rain", "sequence": "rain,rain,clear", "hold": 1, "duration": 1`, "", map[float64]string{
			1.5: "rain", 3.25: "rain rain>clear 0.25"}},
		{"no hold", `"sequence": "clear,rain", "hold": 0, "duration": 4`, "", map[float64]string{1: "clear clear>rain 0.25", 5: "rain rain>clear 0.25"}},
		{"one entry", `"sequence": "rain"`, "", map[float64]string{1000: "clear"}},
		{"not cycling", `"cycling": false, ` + cycle, "", map[float64]string{13: "clear", 19: "clear"}},
		{"a cue in a turn", cycle, `{"at": 1800000015, "target": "storm", "duration": 10}`, map[float64]string{
			13: "mist clear>mist 0.5", 16: "mist mist>storm 0.1", 19.8: "storm mist>storm 0.48", 25: "storm", tenYears: "storm"}},
		{"a hand-back", cycle, `{"at": 1800000030, "duration": 10}, {"at": 1800000000, "target": "snow"}`, map[float64]string{
			20: "snow", 31: "snow snow>rain 0.1", 40: "rain", 45: "rain rain>clear 0.1"}},
		{"a hand-back with nothing to hand back", cycle, `{"at": 1800000010}`, map[float64]string{13: "mist clear>mist 0.5"}},
		{"a hand-back cut short", cycle, `{"at": 0, "target": "snow"}, {"at": 1800000000, "duration": 4}, {"at": 1800000001, "target": "dust"}`,
			map[float64]string{4: "dust snow>dust 0.5", 20: "dust"}},
		{"cues at one instant", `"preset": "fog"`, `{"at": 1800000000, "target": "snow"}, {"at": 1800000000, "target": "dust"}`,
			map[float64]string{3: "dust fog>dust 0.5"}},
		{"a cue to the same weather", `"preset": "fog"`, `{"at": 1800000000, "target": "fog"}`, map[float64]string{3: "fog"}},
	} {
		sampler := loadPlace(t, fmt.Sprintf(`"weather": {"epochSeconds": %d, %s}, "cues": [%s]`, epoch, c.weather, c.cues))
		for after, want := range c.want {
			sample := sampler.At(epoch + after)
			if got := story(sample); got != want {
				t.Errorf("%s, at %v s: got %q, want %q", c.name, after, got, want)
			}
			if !sample.Turn.Active() && sample.Conditions != must(sampler.World().Preset(sample.State)) {
				t.Errorf("%s, at %v s: between turns the conditions are not exactly %s", c.name, after, sample.State)
			}
		}
	}
}

// numbers lists every key of the conditions, in the table's order.
func numbers(c weather.Conditions) (all []float64) {
	for _, row := range weather.Schema().Find("presets").Fields {
		switch value := row.Get(&c).(type) {
		case float64:
			all = append(all, value)
		case []float64:
			all = append(all, value...)
		}
	}
	return all
}

func TestEveryKeyBlendsBySmoothstep(t *testing.T) {
	sampler := loadPlace(t, `"weather": {"preset": "dust", "target": "storm", "progress": 0.3}`)
	from, to := numbers(must(sampler.World().Preset("dust"))), numbers(must(sampler.World().Preset("storm")))
	for i, got := range numbers(sampler.At(0).Conditions) {
		wantNear(t, fmt.Sprint("number ", i), got, from[i]+(to[i]-from[i])*0.216, 1e-12)
	}
}

func TestWeatherNeverJumps(t *testing.T) {
	// No key moves faster than 1.5 times its whole range in the shortest turn, which is a second.
	const step, steepest = 1.0 / 32, 1.5
	forSeeds(t, 60, func(t *testing.T, r *rand.Rand) {
		start := anyEra(r)
		sampler := samplerOf(t, randomPlace(r, start))
		before := sampler.At(start)
		for at := start + step; at < start+90 && !t.Failed(); at += step {
			now := sampler.At(at)
			a, b := before.Conditions, now.Conditions
			jump := max(math.Abs(a.Sun-b.Sun), math.Abs(a.Rain-b.Rain), math.Abs(a.Snow-b.Snow), math.Abs(a.Dust-b.Dust), math.Abs(a.FogDensity-b.FogDensity)/34)
			wantNear(t, "the change in a step of "+story(now), jump, 0, steepest*step)
			before = now
		}
	})
}
