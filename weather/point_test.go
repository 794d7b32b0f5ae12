package weather_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/calendar"
	"github.com/squall/squall/weather/climate"
)

func anySpot(r *rand.Rand, reach float64) weather.Vec2 {
	return weather.Vec2{between(r, -reach, reach), between(r, -reach, reach)}
}

// randomZone is a star with five corners near the origin, so it is often concave.
func randomZone(r *rand.Rand) weather.Zone {
	zone, centre := weather.NewZone(""), anySpot(r, 100)
	for corner := range 5 {
		sin, cos := math.Sincos(2 * math.Pi * float64(corner) / 5)
		reach := between(r, 10, 120)
		zone.Outline = append(zone.Outline, weather.Vec2{centre[0] + reach*sin, centre[1] + reach*cos})
	}
	zone.Feather, zone.Below = between(r, 20, 60), between(r, 10, 90)
	zone.Adjust = climate.Adjust{Rain: between(r, -3, 3), Temperature: between(r, -1, 1)}
	if r.IntN(2) == 0 {
		zone.Preset = anyPreset(r)
	}
	return zone
}

// randomStorm sets out within a minute of the epoch, and may stand, turn corners and repeat.
func randomStorm(r *rand.Rand) weather.Storm {
	storm := weather.NewStorm("")
	for range 1 + r.IntN(4) {
		storm.Path = append(storm.Path, anySpot(r, 150))
	}
	storm.Preset, storm.Radius, storm.Feather = anyPreset(r), between(r, 0, 80), between(r, 40, 120)
	storm.EpochSeconds, storm.Duration, storm.FadeSeconds = epoch+between(r, 0, 60), between(r, 60, 150), between(r, 5, 40)
	storm.RepeatSeconds = storm.Duration * []float64{0, 1, 1.4}[r.IntN(3)]
	return storm
}

// randomOpenWorld has zones, storms and cues. Half have fronts, height and a snowpack, in a game's midwinter.
func randomOpenWorld(r *rand.Rand) weather.Document {
	place := randomPlace(r, epoch)
	place.Weather.Staged, place.Weather.Duration = r.IntN(2) == 0, between(r, 8, 20)
	for i := range place.Cues {
		place.Cues[i].Duration += 8
	}
	for range 3 {
		place.Zones, place.Storms = append(place.Zones, randomZone(r)), append(place.Storms, randomStorm(r))
	}
	settings := climate.Defaults()
	settings.Seed, settings.Lapse, settings.Fronts = r.Uint32(), 30, &climate.Fronts{From: between(r, 0, 360), Speed: 5}
	settings.Calendar.Mode, settings.Calendar.EpochSeconds = calendar.Game, epoch-98*settings.Calendar.DaySeconds
	if r.IntN(2) == 0 {
		place.Weather.Source, place.Ground.Snowpack = weather.SourceClimate, r.IntN(2) == 0
	}
	return weather.Document{Format: weather.Format, Climate: &settings, Places: []weather.Place{place}}
}

func firstSampler(doc weather.Document) *weather.Sampler {
	return must(must(weather.New(doc)).Sampler(""))
}

func levelsOf(s weather.Sample) [10]float64 {
	return [...]float64{
		s.Look.Rain, s.Look.Snow, s.Look.CloudCover, s.Conditions.FogDensity / 34, s.Conditions.Sun,
		s.Ground.Wetness, s.Ground.Puddles, s.Ground.Snow, s.Ground.SnowDepth, s.Temperature.Value / 10,
	}
}

// findJump halves the steepest part of a curve until what is left can only be a jump, and returns its size.
func findJump(levels func(x float64) [10]float64, from, to float64) float64 {
	gap := func(a, b [10]float64) (widest float64) {
		for i := range a {
			widest = max(widest, math.Abs(a[i]-b[i]))
		}
		return widest
	}
	first, last := levels(from), levels(to)
	for to-from > 1e-5 && gap(first, last) > 0.002 {
		middle := (from + to) / 2
		if here := levels(middle); gap(first, here) > gap(here, last) {
			to, last = middle, here
		} else {
			from, first = middle, here
		}
	}
	return gap(first, last)
}

