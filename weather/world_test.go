package weather_test

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
)

func TestExportIsCanonical(t *testing.T) {
	a := must(weather.Load([]byte(`{"format":1,"presets":{"b":{"rain":1,"sun":2},"a":{}},"places":[{"id":"x","weather":{"drive":["fog","sky"]}}]}`)))
	b := must(weather.Load([]byte(`{"places":[{"weather":{"hold":20,"drive":"sky,fog"},"id":"x"}],"presets":{"A":{},"b":{"sun":2.0,"rain":1}},"format":1}`)))
	if diff := cmp.Diff(string(a.JSON()), string(b.JSON())); diff != "" {
		t.Error(diff)
	}
	const start = "{\n  \"format\": 1,\n  \"presets\": {\n    \"a\": {},\n    \"b\": {\n      \"sun\": 2,\n      \"rain\": 1\n    }\n  },\n"
	if !bytes.HasPrefix(a.JSON(), []byte(start)) {
		t.Errorf("the export starts\n%.200s", a.JSON())
	}
	// A document that went through encoding/json is the same world.
	if again := must(weather.Load(must(json.Marshal(a.Document())))); !bytes.Equal(again.JSON(), a.JSON()) {
		t.Errorf("got\n%s", again.JSON())
	}
}

func TestAWorldOwnsItsData(t *testing.T) {
	doc := must(weather.Parse([]byte(harbour)))
	world := must(weather.New(doc))
	before := string(world.JSON())
	for _, d := range []weather.Document{doc, world.Document(), {Places: []weather.Place{must(world.Sampler("")).Place()}}} {
		if d.Presets != nil {
			d.Presets["sandstorm"]["sun"] = 9
		}
		d.Places[0].Weather.Sequence[0] = "dust"
		d.Places[0].Volumes[0].Cycle.WetSeconds = 99
	}
	must(world.WithCues("quay", weather.Cue{Target: "dust", Duration: 1}))
	world.Pinned()
	if diff := cmp.Diff(before, string(world.JSON())); diff != "" {
		t.Error(diff)
	}
}

func TestConcurrentSamplesAgree(t *testing.T) {
	world := must(weather.Load([]byte(harbour)))
	samples := make([]weather.Sample, 8)
	var group sync.WaitGroup
	for i := range samples {
		group.Go(func() { samples[i] = must(world.Sample("QUAY", epoch+17)) })
	}
	group.Wait()
	for _, s := range samples {
		if diff := cmp.Diff(samples[0], s); diff != "" {
			t.Error(diff)
		}
	}
}

func TestSampleRefusesUnknownPlacesAndTimes(t *testing.T) {
	world := must(weather.Load([]byte(harbour)))
	_, err := world.Sample("key", 0)
	testkit.WantError(t, err, `no place "key"; the nearest is "quay"`)
	for _, at := range []float64{math.NaN(), math.Inf(-1), 3e12} {
		_, err = world.Sample("quay", at)
		testkit.WantError(t, err, "out of range")
	}
}

func TestSampleJSON(t *testing.T) {
	quay := must(must(weather.Load([]byte(harbour))).Sampler(""))
	line := func(at float64, q weather.Query) []byte { return must(json.Marshal(quay.Query(at, q))) }
	for _, c := range []struct {
		line []byte
		part string
	}{
		{line(epoch+17, weather.Query{}), `{"place":"quay","time":1800000017,"state":"mist","turn":{"from":"clear","to":"mist","progress":0.9},"conditions":{"sun":0.465`},
		{line(epoch+17, weather.Query{}), `},"volumes":[{"id":"shower","intensity":0.35,"count":717}]}`},
		{line(epoch, weather.Query{Drops: true}), `"turn":null`},
		{line(epoch, weather.Query{Drops: true}), `"count":0,"drops":[]}`},
		{must(json.Marshal(loadPlace(t, `"seed": 1`).At(0))), `"snow":0,"snowDepth":0},"volumes":[]}`},
	} {
		if !bytes.Contains(c.line, []byte(c.part)) {
			t.Errorf("%s\nlacks %s", c.line, c.part)
		}
	}
	var back weather.Sample
	if err := json.Unmarshal(line(epoch+17, weather.Query{Drops: true}), &back); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(quay.Query(epoch+17, weather.Query{Drops: true}), back); diff != "" {
		t.Error(diff)
	}
}

