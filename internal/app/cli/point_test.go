package cli

import (
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
)

func TestSampleAndForecastAtAPoint(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "w.json", `{"format": 2, "places": [{"id": "isle", "shelter": {"enabled": false},
		"zones": [{"id": "marsh", "outline": [[-50,-50], [50,-50], [0,50]], "preset": "fog"}],
		"storms": [{"id": "squall", "path": [[-3000,0], [3000,0]], "epochSeconds": 1800000000}]}]}`)
	sample := []string{"sample", "w.json", "--at", "1800000300"}
	testkit.WantText(t, succeed(t, sample...), `"state":"clear"`)
	testkit.WantText(t, succeed(t, append(sample, "--point", "0,2,0")...),
		`"state":"storm"`, `"zones":[{"id":"marsh","weight":1}],"storms":[{"id":"squall","position":[0,0],"weight":1}]`)
	testkit.WantText(t, succeed(t, append(sample, "--point", "0,2,500", "--csv")...),
		"zones.marsh.weight,storms.squall.position.x,storms.squall.position.z,storms.squall.weight\n", ",0,0,0,0.5\n")

	forecast := []string{"forecast", "w.json", "--at", "1800000000", "--until", "1800000600", "--json"}
	testkit.WantText(t, succeed(t, forecast...), `"state":"clear","changes":[]`)
	testkit.WantText(t, succeed(t, append(forecast, "--point", "0,2,0")...),
		`"state":"fog","changes":[{"time":1800000250,"from":"fog","to":"storm"},{"time":1800000350.001,"from":"storm","to":"fog"}]`)
}
