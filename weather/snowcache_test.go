package weather_test

import (
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
)

func TestSharedCachesChangeNoAnswer(t *testing.T) {
	base := testkit.Must(weather.Load([]byte(`{"format": 2, "climate": {"lapse": 30, "fronts": {}}, "places": [{"id": "a", ` + withSnowpack + `,
		"zones": [{"outline": [[0, 0], [90, 0], [0, 90]], "preset": "snow"}]}]}`)))
	depths := func(w *weather.World) (depths [2]float64) {
		s := testkit.Must(w.Sampler("a"))
		for i, point := range []weather.Vec3{{10, 200, 10}, {-500, 200, 0}} {
			depths[i] = s.AtPoint(epoch, point).Ground.SnowDepth
		}
		return depths
	}
	before := depths(base)
	for name, c := range map[string]struct {
		change  func(*weather.Document, *weather.Place)
		matters bool
	}{
		"the seed": {func(d *weather.Document, _ *weather.Place) { d.Climate.Seed++ }, true},
		"a preset": {func(d *weather.Document, _ *weather.Place) {
			d.Presets = map[string]weather.Preset{"snow": {"snow": 0.01}}
		}, true},
		"the adjustment": {func(_ *weather.Document, p *weather.Place) { p.Adjust.Temperature = 3 }, true},
		"a zone's own":   {func(_ *weather.Document, p *weather.Place) { p.Zones[0].Adjust.Temperature = 5 }, true},
		"a cue": {func(_ *weather.Document, p *weather.Place) {
			p.Cues = []weather.Cue{{At: epoch - 3e6, Target: "clear", Duration: 5}}
		}, true},
		"the look":   {func(_ *weather.Document, p *weather.Place) { p.Look.Snow, p.Look.Rain, p.Look.WindSpeed = 0.5, 0.5, 9 }, false},
		"an outline": {func(_ *weather.Document, p *weather.Place) { p.Zones[0].Outline[1][0] = 120 }, false},
	} {
		document := base.Document()
		c.change(&document, &document.Places[0])
		alone := depths(testkit.Must(weather.New(document)))
		sharing := depths(testkit.Must(weather.New(document, weather.WithCachesOf(base))))
		if sharing != alone || (alone != before) != c.matters {
			t.Errorf("after changing %s the depths %v are %v, and with shared caches %v", name, before, alone, sharing)
		}
	}
}
