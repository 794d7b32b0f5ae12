package weather_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/squall/squall/weather"
)

const (
	underClimate = `"weather": {"source": "climate"}`
	withSnowpack = underClimate + `, "ground": {"snowpack": true}`
	coldWinters  = `"monthly": {"temperature": [-16,-15,-11,2,10,15,17,16,10,2,-11,-15]}`
	gameCalendar = `"calendar": {"mode": "game"}`
)

// instantOfMonth returns the first instant after the epoch, to within a tenth of a day, in a month from 0.
func instantOfMonth(s *weather.Sampler, month int) float64 {
	c, at := s.World().Calendar(), float64(epoch)
	for int(c.At(at).Month) == month {
		at += c.DaySeconds() / 10
	}
	for int(c.At(at).Month) != month {
		at += c.DaySeconds() / 10
	}
	return at
}

func TestSnowDeepensOnlyWhileItFalls(t *testing.T) {
	for _, calendar := range []string{`"calendar": "real"`, gameCalendar} {
		rises := 0
		forSeeds(t, 3, func(t *testing.T, r *rand.Rand) {
			s := loadOpen(t, fmt.Sprintf(`"seed": %d, "lapse": 40, %s`, r.Uint32(), calendar), withSnowpack)
			point, start := weather.Vec3{0, between(r, 0, 200), 0}, instantOfMonth(s, 0)
			step := s.World().Calendar().DaySeconds() / 200
			before := s.AtPoint(start, point)
			for i := range 4000 {
				now := s.AtPoint(start+step*float64(i), point)
				if now.Ground.SnowDepth > before.Ground.SnowDepth+1e-12 {
					rises++
					if now.Look.Snow == 0 && before.Look.Snow == 0 {
						t.Fatalf("%s: the snow deepens in %s at %v", calendar, now.State, now.Time)
					}
				}
				before = now
			}
		})
		if rises == 0 {
			t.Errorf("%s: the snow never deepens", calendar)
		}
	}
}

func TestFreezingWinterStaysWhiteAndSummerIsBare(t *testing.T) {
	for _, settings := range []string{`"calendar": "real"`, gameCalendar} {
		forSeeds(t, 4, func(t *testing.T, r *rand.Rand) {
			s := loadOpen(t, fmt.Sprintf(`"seed": %d, %s, %s`, r.Uint32(), coldWinters, settings), withSnowpack)
			c, white := s.World().Calendar(), false
			for at := instantOfMonth(s, 11); int(c.At(at).Month) != 2; at += c.DaySeconds() / 8 {
				sample := s.At(at)
				if sample.Temperature.Value >= 0 || white && sample.Ground.Snow < 1 {
					t.Fatalf("%s: at %v it is %v °C, and the cover is %v", settings, at, sample.Temperature.Value, sample.Ground.Snow)
				}
				white = sample.Ground.Snow == 1
			}
			if !white {
				t.Errorf("%s: the winter ends bare", settings)
			}
			if g := s.Ground(instantOfMonth(s, 6) + c.DaySeconds()); g.SnowDepth != 0 || g.Snow != 0 {
				t.Errorf("%s: July has %+v", settings, g)
			}
		})
	}
}

func TestPolarSnowOutlastsMidsummer(t *testing.T) {
	s := loadOpen(t, gameCalendar, withSnowpack+`, "adjust": {"temperature": -5, "rain": 2}`)
	levels := func(at float64) [10]float64 { return levelsOf(s.At(at)) }
	for at := instantOfMonth(s, 5); at < instantOfMonth(s, 5)+28*1200; at += 100 {
		if s.Ground(at).Snow < 1 || findJump(levels, at, at+100) > 0.002 {
			t.Fatalf("at %v the snow is thin or jumps: %+v", at, s.Ground(at))
		}
	}
}

func TestItSnowsOnThePeakWhileItRainsOnTheCoast(t *testing.T) {
	s := loadOpen(t, `"lapse": 50`, withSnowpack)
	both, coast, peak := 0, weather.Vec3{}, weather.Vec3{0, 300, 0}
	for at := instantOfMonth(s, 3); at < instantOfMonth(s, 3)+20*86400; at += 7200 {
		low, high := s.AtPoint(at, coast), s.AtPoint(at, peak)
		wantNear(t, "the fall in temperature", low.Temperature.Value-high.Temperature.Value, 15, 1e-9)
		if low.Look.Rain > 0 && low.Ground.Snow == 0 && high.Look.Snow > 0 && high.Ground.Snow == 1 {
			both++
		}
	}
	if both == 0 {
		t.Error("April never has rain on a bare coast and snow on a white peak")
	}
}

func TestFrontsBringTheSameSpellLater(t *testing.T) {
	const steady = `"fronts": {"from": 270, "speed": 10}, "monthly": {"wet": [0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3]}, "base": "tropical"`
	here, downwind := loadOpen(t, steady, underClimate), loadOpen(t, steady, underClimate+`, "position": [6000, 0]`)
	differ := 0
	for at := epoch + 0.0; at < epoch+500_000; at += 250 {
		point := here.AtPoint(at+600, weather.Vec3{6000, 0, 900})
		wantNear(t, "the rain downwind", point.Look.Rain, here.At(at).Look.Rain, 0.02)
		wantNear(t, "the rain of a place downwind", downwind.At(at+600).Look.Rain, point.Look.Rain, 1e-6)
		if point.State != here.State(at+600) {
			differ++
		}
	}
	if differ == 0 {
		t.Error("the weather is the same everywhere at once")
	}
}

