package weather_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/climate"
)

// A preset's exposure is blended by its weight, so a value that every preset sets to the same figure must equal it.
func TestValuesAreThePresetsWeightsTimesTheirFigures(t *testing.T) {
	recorded := weather.WithAssets(func(string) ([]byte, error) {
		return []byte(`{"recording": 1, "observations": [{"time": 1800000000, "state": "rain"}, {"time": 1800000600, "state": "fog"},
			{"time": 1800001200, "state": "snow"}]}`), nil
	})
	mixed := map[string]int{}
	forSeeds(t, 90, func(t *testing.T, r *rand.Rand) {
		settings := climate.Defaults()
		settings.Pace, settings.Fronts = 60, &climate.Fronts{From: 270, Speed: 1}
		doc := weather.Document{Format: weather.Format, Climate: &settings, Presets: map[string]weather.Preset{}}
		doc.Values = map[string]float64{"fishBite": 0.3, "steady": 0.1}
		for _, name := range weather.BuiltInPresets() {
			doc.Presets[name] = weather.Preset{"exposure": 0.3}
			if figure := between(r, -5, 5); r.IntN(4) > 0 {
				doc.Presets[name] = weather.Preset{"exposure": figure, "values": map[string]float64{"FISHBITE": figure}}
			}
		}
		place := randomPlace(r, epoch)
		place.Weather.Source = []string{weather.SourceManual, weather.SourceClimate, weather.SourceRecording}[r.IntN(3)]
		place.Weather.Recording = weather.NewPlayback("diary.json")
		place.Weather.Recording.Speed = 10
		place.Occasions = []weather.Occasion{{Preset: anyPreset(r), From: "01-16", To: "01-16", EaseSeconds: 21600}}
		zone, storm := weather.NewZone("", weather.Vec2{0, -99}, weather.Vec2{99, 0}, weather.Vec2{0, 99}), weather.NewStorm("", weather.Vec2{})
		zone.Preset, storm.Preset, storm.Radius, storm.EpochSeconds = anyPreset(r), anyPreset(r), 0, epoch
		place.Zones, place.Storms = []weather.Zone{zone}, []weather.Storm{storm}
		place.Clips, place.Plays = []weather.Clip{randomClip(r, "a")}, []weather.Play{{Clip: "a", At: epoch + 30}}
		doc.Places = []weather.Place{place}
		s := must(must(weather.New(doc, recorded)).Pinned().Sampler(""))

		for range 40 {
			at := epoch + between(r, -20, 150) + float64(r.IntN(2))*12*3600 // the occasion is easing in by then
			own, there := s.At(at), s.AtPoint(at, weather.Vec3{between(r, -60, 60), 0, 0})
			for _, sample := range []weather.Sample{own, there} {
				bite, _ := sample.Values.Get("fishBite")
				wantNear(t, "the value", bite, sample.Conditions.Exposure, 1e-9)
				wantNear(t, "a value that no preset overrides", sample.Values.Numbers[1], 0.1, 0)
			}
			wantNear(t, "the condition", s.Condition("fishBite", at), own.Conditions.Exposure, 1e-9)
			if own.Turn.Active() {
				mixed[place.Weather.Source]++
			}
		}
	})
	if len(mixed) != 3 {
		t.Errorf("the sources with a turn are %v", mixed)
	}
}

const fishing = `"values": {"fishBite": 1, "Mana": -2}, "presets": {"storm": {"values": {"fishbite": 3}}},`

func TestValuesKeepTheirNamesAndDriveEmitters(t *testing.T) {
	s := loadDirected(t, fishing, `"weather": {"target": "storm", "progress": 0.5},
		"emitters": [{"rate": 10, "follow": {"condition": "FishBite", "between": [-2, 6]}}]`)
	sample := s.At(0)
	if got := string(must(json.Marshal(sample.Values))); got != `{"Mana":-2,"fishBite":2}` || sample.Emitters[0].Rate != 5 {
		t.Errorf("the values are %s, and the rate is %v", got, sample.Emitters[0].Rate)
	}
	world := s.World()
	world.Document().Presets["storm"].Values()["fishBite"] = 9 // in a copy
	if again := must(weather.Load(world.JSON())); !slices.Equal(again.JSON(), world.JSON()) || !strings.Contains(string(again.JSON()), `"fishBite": 3`) {
		t.Errorf("the world reads back as %s", again.JSON())
	}
	if line := string(must(json.Marshal(loadPlace(t, `"seed": 1`).At(0)))); strings.Contains(line, "values") {
		t.Errorf("a world with no values gives %s", line)
	}
}

