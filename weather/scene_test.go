package weather_test

import (
	"encoding/json"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
)

func TestSceneWithPartsIsComparable(t *testing.T) {
	world := testkit.Must(weather.Load([]byte(`{"format": 2, "places": [{"id": "a",
		"scene": {"file": "town.glb", "parts": [{"name": " Sky* ", "role": "Hidden"}, {"name": "Pier"}]}}]}`)))
	want := weather.Scene{File: "town.glb", Scale: 1, Floor: true, Parts: weather.NewSceneParts(
		weather.ScenePart{Name: "Sky*", Role: "hidden"}, weather.ScenePart{Name: "Pier", Role: "solid"})}
	testkit.Equal(t, world.Format(), 2)
	var decoded weather.Document
	testkit.OK(t, json.Unmarshal(testkit.Must(json.Marshal(world.Document())), &decoded))
	for _, document := range []weather.Document{world.Document(), testkit.Must(weather.Load(world.JSON())).Document(), decoded} {
		if got := document.Places[0].Scene; got != want {
			t.Errorf("the scene is %+v", got)
		}
	}
}

func TestBadPartsAndViews(t *testing.T) {
	for document, want := range map[string]string{
		`{"format": 1, "places": [{"id": "a", "scene": {"parts": [{"name": "x"}]}}]}`:                 "places[0].scene.parts: this key needs format 2",
		`{"format": 1, "places": [{"id": "a", "views": [{"id": "x"}]}]}`:                              "places[0].views: this key needs format 2",
		`{"format": 2, "places": [{"id": "a", "scene": {"parts": [{"name": "x", "role": "wet"}]}}]}`:  `parts[0].role: "wet" is unknown`,
		`{"format": 2, "places": [{"id": "a", "scene": {"parts": "x"}}]}`:                             "where a list in [ ] should be",
		`{"format": 2, "places": [{"id": "a", "views": [{"id": "x"}, {"id": "X"}]}]}`:                 "views[1].id",
		`{"format": 2, "places": [{"id": "a", "views": [{"id": "x", "eye": [0, 1, 0], "fov": 60}]}]}`: "stands on the point",
	} {
		_, err := weather.Load([]byte(document))
		testkit.WantError(t, err, want)
	}
}
