package weather_test

import (
	"math"
	"slices"
	"testing"

	"github.com/squall/squall/weather"
)

func TestStrikes(t *testing.T) {
	hour := func(members string) []weather.Strike {
		return slices.Collect(loadPlace(t, members).Strikes(epoch, epoch+3600))
	}
	const storm = `"weather": {"preset": "storm"}`
	strikes := hour(storm)
	wantNear(t, "strikes in an hour", float64(len(strikes)), 3600/9, 60)
	for i, s := range strikes {
		if i > 0 && s.Time-strikes[i-1].Time < 0.5 {
			t.Errorf("strikes at %v and %v", strikes[i-1].Time, s.Time)
		}
		wantNear(t, "a strike's distance", math.Hypot(s.Position[0], s.Position[2]), 1875, 1625)
	}

	var pieces []weather.Strike
	sampler := loadPlace(t, storm)
	for at := float64(epoch); at < epoch+3600; at += 0.75 {
		pieces = slices.AppendSeq(pieces, sampler.Strikes(at, at+0.75))
	}
	if !slices.Equal(pieces, strikes) {
		t.Error("asking frame by frame gives other strikes")
	}
	if slices.Equal(hour(storm+`, "seed": 2`), strikes) {
		t.Error("another seed gives the same strikes")
	}
	if n := len(hour(`"weather": {"preset": "rain_heavy"}`)) + len(hour(`"weather": {"preset": "storm", "drive": "rain"}`)); n > 0 {
		t.Errorf("%d strikes with no lightning", n)
	}
}

func TestThunderTravelsAt343MetresASecond(t *testing.T) {
	strike := weather.Strike{Time: 5, Position: weather.Vec3{3430, 0, 7}}
	wantNear(t, "the thunder's arrival", strike.ThunderAt(weather.Vec3{0, 0, 7}), 15, 1e-12)
}