func TestCuesStartFromTheWeatherAtThePoint(t *testing.T) {
	const fronts = `"fronts": {"speed": 1}, "pace": 10`
	const cues = `, "cues": [{"at": 1800000000, "target": "dust", "duration": 60}, {"at": 1800000030, "duration": 50}]`
	here := loadOpen(t, fronts, underClimate+cues)
	for x := 1000.0; x < 20_000; x += 1000 {
		there := loadOpen(t, fronts, fmt.Sprintf(`%s%s, "position": [%v, 0]`, underClimate, cues, x))
		for at := epoch - 5.0; at < epoch+90; at += 5 {
			wantNear(t, "the sun", here.AtPoint(at, weather.Vec3{x}).Conditions.Sun, there.At(at).Conditions.Sun, 1e-6)
		}
	}
}

func TestMonthlyFiguresHoldUnderFronts(t *testing.T) {
	// The point is 37 days downwind, so figures that were delayed with the spells would be a month out.
	s := loadOpen(t, `"fronts": {"speed": 0.3}, "pace": 20, "monthly": {"wet": [0.1,0.5,0.1,0.5,0.1,0.5,0.1,0.5,0.1,0.5,0.1,0.5]}`, underClimate)
	var wet, all [12]float64
	for at := epoch + 0.0; at < epoch+2*365*86400; at += 1801 {
		month, state := int(s.World().Calendar().At(at).Month), s.StateAt(at, weather.Vec3{960_000})
		all[month]++
		if strings.HasPrefix(state, "rain") || strings.HasPrefix(state, "snow") || state == "sleet" || state == "storm" {
			wet[month]++
		}
	}
	for month, want := range s.World().Climate().Figures().Wet {
		wantNear(t, fmt.Sprint("the wet share of month ", month+1), wet[month]/all[month], want, 0.04)
	}
}

func TestSnowInAFeatherOnlyShrinksInAThaw(t *testing.T) {
	s := loadOpen(t, coldWinters+", "+gameCalendar, `"weather": {"source": "climate", "staged": true}, "ground": {"snowpack": true},
		"zones": [{"outline": [[0, 0], [100, 0], [0, 100]], "feather": 40, "preset": "fog"}]`)
	day, melted := s.World().Calendar().DaySeconds(), 0.0
	start, step := instantOfMonth(s, 2), day/200
	for at := start; at < start+30*day; at += step {
		own := s.Ground(at+step).SnowDepth - s.Ground(at).SnowDepth
		feather := s.AtPoint(at+step, weather.Vec3{-24, 0, 50}).Ground.SnowDepth - s.AtPoint(at, weather.Vec3{-24, 0, 50}).Ground.SnowDepth
		if own <= 0 && feather > 0 {
			t.Fatalf("at %v the place loses %v m, and the feather gains %v m", at, -own, feather)
		}
		melted -= min(0, feather)
	}
	if melted == 0 {
		t.Error("nothing melts")
	}
}

func TestStormsSnowHasADepthInASnowpack(t *testing.T) {
	s := loadOpen(t, `"monthly": {"temperature": [20,20,20,20,20,20,20,20,20,20,20,20]}`,
		withSnowpack+`, "storms": [{"preset": "snow", "path": [[-3000, 0], [3000, 0]], "epochSeconds": 1800000000}]`)
	deepest, before := 0.0, s.AtPoint(epoch, weather.Vec3{})
	for at := epoch + 1.0; at < epoch+1500; at++ {
		now := s.AtPoint(at, weather.Vec3{})
		bare := 1 - now.Ground.SnowDepth/0.02
		wantNear(t, "the cover", now.Ground.Snow, 1-bare*bare, 1e-9)
		if now.Ground.SnowDepth > before.Ground.SnowDepth+1e-9 && now.Look.Snow == 0 && before.Look.Snow == 0 {
			t.Fatalf("the snow deepens in %s at %v", now.State, at)
		}
		deepest, before = max(deepest, now.Ground.SnowDepth), now
	}
	wantNear(t, "the deepest", deepest, 0.0123, 0.0001) // which gives the preset's cover of 0.85
	wantNear(t, "the last depth", before.Ground.SnowDepth, 0, 0)
}

func TestAshStaysGreyInASnowpackUntilSnowBuriesIt(t *testing.T) {
	const day = 86400
	world := must(weather.Load([]byte(`{"format": 2, "climate": {` + coldWinters + `},
		"presets": {"ash": {"snow": 1, "snowCover": 1, "snowTint": [0.2, 0.3, 0.4]}},
		"places": [{"id": "here", ` + withSnowpack + `, "cues": [{"at": 1800000000, "target": "ash"}, {"at": 1800086400, "target": "clear"},
			{"at": 1800864000, "target": "snow"}]}]}`)))
	s := must(world.Sampler(""))
	for days, want := range map[float64]weather.Color{0.9: {0.2, 0.3, 0.4}, 9: {0.2, 0.3, 0.4}, 12: {1, 1, 1}} {
		for i, tint := range s.At(epoch + days*day).Look.SnowCoverTint {
			wantNear(t, fmt.Sprint("the tint after ", days, " days"), tint, want[i], 0.001)
		}
	}
}