func TestPresets(t *testing.T) {
	world := must(weather.Load([]byte(`{"format": 1, "places": [{"id": "a"}],
		"presets": {"Rain": {"sun": 0.5}, "ash": {"dust": 1}}}`),
		weather.WithPresets(map[string]weather.Preset{"ASH": {"dust": 0.2, "wind": 4}, "haze": {"skyHaze": 2}})))
	neutral := weather.Conditions{
		Sun: 1, SunTint: weather.Color{1, 1, 1}, Ambient: 1, ShadowSoftness: 1, ShadowStrength: 1, FogDensity: 1,
		FogTint: weather.Color{0.7, 0.72, 0.76}, FogGlow: 1, SkyHaze: 1, Reflection: 1, ReflectionSaturation: 1, Saturation: 1, Contrast: 1, Wind: 1,
		RainTint: weather.Color{1, 1, 1}, SnowTint: weather.Color{1, 1, 1}, DropSize: 1,
	}
	rain, _ := weather.BasePreset("rain")
	ash, haze := neutral, neutral
	rain.Sun, ash.Dust, ash.Wind, haze.SkyHaze = 0.5, 1, 4, 2
	for name, want := range map[string]weather.Conditions{"clear": neutral, " RAIN ": rain, "ash": ash, "haze": haze} {
		if diff := cmp.Diff(want, must(world.Preset(name))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	want := []string{"clear", "mist", "overcast", "rain", "storm", "clouds", "fog", "fog_heavy", "rain_light", "rain_heavy",
		"sleet", "snow_light", "snow", "snow_heavy", "dust", "ash", "haze"}
	if !slices.Equal(world.Presets(), want) {
		t.Errorf("the presets are %v", world.Presets())
	}
	_, err := world.Preset("hase")
	testkit.WantError(t, err, `the nearest is "haze"`)
}

func TestAPinnedWorldCarriesItsPresetsInFull(t *testing.T) {
	world := must(weather.Load([]byte(harbour)))
	pinned := must(weather.Load(world.Pinned().JSON()))
	for _, name := range world.Presets() {
		if keys := len(pinned.Document().Presets[name]); keys != 24 || must(pinned.Preset(name)) != must(world.Preset(name)) {
			t.Errorf("%s has %d keys, or other values", name, keys)
		}
	}
}

func TestAssetsAreListedOnceInCanonicalForm(t *testing.T) {
	world := must(weather.Load([]byte(`{"format": 1, "places": [
		{"id": "a", "scene": ".\\scenes\\quay.glb", "sound": {"rain": "rain.ogg"}}, {"id": "b", "scene": {"file": "scenes/quay.glb"}}]}`)))
	if got, want := world.Assets(), []string{"rain.ogg", "scenes/quay.glb"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnEpochInTheFutureIsAWarning(t *testing.T) {
	world := must(weather.Load([]byte(harbour)))
	testkit.WantError(t, weather.Problems(world.Warnings(epoch-1)),
		"places[0].weather.epochSeconds: 2027-01-15T08:00:00Z is in the future", "places[0].volumes[0].epochSeconds")
	if warnings := world.Warnings(epoch); len(warnings) > 0 {
		t.Errorf("at the epoch: %v", warnings)
	}
}

func TestAPinnedWorldsSamplerBelongsToIt(t *testing.T) {
	world := loadPlace(t, `"seed": 1`).World()
	pinned := world.Pinned()
	if must(pinned.Sampler("")).World() != pinned || must(world.Sampler("")).World() != world {
		t.Error("a sampler gives another world than its own")
	}
}

func TestChangingTheSchemaChangesNothingElse(t *testing.T) {
	before := weather.NewPlace("here")
	table := weather.Schema()
	table.Find("places.look.rain").Max = 9
	table.Find("places.look.sunColor").Default.([]float64)[0] = 9
	table.Find("places.weather.drive").Choices[0] = "lamps"
	table.Find("places").Fields[0] = nil

	if _, err := weather.Load(onePlace(`"look": {"rain": 2}`)); err == nil {
		t.Error("rain of 2 was accepted")
	}
	if got := weather.NewPlace("here"); got.Look != before.Look {
		t.Errorf("the default look has become %+v", got.Look)
	}
	if got := weather.Schema().Find("places.weather.drive").Choices[0]; got != "lights" {
		t.Errorf("the first drive has become %q", got)
	}
}

// An export leaves out a newer key that has its default, which is sound only while no built-in changes one.
func TestBuiltInPresetsNeedOnlyTheFirstFormat(t *testing.T) {
	pinned := loadPlace(t, `"seed": 1`).World().Pinned()
	if got := must(weather.New(pinned.Document())).Format(); got != weather.Format {
		t.Errorf("written out in full, the built-ins need format %d", got)
	}
}