func TestFaultsOfValuesAreNamed(t *testing.T) {
	const place = `"places": [{"id": "a"}]`
	tooMany := map[string]int{}
	for i := range 65 {
		tooMany[fmt.Sprint("v", i)] = i
	}
	for members, want := range map[string]string{
		`"format": 1, "values": {"a": 1}, ` + place:                                                    `values: this key needs format 2`,
		`"format": 1, "presets": {"ash": {"hail": 1}}, ` + place:                                       `presets.ash.hail: this key needs format 2`,
		`"format": 2, "values": {"a": 1, "A": 2}, ` + place:                                            `the name is repeated`,
		`"format": 2, "values": {"Rain": 1}, ` + place:                                                 `values.Rain: "Rain" is already a condition`,
		`"format": 2, "values": ` + string(must(json.Marshal(tooMany))) + `, ` + place:                 `has 65 entries, and the limit is 64`,
		`"format": 2, "values": {"bite": 1}, "presets": {"x": {"values": {"bit": 1}}}, ` + place:       `presets.x.values.bit: "bit" is not one of the world's values; did you mean "bite"?`,
		`"format": 2, "values": {"bite": 1}, "places": [{"id": "a", "emitters": [{"follow": "bit"}]}]`: `follow.condition: "bit" is unknown; did you mean "bite"?`,
		`"format": 1, "places": [{"id": "a", "emitters": [{"follow": {"between": [-1, 1]}}]}]`:         `follow.between[0]: -1 is outside 0–1000`,
	} {
		_, err := weather.Load([]byte(`{` + members + `}`))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %s", members, err, want)
		}
	}
}

const ashAndAcid = `"presets": {"ash": {"snow": 1, "snowCover": 1, "snowTint": [0.3, 0.3, 0.3]},
	"acid": {"rain": 1, "wetness": 1, "puddles": 1, "rainTint": [0.3, 1, 0.1]}},`

func TestWhatLiesKeepsTheTintOfWhatFell(t *testing.T) {
	for _, w := range []string{`{}`, `{"staged": true}`, `{"source": "climate"}`} {
		s := loadDirected(t, ashAndAcid, `"weather": `+w+`, "cues": [{"at": 0, "target": "clear"}, {"at": 2000, "target": "ash"},
			{"at": 2100, "target": "clear"}, {"at": 2700, "target": "snow_heavy"}, {"at": 2800, "target": "clear"},
			{"at": 5000, "target": "acid"}, {"at": 5100, "target": "clear"}]`)
		for at, want := range map[float64]float64{1990: 1, 2010: 0.3, 2050: 0.3, 2650: 0.3, 2790: 1, 3300: 1} {
			wantNear(t, fmt.Sprintf("in the weather %s, the snow's tint at %v s", w, at), s.At(at).Look.SnowCoverTint[0], want, 1e-6)
		}
		if later := s.At(5400); later.Ground.Puddles < 0.3 || later.Look.RainTint[2] != 1 || later.Look.WetnessTint[2] > 0.1+1e-6 {
			t.Errorf("five minutes after acid rain, puddles of %v have the tint %v", later.Ground.Puddles, later.Look.WetnessTint)
		}
	}
}

func TestAshStaysGreyAtTheEdgeOfAZoneAndBehindAStorm(t *testing.T) {
	s := loadDirected(t, ashAndAcid, `"zones": [{"outline": [[0, 5000], [100, 5000], [0, 5100]], "feather": 100, "preset": "ash"}],
		"storms": [{"preset": "ash", "path": [[-1000, 0], [1000, 0]], "duration": 200}]`)
	for _, point := range []weather.Vec3{{0, 0, 0}, {-80, 0, 5050}} {
		if sample := s.AtPoint(400, point); sample.Ground.Snow < 0.05 || sample.Look.SnowCoverTint[0] > 0.31 {
			t.Errorf("at %v, %v of snow has the tint %v", point, sample.Ground.Snow, sample.Look.SnowCoverTint)
		}
	}
	wantNear(t, "the tint elsewhere", s.AtPoint(400, weather.Vec3{0, 0, 2500}).Look.SnowCoverTint[0], 1, 0)
}