func TestWeatherIsContinuousInSpaceAndTime(t *testing.T) {
	forSeeds(t, 16, func(t *testing.T, r *rand.Rand) {
		s := firstSampler(randomOpenWorld(r))
		spot, goal, at := anySpot(r, 100), anySpot(r, 200), epoch+between(r, 60, 250)
		for name, levels := range map[string]func(x float64) [10]float64{
			"time": func(x float64) [10]float64 { return levelsOf(s.AtPoint(epoch+x, weather.Vec3{spot[0], 20, spot[1]})) },
			"space": func(x float64) [10]float64 {
				along := x/200 - 1
				return levelsOf(s.AtPoint(at, weather.Vec3{goal[0] * along, x / 4, spot[1] + goal[1]*along}))
			},
		} {
			for x := -2.0; x < 400; x++ {
				if jump := findJump(levels, x, x+1); jump > 0.002 {
					t.Fatalf("the weather jumps by %v in %s, after %v", jump, name, x)
				}
			}
		}
	})
}

func TestShuffledPointsEqualOrderedOnes(t *testing.T) {
	forSeeds(t, 12, func(t *testing.T, r *rand.Rand) {
		doc := randomOpenWorld(r)
		doc.Places[0].Ground.DrySeconds = 3000 // long enough to be kept in blocks
		ordered, shuffled := firstSampler(doc), firstSampler(doc)
		ask := func(s *weather.Sampler, i int) weather.Sample {
			n := float64(i)
			return s.Query(epoch+n*n*n, weather.Query{Point: &weather.Vec3{5*n - 150, n, 100 - 3*n}})
		}
		var want []weather.Sample
		for i := range 60 {
			want = append(want, ask(ordered, i))
		}
		var askers sync.WaitGroup
		for order := range slices.Chunk(r.Perm(len(want)), 20) {
			askers.Go(func() {
				for _, i := range order {
					if got := ask(shuffled, i); !reflect.DeepEqual(got, want[i]) {
						t.Errorf("question %d: got %+v, want %+v", i, got, want[i])
					}
				}
			})
		}
		askers.Wait()
	})
}

func TestZoneIsThePlaceWithItsPresetOrAdjustment(t *testing.T) {
	const square = `"outline": [[0,0], [200,0], [200,150], [0,150]]`
	const cues = `"cues": [{"at": 1800003000, "target": "dust", "duration": 600}, {"at": 1800009000, "duration": 900}],
		"occasions": [{"preset": "snow", "from": "01-16", "to": "01-16"}]`
	for zoned, plain := range map[string]string{
		`"weather": {"source": "climate"}, "adjust": {"rain": 1}, "zones": [{` + square + `, "adjust": {"rain": 2, "temperature": -1}}]`: `"weather": {"source": "climate"}, "adjust": {"rain": 3, "temperature": -1}`,
		`"weather": {"sequence": ["rain", "clear"]}, "zones": [{` + square + `, "preset": "storm"}, {` + square + `, "preset": "fog"}]`:  `"weather": {"preset": "fog"}`,
	} {
		zone, place := loadOpen(t, "", zoned+", "+cues), loadOpen(t, "", plain+", "+cues)
		for at := epoch + 0.0; at < epoch+200_000; at += 317 {
			if got, want := zone.AtPoint(at, weather.Vec3{20, 1, 20}), place.At(at); !reflect.DeepEqual(got, want) {
				t.Fatalf("inside: got %+v, want %+v", got, want)
			}
			if got, want := zone.AtPoint(at, weather.Vec3{-41, 1, 20}), zone.At(at); !reflect.DeepEqual(got, want) {
				t.Fatalf("outside: got %+v, want %+v", got, want)
			}
		}
	}
}

