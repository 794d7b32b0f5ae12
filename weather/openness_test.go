package weather_test

import (
	"testing"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/shelter"
)

func TestOpenness(t *testing.T) {
	// A flat roof at 9 m, from −2 to 2 each way, with open ground beyond.
	hall := &shelter.Map{Grids: []shelter.Grid{{X: -2, Z: -2, Cell: 4, Columns: 2, Rows: 2, Heights: []float32{9, 9, 9, 9}}}}
	world, err := weather.Load([]byte(`{"format": 1, "places": [
		{"id": "calm", "scene": "hall.glb", "look": {"windSpeed": 0}},
		{"id": "north wind", "scene": "hall.glb", "look": {"windSpeed": 20, "windFrom": 0, "gusts": 0}},
		{"id": "boxes", "scene": "hall.glb", "shelter": {"boxes": [{"position": [0, 1, 2]}, {"open": true, "bounds": [1, 1, 1]}]}},
		{"id": "off", "scene": "hall.glb", "shelter": {"enabled": false, "boxes": [{}]}},
		{"id": "no map", "scene": {"file": "hall.glb", "scale": 2}}]}`),
		weather.WithShelter(weather.Scene{File: "hall.glb", Scale: 1}, hall))
	if err == nil {
		world, err = world.WithCues("calm", weather.Cue{At: 1, Target: "rain", Duration: 1})
	}
	if err != nil {
		t.Fatal(err)
	}
	inside, south := weather.Vec3{0, 1, 0}, weather.Vec3{0, 1, 2.5}
	for place, want := range map[string][2]float64{"calm": {0, 1}, "north wind": {0, 0}, "boxes": {1, 0}, "off": {1, 1}, "no map": {1, 1}} {
		sampler, err := world.Sampler(place)
		if err != nil {
			t.Fatal(err)
		}
		for i, point := range []weather.Vec3{inside, south} {
			if got := sampler.Query(50, weather.Query{Point: &point}).Openness; got != (weather.Optional{Value: want[i], Valid: true}) {
				t.Errorf("%s: openness at %v is %+v, want %v", place, point, got, want[i])
			}
		}
		if sampler.At(50).Openness.Valid {
			t.Errorf("%s: there is an openness with no point", place)
		}
	}
}
