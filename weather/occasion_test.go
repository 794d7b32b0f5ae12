package weather_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/squall/squall/weather"
)

var sourcesBeneathOccasions = map[string]string{
	"still":    `"weather": {"preset": "rain"}`,
	"sequence": `"weather": {"sequence": "clear,storm", "hold": 20, "duration": 10}`,
	"climate":  fromClimate,
}

func TestOccasionHoldsOverTheNewYear(t *testing.T) {
	for name, source := range sourcesBeneathOccasions {
		s, plain := placeIn(t, "", source+","+winterFair), placeIn(t, "", source)
		snow, _ := s.World().Preset("snow")
		for _, years := range [][2]string{{"1969", "1970"}, {"2027", "2028"}, {"2099", "2100"}} {
			begin, end := midnight(years[0]+"-12-20"), midnight(years[1]+"-01-07")
			for at := begin; at <= end; at += 3 * 3600 {
				got := s.At(at)
				if got.State != "snow" || got.Turn.Active() || got.Conditions != snow || got.Ground.Snow < 0.8 || got.Temperature.Value > 0 {
					t.Fatalf("%s at %.0f: %+v", name, at, got)
				}
			}
			for _, at := range []float64{begin - 901, end + 7200, end + 100*86400} {
				if got, want := s.At(at), plain.At(at); got.Conditions != want.Conditions || groundGap(got.Ground, want.Ground) > 1e-6 {
					t.Errorf("%s at %.0f: got %+v\nwant %+v", name, at, got, want)
				}
			}
			if name == "still" {
				in, out := s.At(begin-450), s.At(end+225)
				if in.Turn != (weather.Turn{From: "rain", To: "snow", Progress: 0.5}) || in.Conditions.Snow != snow.Snow/2 || out.Turn != (weather.Turn{From: "snow", To: "rain", Progress: 0.25}) {
					t.Errorf("it eases in as %+v and out as %+v", in.Turn, out.Turn)
				}
			}
		}
	}
}

func groundGap(a, b weather.Ground) float64 {
	return max(math.Abs(a.Wetness-b.Wetness), math.Abs(a.Puddles-b.Puddles), math.Abs(a.Snow-b.Snow))
}

func TestOccasionsNeverPop(t *testing.T) {
	const occasions = `, "ground": {"soakSeconds": 30, "fillSeconds": 30}, "occasions": [
		{"preset": "clear", "from": "12-26", "to": "12-26", "easeSeconds": 300}, {"preset": "snow", "from": "12-25", "to": "12-25"}]`
	for name, source := range sourcesBeneathOccasions {
		s := placeIn(t, "", source+occasions)
		for _, edge := range []string{"2027-12-25", "2027-12-26", "2027-12-27"} {
			previous := s.At(midnight(edge) - 1000)
			for at := previous.Time; at < midnight(edge)+2000; at++ {
				got := s.At(at)
				// Nothing on the ground can rise faster than its lag, or snow melt much faster.
				if groundGap(got.Ground, previous.Ground) > 0.04 || previous.Ground.Snow-got.Ground.Snow > 0.01 || math.Abs(got.Look.Snow-previous.Look.Snow) > 0.01 {
					t.Fatalf("%s, %.1f s from %s: %+v\nbecame %+v", name, at-midnight(edge), edge, previous, got)
				}
				if edge == "2027-12-26" && got.Look.Rain > 0 {
					t.Fatalf("%s shows between two occasions that touch", name)
				}
				previous = got
			}
		}
	}
}

func TestSnowMeltsAtItsOwnPaceAfterAnOccasion(t *testing.T) {
	s := placeIn(t, "", `"ground": {"meltSeconds": 36000},`+winterFair)
	if got := s.Ground(midnight("2028-01-07") + 18000).Snow; math.Abs(got-0.35) > 0.01 {
		t.Errorf("half a melt after a cover of 0.85 there is %v", got)
	}
}

func TestOccasionDates(t *testing.T) {
	states := func(s *weather.Sampler, instants ...float64) (names []string) {
		for _, at := range instants {
			names = append(names, s.State(at))
		}
		return names
	}
	noon := func(date string) float64 { return midnight(date) + 43200 }
	leap := placeIn(t, "", `"occasions": [{"preset": "fog", "from": "02-29", "to": "02-29"}, {"preset": "dust", "from": "2027-03-02", "to": "2027-03-02"}]`)
	got := states(leap, noon("2028-02-28"), noon("2028-02-29"), noon("2028-03-01"), noon("2027-02-28"), noon("2027-03-01"), midnight("2027-03-01"), noon("2027-03-02"), noon("2028-03-02"))
	if want := []string{"clear", "fog", "clear", "clear", "clear", "clear", "dust", "clear"}; !reflect.DeepEqual(got, want) {
		t.Errorf("round leap days: got %v, want %v", got, want)
	}

	game := placeIn(t, `"climate": {"calendar": "game"},`, `"cues": [{"at": 100000, "target": "storm"}, {"at": 100100}],
		"occasions": [{"preset": "dust", "from": "1970-01-04", "to": "1970-01-04"}, {"preset": "snow", "from": "Winter 1", "to": "winter-28"}]`)
	got = states(game, 83*1200, 100050, 84*1200, 112*1200-1, 113*1200, 200*1200, 220*1200)
	if want := []string{"clear", "storm", "snow", "snow", "clear", "snow", "dust"}; !reflect.DeepEqual(got, want) {
		t.Errorf("in a game calendar: got %v, want %v", got, want)
	}
	if from := game.Place().Occasions[1].From; from != "winter-1" {
		t.Errorf("the date is kept as %q", from)
	}
}