func TestHailWaitsForItsCloudInAStagedTurn(t *testing.T) {
	s := loadDirected(t, `"presets": {"hail": {"hail": 1, "overcast": 1}},`, `"weather": {"staged": true, "target": "hail"}`)
	if look := s.At(3).Look; look.Hail != 0 || look.CloudCover != 1 || s.At(6).Look.Hail != 1 {
		t.Errorf("half way, hail is %v under a cover of %v", look.Hail, look.CloudCover)
	}
}

func TestThresholds(t *testing.T) {
	s := loadDirected(t, fishing, `"cues": [{"at": 1000, "target": "storm", "duration": 10}, {"at": 2000, "duration": 10}],
		"storms": [{"preset": "rain", "path": [[-1000, 0], [1000, 0]], "radius": 400, "feather": 100, "duration": 200}]`)
	crossings := slices.Collect(must(s.Crossings(weather.Threshold{Condition: "fishbite", Level: 2}, 0, 1e9)))
	if want := []weather.Crossing{{Time: 1005.001, Rising: true}, {Time: 2005}}; !slices.Equal(crossings, want) {
		t.Errorf("the crossings are %v, want %v", crossings, want)
	}
	rain, rainHere := weather.Threshold{Condition: "rain"}, weather.Threshold{Condition: "rain", Point: &weather.Vec3{}}
	for _, c := range []struct {
		threshold           weather.Threshold
		from, horizon, want float64
	}{
		{rain, 0, 3600, 1000.001}, {rain, 0, 999, 0}, {rain, 1500, 0, 1500}, {rain, 3000, 1e9, 0}, {rainHere, 0, 3600, 50.001},
		{weather.Threshold{Condition: "temperature", Level: -300}, 0, 3600, 0},
	} {
		if got := must(s.Next(c.threshold, c.from, c.horizon)); got != (weather.Optional{Value: c.want, Valid: c.want > 0}) {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
	dried := slices.Collect(must(s.Crossings(weather.Threshold{Condition: "wetness", Level: 0.5}, 1500, 3000)))
	wantNear(t, "the wetness as it crosses", s.Ground(dried[0].Time).Wetness, 0.5, 1e-4)
	if _, err := s.Next(weather.Threshold{Condition: "fishBit"}, 0, 1); err == nil || !strings.Contains(err.Error(), `did you mean "fishBite"?`) {
		t.Errorf("got %v", err)
	}
}

func TestCrossingsEqualASearchStepByStep(t *testing.T) {
	forSeeds(t, 30, func(t *testing.T, r *rand.Rand) {
		s := samplerOf(t, randomPlace(r, epoch))
		threshold := weather.Threshold{Condition: "rain", Level: between(r, 0, 0.6)}
		crossings := slices.Collect(must(s.Crossings(threshold, epoch, epoch+100)))
		above := s.Condition("rain", epoch) > threshold.Level
		for i := 1.0; i <= 1000; i++ {
			at := epoch + i/10
			for ; len(crossings) > 0 && crossings[0].Time <= at; crossings = crossings[1:] {
				above = crossings[0].Rising
			}
			if rain := s.Condition("rain", at); rain > threshold.Level != above {
				t.Fatalf("at %f the rain is %v, on the other side of %v", at, rain, threshold.Level)
			}
		}
	})
}

// BenchmarkValues samples a turn between presets that override every value.
func BenchmarkValues(b *testing.B) {
	for _, source := range []string{weather.SourceManual, weather.SourceClimate} {
		for _, count := range []int{0, 64} {
			place := weather.NewPlace("here")
			place.Weather.Source, place.Weather.Target, place.Weather.Progress, place.Weather.Duration = source, "storm", 0.5, 86400
			doc := weather.Document{Format: weather.Format, Places: []weather.Place{place}, Values: map[string]float64{}, Presets: map[string]weather.Preset{}}
			for i := range count {
				doc.Values[fmt.Sprint("value", i)] = 1
			}
			for _, name := range weather.BuiltInPresets() {
				doc.Presets[name] = weather.Preset{"values": doc.Values}
			}
			s := must(must(weather.New(doc)).Sampler(""))
			b.Run(fmt.Sprint(source, "/", count), func(b *testing.B) {
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					s.At(float64(i % 40000))
				}
			})
		}
	}
}
