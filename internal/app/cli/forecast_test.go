package cli

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
)

func TestForecastInEachFormat(t *testing.T) {
	inFolder(t)
	span := []string{"forecast", "h.squall", "--at", "1800000000", "--until", "1800000100"}
	testkit.WantText(t, succeed(t, span...), `FROM                  STATE  FOR
2027-01-15T08:00:00Z  clear  13s
2027-01-15T08:00:13Z  mist   18s
`, `
quay: 5 changes in 1m 40s
  mist   36.0%  36s
  rain   33.0%  33s
  clear  31.0%  31s
Wet 33.0% of the time, in 2 spells averaging 16.5s.
The longest dry spell lasts 36s, from 2027-01-15T08:00:49Z.
`)
	testkit.WantText(t, succeed(t, append(span, "--json")...),
		`{"place":"quay","from":1800000000,"until":1800000100,"state":"clear","changes":[{"time":1800000013,"from":"clear","to":"mist"},`,
		`"longestDry":{"from":1800000049,"seconds":36}`)
	asCSV := squall(t, append(span, "--csv")...)
	testkit.WantText(t, asCSV.stdout, "place,time,utc,state,seconds,temperature\nquay,1800000000,2027-01-15T08:00:00Z,clear,13,\n")
	testkit.WantText(t, asCSV.stderr, "longest dry spell")
	testkit.WantText(t, succeed(t, append(span, "--csv", "--summary", "--place", `=SUM(1,"2")`)...), "place,state,seconds,share\n\"'=SUM(1,\"\"2\"\")\",clear,100,1\n")
	testkit.WantText(t, succeed(t, append(span, "--json", "--place", `=SUM(1,"2")`)...), `"changes":[]`)
}

func TestForecastOfAClimate(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "w.json", `{"format": 1, "climate": {"pace": 2, "calendar": "game"}, "places": [{"id": "moor", "weather": {"source": "climate"}}]}`)
	testkit.WantText(t, succeed(t, "forecast", "w.json", "--at", "0", "--days", "28"), "GAME DATE", "spring 1, year 1, 00:00", "°C", "in 9h 20m")
	var got struct {
		Changes []any
		Summary struct {
			States   []stateShare
			WetShare float64
		}
	}
	testkit.OK(t, json.Unmarshal([]byte(succeed(t, "forecast", "w.json", "--days", "2240", "--json", "--summary")), &got))
	sum := 0.0
	for _, s := range got.Summary.States {
		sum += s.Share
	}
	if got.Changes != nil || math.Abs(sum-1) > 1e-9 || got.Summary.WetShare < 0.1 || got.Summary.WetShare > 0.2 {
		t.Errorf("twenty game years give %+v", got)
	}
	refuse(t, exitUsage, "the limit is 2000 at this place's pace", "forecast", "w.json", "--days", "1e6")
	refuse(t, exitUsage, "the end must come after --at", "forecast", "w.json", "--until", "5")
	refuse(t, exitUsage, "not above 0", "forecast", "w.json", "--days", "NaN")
	refuse(t, exitUsage, "leave one out", "forecast", "w.json", "--days", "1", "--until", "now")
	refuse(t, exitUsage, "--json and --csv", "forecast", "w.json", "--json", "--csv")
	refuse(t, exitFailure, `the nearest is "moor"`, "forecast", "w.json", "--place", "more")
}

func TestForecastCountsHailAsWet(t *testing.T) {
	inFolder(t)
	const world = `{"format": 2, "presets": {"stones": {"hail": 1}}, "places": [{"id": "a", "weather": {"preset": "stones"}}]}`
	if err := os.WriteFile("hail.json", []byte(world), 0o600); err != nil {
		t.Fatal(err)
	}
	testkit.WantText(t, succeed(t, "forecast", "hail.json", "--summary"), "Wet 100.0% of the time")
}
