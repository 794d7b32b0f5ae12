package year

import (
	"math"
	"testing"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/climate"
)

func load(t testing.TB) *weather.World {
	t.Helper()
	w, err := weather.Load([]byte(`{"format": 1, "presets": {"flurry": {"snow": 0.1}}, "places": [
		{"id": "moor", "weather": {"source": "climate"}, "occasions": [{"preset": "flurry", "from": "06-01", "to": "06-30"}]},
		{"id": "stage", "weather": {"sequence": "clear,rain", "hold": 1250, "duration": 100}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func sampler(t testing.TB, place string) *weather.Sampler {
	t.Helper()
	s, err := load(t).Sampler(place)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEveryPixelLeadsToTheWeatherThatItShows(t *testing.T) {
	s := sampler(t, "moor")
	y := Sample(s, 2028)
	size := y.Image.Bounds().Size()
	for x := range Columns {
		for row := range Rows {
			at := y.At((float64(x)+0.5)/float64(size.X), (float64(row)+0.5)/float64(size.Y))
			if want := swatchOf(s.World(), s.State(at)).color; y.Image.RGBAAt(x, row) != want || int((at-y.From)/(y.To-y.From)*Columns) != x {
				t.Fatalf("the pixel %d, %d leads to %s at %.0f", x, row, s.State(at), at)
			}
		}
	}
	if june, july := y.Months[5], y.Months[6]; june.Snow < 0.95 || july.Snow > 0.05 || math.Abs(july.Temperature.Value-18.5) > 3 {
		t.Errorf("June is %+v and July %+v", june, july)
	}
	if got := y.Image.RGBAAt(165, 0); got != Color(climate.Snow) {
		t.Errorf("a world's own snow is painted %v", got)
	}
}

func TestASequenceInStepWithTheSamplesShowsBothStates(t *testing.T) {
	if got := Sample(sampler(t, "stage"), 2027).Months[0]; math.Abs(got.Wet-0.5) > 0.1 || got.Temperature.Valid {
		t.Errorf("January is %+v", got)
	}
}

func TestCacheFollowsOnlyTheWeather(t *testing.T) {
	var cache Cache
	get := func(number int, change func(*weather.Document)) *Year {
		document := load(t).Document()
		change(&document)
		w, err := weather.New(document)
		if err != nil {
			t.Fatal(err)
		}
		return cache.Get(w, &document, &document.Places[0], number)
	}
	for name, change := range map[string]func(*weather.Document){
		"the adjustment": func(d *weather.Document) { d.Places[0].Adjust.Rain = 1 },
		"the climate":    func(d *weather.Document) { d.Climate = new(climate.Defaults()); d.Climate.Seed = 2 },
		"an occasion":    func(d *weather.Document) { d.Places[0].Occasions = nil },
	} {
		before := get(2027, func(*weather.Document) {})
		if get(2027, func(d *weather.Document) { d.Places[0].Look.Exposure = 1 }) != before {
			t.Error("a change to the look sampled the year again")
		}
		if after := get(2027, change); after.Months == before.Months || get(2028, change).From == after.From {
			t.Errorf("a change to %s, or of year, was missed", name)
		}
	}
}

func BenchmarkYearStrip(b *testing.B) {
	s := sampler(b, "moor")
	for b.Loop() {
		Sample(s, 2027)
	}
}
