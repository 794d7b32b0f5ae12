package observe_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/squall/squall/weather/observe"
	"github.com/squall/squall/weather/recording"
)

var testNow = time.Date(2024, 3, 20, 12, 0, 0, 0, time.UTC)

func read(t testing.TB, text string, options observe.Options) *observe.Report {
	t.Helper()
	options.Now = testNow
	report, err := observe.Read([]byte(text), options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// sample returns a public file from beside the repository, or skips the test.
func sample(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("../../../shared/samples/weather", name))
	if err != nil {
		t.Skip("the public sample files are not here")
	}
	return string(data)
}

// line writes what an observation has, so that what it lacks is checked too.
func line(o recording.Observation) string {
	parts := []string{time.Unix(int64(o.Time), 0).UTC().Format("2006-01-02T15:04Z")}
	if o.State != "" {
		parts = append(parts, o.State)
	}
	if o.Thunder {
		parts = append(parts, "thunder")
	}
	for i, figure := range []*float64{o.Temperature, o.WindSpeed, o.WindFrom, o.Precipitation, o.CloudCover, o.Visibility} {
		if figure != nil {
			rounded := strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.2f", *figure), "0"), ".")
			parts = append(parts, rounded+[]string{"C", "m/s", "°", "mm/h", "sky", "m"}[i])
		}
	}
	return strings.Join(parts, " ")
}

func wantLines(t *testing.T, observations []recording.Observation, want ...string) {
	t.Helper()
	var got []string
	for _, o := range observations {
		got = append(got, line(o))
	}
	if got, want := strings.Join(got, "\n"), strings.Join(want, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// wantWarnings checks that there is one warning for each part, in order.
func wantWarnings(t *testing.T, warnings []string, parts ...string) {
	t.Helper()
	ok := len(warnings) == len(parts)
	for i := 0; ok && i < len(parts); i++ {
		ok = strings.Contains(warnings[i], parts[i])
	}
	if !ok {
		t.Errorf("the warnings are %q, want %q", warnings, parts)
	}
}