func TestZoneWeights(t *testing.T) {
	zone := weather.NewZone("bay", []weather.Vec2{{0, 0}, {300, 0}, {300, 300}, {200, 300}, {200, 100}, {100, 100}, {100, 300}, {0, 300}}...)
	zone.Above, zone.Below = 10, 30
	for point, want := range map[weather.Vec3]float64{
		{50, 20, 100}: 1, {150, 20, 250}: 0, {120, 20, 250}: 0.5, {-12, 20, -16}: 0.5,
		{50, 50, 50}: 0.5, {50, -10, 50}: 0.5, {50, 70, 50}: 0, {math.NaN(), 20, math.Inf(1)}: 0,
	} {
		wantNear(t, fmt.Sprint("the weight at ", point), zone.WeightAt(point), want, 1e-12)
	}
}

const crossing = `"storms": [{"id": "squall", "path": [[-3000, 0], [3000, 0]], "epochSeconds": 1800000000, "repeatSeconds": 1000}],
	"zones": [{"id": "marsh", "outline": [[0,900], [200,900], [0,1200]], "preset": "fog"}]`

func TestStormArrivesAsForecast(t *testing.T) {
	s := loadOpen(t, "", crossing)
	got := slices.Collect(s.ForecastAt(epoch-5000, epoch+1300, weather.Vec3{}))
	want := []weather.Change{{Time: 250, From: "clear", To: "storm"}, {Time: 350, From: "storm", To: "clear"}, {Time: 1250, From: "clear", To: "storm"}}
	if len(got) != len(want) {
		t.Fatalf("got %v, want %v", got, want)
	}
	for i := range want {
		wantNear(t, "a change to "+want[i].To, got[i].Time-epoch, want[i].Time, 0.0011)
	}
	sample := s.Query(epoch+250, weather.Query{Point: &weather.Vec3{}})
	if want := (weather.StormSample{ID: "squall", Position: weather.Vec2{-500, 0}, Weight: 0.5}); sample.Storms[0] != want {
		t.Errorf("got %+v, want %+v", sample.Storms[0], want)
	}
	active := s.ActiveStorms(epoch+15, nil)
	if len(active) != 1 || active[0].Fade != 0.5 || active[0].Velocity != (weather.Vec2{10, 0}) || len(s.ActiveStorms(epoch+700, nil)) != 0 {
		t.Errorf("the active storms are %+v", active)
	}
	if s.At(epoch+300).State != "clear" || s.WithoutStorms().StateAt(epoch+300, weather.Vec3{}) != "clear" {
		t.Error("the place's own weather has the storm")
	}
	for point, cause := range map[weather.Vec3]string{{}: `storm: the storm "squall"`, {10, 0, 950}: `fog: the zone "marsh"`, {0, 0, 550}: `edge of the storm "squall"`} {
		if got := s.ExplainAt(epoch+300, point); !strings.Contains(got, cause) {
			t.Errorf("%q lacks %q", got, cause)
		}
	}
}

func TestForecastAtAPointFindsEveryLastingChange(t *testing.T) {
	forSeeds(t, 30, func(t *testing.T, r *rand.Rand) {
		s, point := firstSampler(randomOpenWorld(r)), weather.Vec3{between(r, -100, 100), 5, between(r, -100, 100)}
		changes := slices.Collect(s.ForecastAt(epoch, epoch+400, point))
		state, wrong := s.StateAt(epoch, point), 0
		for at := epoch + 0.0; at < epoch+400; at += 0.25 {
			for len(changes) > 0 && changes[0].Time <= at {
				state, changes = changes[0].To, changes[1:]
			}
			wrong++
			if s.StateAt(at, point) == state {
				wrong = 0
			}
			if wrong > 8 {
				t.Fatalf("the forecast misses %s for two seconds, %v s after the epoch", s.StateAt(at, point), at-epoch)
			}
		}
	})
}

