package weather_test

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/squall/squall/weather"
)

func worldOfEmitters(rest, emitters string) (*weather.World, error) {
	return weather.Load([]byte(`{"format": 1, "places": [{"id": "camp", ` + rest + ` "emitters": [` + emitters + `]}]}`))
}

func TestBadEmittersAreExplained(t *testing.T) {
	for emitter, want := range map[string]string{
		`{"lifetime": [0, 0]}`:                   "emitters[0].lifetime[0]: 0 is outside 0.01–600",
		`{"size": [2, 1]}`:                       "emitters[0].size: the least, 2, is more than the most, 1; swap them",
		`{"direction": [0, 0, 0]}`:               "emitters[0].direction: points nowhere",
		`{"shape": "sphear"}`:                    `"sphere"`,
		`{"follow": {"between": [1, 1]}}`:        "emitters[0].follow.between: 1 is not below 1",
		`{"image": "../smoke.png"}`:              "emitters[0].image.file: ",
		`{"id": "a"}, {"id": "A"}`:               "emitters[1].id: ",
		`{"overLife": {"size": [{"value": 1}]}}`: "emitters[0].overLife.size[0].at: this key is required",
		`{"overLife": {"alpha": [{"at": 0.6, "value": 1}, {"at": 0.2, "value": 0}]}}`: "emitters[0].overLife.alpha[1].at: 0.2 is before the point above it, at 0.6",
	} {
		if _, err := worldOfEmitters("", emitter); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", emitter, err, want)
		}
	}
}

func TestEffectsSurviveExport(t *testing.T) {
	effects, err := json.Marshal(weather.Effects())
	if err != nil {
		t.Fatal(err)
	}
	world, err := worldOfEmitters("", string(effects[1:len(effects)-1])+`, {"image": "art/puff.png"}`)
	if err != nil {
		t.Fatal(err)
	}
	again, err := weather.Load(world.JSON())
	if err != nil || !bytes.Equal(again.JSON(), world.JSON()) {
		t.Errorf("the export changed on reading it back: %v", err)
	}
	if assets, warnings := world.Assets(), world.Warnings(0); !slices.Equal(assets, []string{"art/puff.png"}) || len(warnings) > 0 {
		t.Errorf("assets %v, warnings %v", assets, warnings)
	}
}

func TestRatesFollowEachCondition(t *testing.T) {
	const look = `"daylight": {"hour": 0}, "look": {"rain": 0.1, "snow": 0.2, "dust": 0.3, "wetness": 0.4, "puddles": 0.5, "snowCover": 0.6, "windSpeed": 0.7},
		"weather": {"preset": "own"},`
	const own = `"presets": {"own": {"hail": 0.8, "rainbow": 0.9, "aurora": 0.05}},`
	want := map[string]float64{
		"rain": 1, "snow": 2, "dust": 3, "wetness": 4, "puddles": 5, "snowCover": 6, "wind": 7, "night": 10,
		"hail": 8, "rainbow": 9, "aurora": 0.5,
	}
	for _, condition := range weather.Schema().Find("places.emitters.follow.condition").Choices {
		s := loadDirected(t, own, look+`"emitters": [{"rate": 10, "follow": "`+condition+`"}]`)
		if sample := s.At(100); math.Abs(sample.Emitters[0].Rate-want[condition]) > 1e-9 {
			t.Errorf("%s: the rate is %v, want %v", condition, sample.Emitters[0].Rate, want[condition])
		}
	}
}

func TestEmittersAndVolumesHaveTheirOwnBudgets(t *testing.T) {
	const volume, emitters = `"volumes": [{"intensity": 1}],`, `{"enabled": false}, {"rate": 50000, "lifetime": [1, 1]}`
	counts := func(rest, emitters string) (drops, particles int) {
		world, err := worldOfEmitters(rest, emitters)
		if err != nil {
			t.Fatal(err)
		}
		if warnings := world.Warnings(0); (len(warnings) == 1 && strings.Contains(warnings[0].Message, "ask for 50000")) != (emitters != "") {
			t.Errorf("warnings: %v", warnings)
		}
		sampler, _ := world.Sampler("")
		sample := sampler.Query(5, weather.Query{Drops: true, Quality: weather.Performance})
		for _, v := range sample.Volumes {
			drops += len(v.Drops)
		}
		for _, e := range sample.Emitters {
			particles += len(e.Particles)
		}
		return drops, particles
	}
	dropsAlone, _ := counts(volume, "")
	_, particlesAlone := counts("", emitters)
	drops, particles := counts(volume, emitters)
	if drops != 512 || drops != dropsAlone || particles != particlesAlone || particles < 2046 || particles > 2048 {
		t.Errorf("together %d drops and %d particles; alone %d and %d", drops, particles, dropsAlone, particlesAlone)
	}
}
