package weather_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/recording"
)

const recordedMorning = `{"recording": 1, "observations": [
	{"time": 36000, "state": "clear", "temperature": 4, "windSpeed": 6, "windFrom": 270, "cloudCover": 0.1},
	{"time": 39600, "state": "rain", "temperature": 2, "precipitation": 7.2, "description": "rain showers"},
	{"time": 43200, "description": "frogs"},
	{"time": 46800, "state": "snow", "temperature": -2, "windSpeed": 6, "windFrom": 270, "thunder": true}]}`

func loadRecorded(keys, file string) (*weather.World, error) {
	files := fstest.MapFS{"r.json": {Data: []byte(file)}}
	document := `{"format": 1, "places": [{"id": "quay", "weather": {"source": "recording", ` + keys + `}}]}`
	return weather.Load([]byte(document), weather.WithAssets(files.ReadFile))
}

func playRecorded(t testing.TB, keys, file string) *weather.Sampler {
	t.Helper()
	world, err := loadRecorded(keys, file)
	if err != nil {
		t.Fatal(err)
	}
	s, err := world.Sampler("")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestRecordingPlays(t *testing.T) {
	s := playRecorded(t, `"recording": "r.json"`, recordedMorning)
	for time, want := range map[float64]string{
		0:     "clear {  0} 4.0°C rain 0.00 overcast 0.10 lightning 0.0",
		36900: "clear {clear rain 0.25} 3.5°C rain 0.09 overcast 0.23 lightning 0.0",
		39600: "rain {  0} 2.0°C rain 0.60 overcast 0.95 lightning 0.0",
		43200: "snow {rain snow 0.5} 0.0°C rain 0.30 overcast 0.96 lightning 0.2",
		1e9:   "snow {  0} -2.0°C rain 0.00 overcast 0.97 lightning 0.4",
	} {
		at := s.At(time)
		c := at.Conditions
		if got := fmt.Sprintf("%s %v %.1f°C rain %.2f overcast %.2f lightning %.1f", at.State, at.Turn, at.Temperature.Value, c.Rain, c.Overcast, c.Lightning); got != want {
			t.Errorf("at %v:\n got %s\nwant %s", time, got, want)
		}
	}
	if ground := s.Ground(39600); ground.Wetness < 0.99 {
		t.Errorf("the ground in rain is %+v", ground)
	}
	if len(slices.Collect(s.Strikes(46800, 47400))) == 0 {
		t.Error("thunder in snow brought no strike")
	}
}

func TestRecordedWestWindBlowsEast(t *testing.T) {
	s := playRecorded(t, `"recording": "r.json"`, recordedMorning)
	look, travel := s.At(40000).Look, s.WindTravel(39600, 39720)
	if math.Abs(look.WindSpeed-6) > 1e-9 || math.Abs(look.WindFrom-270) > 1e-9 || math.Abs(travel[0]-720) > 1e-6 || math.Abs(travel[1]) > 1e-6 {
		t.Errorf("%v m/s from %v carries %v", look.WindSpeed, look.WindFrom, travel)
	}
}

func TestRecordingSpeedOffsetLoopAndOverrides(t *testing.T) {
	s := playRecorded(t, `"epochSeconds": 1000, "recording": {"file": "r.json", "speed": 60, "offsetSeconds": 35000, "loop": true,
		"overrides": [{"when": "Frogs", "preset": "dust"}, {"when": "rain", "preset": "fog"}, {"when": "rain showers", "preset": "mist"}]}`, recordedMorning)
	for i := -8; i < 8; i++ {
		time, want := 1000+60*float64(i), []string{"clear", "mist", "dust", "snow"}[(i+8)%4]
		if at, _ := s.RecordingTime(time); s.State(time) != want || at != 36000+3600*float64((i+8)%4) {
			t.Errorf("at %v: %s from %v, want %s", time, s.State(time), at, want)
		}
	}
}

func TestRecordingWithNoStatesKeepsThePreset(t *testing.T) {
	for keys, file := range map[string]string{
		`"recording": "r.json"`: `{"observations": [{"time": 0, "windSpeed": 3}]}`,
		`"recording": {"live": {"latitude": 59.91, "longitude": 10.75}}`: "",
	} {
		if at := playRecorded(t, `"preset": "fog", `+keys, file).At(5); at.State != "fog" || at.Temperature.Valid {
			t.Errorf("%s: %s at %v", keys, at.State, at.Temperature)
		}
	}
}

func TestRecordingProblems(t *testing.T) {
	for _, c := range [][3]string{
		{`"preset": "fog"`, "", "places[0].weather.recording.file: is needed"},
		{`"recording": "gone.json"`, "", "gone.json"},
		{`"recording": "r.json"`, "time,state", "r.json: not a Squall recording"},
		{`"recording": "r.json"`, `{"observations": [{"time": 0, "state": "rian"}]}`, `the nearest is "rain"`},
		{`"recording": {"file": "r.json", "overrides": [{"when": "a", "preset": "fog"}, {"when": "A", "preset": "fog"}]}`, "", "overrides[1].when"},
	} {
		if _, err := loadRecorded(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[0], err, c[2])
		}
	}
}

func TestAssetsCanComeLaterAndAreReadOnce(t *testing.T) {
	bare, err := weather.Load([]byte(`{"format": 1, "places": [{"id": "quay", "weather": {"source": "recording", "recording": "r.json"}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := bare.Sample("", 0); err == nil || !strings.Contains(err.Error(), "r.json") {
		t.Errorf("sampling without the recording gave %v", err)
	}
	reads := 0
	assets := weather.WithAssets(func(string) ([]byte, error) { reads++; return []byte(recordedMorning), nil })
	for range 3 {
		world, err := bare.With(assets)
		if err != nil {
			t.Fatal(err)
		}
		if at, err := world.Sample("", 39600); err != nil || at.State != "rain" || reads != 1 {
			t.Errorf("%s after %d reads: %v", at.State, reads, err)
		}
	}
}

// The cost must not grow with the recording's length.
func BenchmarkRecordingSample(b *testing.B) {
	for _, hours := range []int{24, 8760, 87600} {
		var r recording.Recording
		for i := range hours {
			r.Observations = append(r.Observations, recording.Observation{Time: 3600 * float64(i), State: weather.BuiltInPresets()[i%5],
				Temperature: new(float64(i % 20)), WindSpeed: new(float64(i % 7)), WindFrom: new(float64(i % 360))})
		}
		file, _ := r.JSON()
		s := playRecorded(b, `"recording": {"file": "r.json", "loop": true}`, string(file))
		b.Run(fmt.Sprint(hours, "h"), func(b *testing.B) {
			b.ReportAllocs()
			for t := 0.0; b.Loop(); t += 1234567 {
				s.At(math.Mod(t, 1e9))
			}
		})
	}
}