func TestTrailEqualsASimulation(t *testing.T) {
	const step, tolerance = 0.05, 0.05
	worst := 0.0
	forSeeds(t, 30, func(t *testing.T, r *rand.Rand) {
		place, storm := weather.NewPlace("here"), randomStorm(r)
		storm.Preset = "storm"
		place.Storms, place.Weather.Staged = []weather.Storm{storm}, r.IntN(2) == 0
		g := &place.Ground
		g.SoakSeconds, g.DrySeconds, g.FillSeconds = float64(1+r.IntN(10)), between(r, 10, 200), float64(10+r.IntN(200))
		s, point := samplerOf(t, place), weather.Vec3{between(r, -150, 150), 0, between(r, -150, 150)}
		wetness, puddles := newGroundSimulation(g.SoakSeconds, g.DrySeconds, step), newGroundSimulation(g.FillSeconds, g.DrainSeconds, step)
		for at := epoch + 0.0; at < epoch+500; at += step {
			sample := s.AtPoint(at, point)
			worst = max(worst, math.Abs(sample.Ground.Wetness-wetness.next(sample.Conditions.Wetness)))
			worst = max(worst, math.Abs(sample.Ground.Puddles-puddles.next(sample.Conditions.Puddles)))
		}
		wantNear(t, "the largest difference", worst, 0, tolerance)
	})
	t.Logf("the largest difference is %.4f", worst)
}

func TestFairStormDriesTheGround(t *testing.T) {
	s := loadOpen(t, "", `"weather": {"preset": "rain"}, "storms": [{"preset": "clear", "path": [[0, 0]], "epochSeconds": 1800000000, "fadeSeconds": 0}]`)
	for after, want := range map[float64]float64{-1: 1, 60: 0.5, 300: 0, 610: 1} {
		wantNear(t, fmt.Sprint("wetness after ", after), s.AtPoint(epoch+after, weather.Vec3{}).Ground.Wetness, want, 0.01)
	}
}

func TestStormsStrikeWithinThemselvesAndTheFlashLimit(t *testing.T) {
	for _, count := range []int{1, 64} {
		place := weather.NewPlace("here")
		for range count {
			storm := weather.NewStorm("", weather.Vec2{5000, 0}, weather.Vec2{11000, 0})
			storm.EpochSeconds = epoch
			place.Storms = append(place.Storms, storm)
		}
		s := samplerOf(t, place)
		strikes := slices.Collect(s.Strikes(epoch-600, epoch+1200))
		for i, strike := range strikes {
			if s.AtPoint(strike.Time, strike.Position).Look.Lightning == 0 || i > 0 && strike.Time-strikes[i-1].Time < 0.5 {
				t.Fatalf("%+v is outside the storm, or too soon after the last", strike)
			}
		}
		if len(strikes) < 40 {
			t.Errorf("%d storms have %d strikes", count, len(strikes))
		}
	}
	zone := loadOpen(t, "", `"zones": [{"outline": [[9000,0], [9100,0], [9000,100]], "preset": "storm"}]`)
	strikes := slices.Collect(zone.Strikes(epoch, epoch+600))
	if len(strikes) == 0 || slices.ContainsFunc(strikes, func(s weather.Strike) bool { return zone.StateAt(s.Time, s.Position) != "storm" }) {
		t.Errorf("a stormy zone has the strikes %v", strikes)
	}
}

