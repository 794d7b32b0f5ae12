package main

import (
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/squall/squall/weather"
)

func TestIsItRainingHere(t *testing.T) {
	world, err := weather.Load([]byte(`{"format": 1, "places": [
		{"id": "quay", "weather": {"preset": "rain"}, "shelter": {"boxes": [{"position": [50, 2, 0], "bounds": [3, 3, 3]}]}},
		{"id": "green", "volumes": [{"profile": "precipitation.1", "kind": "rain", "intensity": 0.7, "position": [0, 4, 0], "bounds": [6, 4, 6]}]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	for query, want := range map[string]string{
		"x=0&y=2&z=0":             `{"rain":0.5,"raining":true,"state":"rain"}`,
		"x=50&y=2&z=0":            `{"rain":0,"raining":false,"state":"rain"}`,
		"place=green&x=5&y=2&z=0": `{"rain":0.7,"raining":true,"state":"clear"}`,
		"place=green&x=7&y=2&z=0": `{"rain":0,"raining":false,"state":"clear"}`,
		"place=pier":              `there is no place "pier"`,
		"x=1&y=NaN&z=0":           "give y as a number",
	} {
		reply := httptest.NewRecorder()
		answer(world, time.Now)(reply, httptest.NewRequest("GET", "/raining?"+query, nil))
		if got := reply.Body.String(); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
}
