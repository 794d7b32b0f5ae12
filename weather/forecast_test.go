package weather_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/squall/squall/weather"
)

func TestForecastOfManualWeatherIsExact(t *testing.T) {
	const epoch = 1800000000
	s := placeIn(t, "", `"weather": {"sequence": "clear,mist,rain", "hold": 8, "duration": 10, "epochSeconds": 1800000000},
		"cues": [{"at": 1800000040, "target": "snow", "duration": 0.25}, {"at": 1800000040.25, "target": "fog", "duration": 0.5}]`)
	want := []weather.Change{
		{epoch - 5, "rain", "clear"}, {epoch + 13, "clear", "mist"}, {epoch + 31, "mist", "rain"}, {epoch + 40.125, "rain", "snow"}, {epoch + 40.5, "snow", "fog"},
	}
	if got := slices.Collect(s.Forecast(epoch-10, 1e12)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	if got := slices.Collect(s.Forecast(epoch+13, epoch+31)); !reflect.DeepEqual(got, want[2:3]) {
		t.Errorf("from one change up to the next: %v", got)
	}
}

func TestForecastAgreesWithSamples(t *testing.T) {
	const cues = `, "cues": [{"at": "2027-12-19T23:50:00Z", "target": "dust", "duration": 40}, {"at": "2027-12-19T23:50:25Z", "duration": 30}],`
	for name, source := range sourcesBeneathOccasions {
		s := placeIn(t, `"climate": {"pace": 5},`, source+cues+winterFair)
		for _, middle := range []float64{midnight("2027-12-20"), midnight("2028-01-07")} {
			from, to := middle-20000, middle+20000
			changes := slices.Collect(s.Forecast(from, to))
			if halves := slices.AppendSeq(slices.Collect(s.Forecast(from, middle+0.3)), s.Forecast(middle+0.3, to)); !reflect.DeepEqual(halves, changes) || len(changes) == 0 {
				t.Errorf("%s: %d changes in one span and %d in its halves", name, len(changes), len(halves))
			}
			state := s.State(from)
			for at := from; at <= to; at++ {
				for ; len(changes) > 0 && changes[0].Time <= at; changes = changes[1:] {
					c := changes[0]
					if before := s.State((math.Round(c.Time*1000) - 1) / 1000); c.From != state || before != c.From || s.State(c.Time) != c.To {
						t.Fatalf("%s: %+v follows %s", name, c, before)
					}
					state = c.To
				}
				if got := s.State(at); got != state {
					t.Fatalf("%s at %.0f is %s, and %s was forecast", name, at, got, state)
				}
			}
		}
	}
}

func BenchmarkForecastYear(b *testing.B) {
	s := placeIn(b, "", fromClimate)
	for b.Loop() {
		for range s.Forecast(climateStart, climateStart+climateYear) {
		}
	}
}