func TestMapHasTheWeatherOfItsNodes(t *testing.T) {
	forSeeds(t, 12, func(t *testing.T, r *rand.Rand) {
		s, at := firstSampler(randomOpenWorld(r)), epoch+between(r, 0, 200)
		m := weather.Map{Corner: weather.Vec2{-200, -150}, Cell: 20, Columns: 20, Rows: 15}
		for range m.Columns * m.Rows {
			m.Heights = append(m.Heights, float32(r.IntN(4))*50) // whole steps of warming
		}
		s.FillMap(at, &m)
		for i, cell := range m.Cells {
			want := s.AtPoint(at, weather.Vec3{-200 + 20*float64(i%20), float64(m.Heights[i]), -150 + 20*float64(i/20)})
			wantNear(t, "rain", float64(cell.Rain), want.Look.Rain, 0.05)
			wantNear(t, "cloud", float64(cell.Cloud), want.Look.CloudCover, 0.05)
			wantNear(t, "wetness", float64(cell.Wetness), want.Ground.Wetness, 0.05)
			wantNear(t, "snow cover", float64(cell.SnowCover), want.Ground.Snow, 0.05)
			wantNear(t, "temperature", float64(cell.Temperature), want.Temperature.Value, 0.05)
		}
	})
}

func TestPointsDoNotAllocate(t *testing.T) {
	forSeeds(t, 6, func(t *testing.T, r *rand.Rand) {
		s := firstSampler(randomOpenWorld(r))
		m := weather.Map{Corner: weather.Vec2{-100, -100}, Cell: 50, Columns: 4, Rows: 4}
		var storms []weather.ActiveStorm
		frame := func() {
			s.AtPoint(epoch+70, weather.Vec3{10, 20, 30})
			s.FillMap(epoch+70, &m)
			storms = s.ActiveStorms(epoch+70, storms[:0])
		}
		if n := testing.AllocsPerRun(5, frame); n != 0 {
			t.Errorf("a frame allocates %v times", n)
		}
	})
}

func TestRegionsAreRefusedByName(t *testing.T) {
	for members, want := range map[string]string{
		`"zones": [{"id": "bow", "outline": [[0,0], [9,9], [9,0], [0,9]]}]`:                  `places[0].zones[0].outline: the zone "bow" crosses itself`,
		`"zones": [{"id": "line", "outline": [[0,0], [9,9]]}]`:                               `the zone "line" needs at least 3 corners`,
		`"zones": [{"outline": [[0,0], [1,1], [2,2]]}]`:                                      `zone 1 encloses no ground`,
		`"zones": [{"id": "sky", "outline": [[0,0], [1,0], [0,1]], "above": 9, "below": 2}]`: `the zone "sky" begins above 9 m`,
		`"storms": [{"id": "lost", "path": []}]`:                                             `places[0].storms[0].path: the storm "lost" has an empty path`,
		`"storms": [{"id": "twice", "path": [[0,0]], "repeatSeconds": 10}]`:                  `the storm "twice" would come again after 10 s`,
		`"storms": [{"id": "a", "path": [[0,0]]}, {"id": "A", "path": [[0,0]]}]`:             `"A" is already the id`,
		`"ground": {"snowpack": true}`:                                                       `the snowpack of "here" needs a temperature`,
	} {
		if _, err := weather.Load(openWorld("", members)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", members, err, want)
		}
	}
	diary := weather.WithAssets(func(string) ([]byte, error) {
		return []byte(`{"recording": 1, "observations": [{"time": 0, "state": "snow"}]}`), nil
	})
	_, err := weather.Load(openWorld("", `"weather": {"source": "recording", "recording": "diary.json"}, "ground": {"snowpack": true}`), diary)
	if err == nil || !strings.Contains(err.Error(), "diary.json has none") {
		t.Errorf("a snowpack under a recording with no temperature: got %v", err)
	}
}

func TestAMistypedNumberIsTheOnlyProblem(t *testing.T) {
	const world = `{"format": %s, "places": [{"id": "a", "zones": [{"outline": [[0, 0], [%s, 0], [0, 9]]}]}]}`
	for path, text := range map[string]string{
		"format":                           fmt.Sprintf(world, `"2"`, "9"),
		"places[0].zones[0].outline[1][0]": fmt.Sprintf(world, "2", `"9"`),
	} {
		_, err := weather.Load([]byte(text))
		if err == nil || !strings.HasPrefix(err.Error(), path+": ") || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
