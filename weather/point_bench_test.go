package weather_test

import (
	"math/rand/v2"
	"testing"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/climate"
)

// crowded returns a place 8 km across with 256 zones, whose feathers overlap, and 64 storms that keep coming.
// The first storm passes over the origin, which lies in the first zone.
func crowded(source string) weather.Document {
	r, place := rand.New(rand.NewPCG(1, 0)), weather.NewPlace("here")
	place.Weather.Source, place.Weather.Staged, place.Weather.Sequence = source, true, []string{"clear", "mist", "rain"}
	for i := range 256 {
		x, z := float64(i%16)*500-200, float64(i/16)*500-200
		width := 450.0
		if i == 64 {
			width = 550 // it reaches under the next
		}
		zone := weather.NewZone("", weather.Vec2{x, z}, weather.Vec2{x + width, z}, weather.Vec2{x + width, z + 450}, weather.Vec2{x, z + 450})
		zone.Adjust.Rain = float64(i%3 + 1)
		if i%2 == 1 {
			zone.Preset = anyPreset(r)
		}
		place.Zones = append(place.Zones, zone)
	}
	for i := range 64 {
		x, z := between(r, 2500, 7000), between(r, 1500, 7000)
		if i == 0 {
			x, z = 0, 0
		}
		storm := weather.NewStorm("", weather.Vec2{x - 900, z}, weather.Vec2{x + 900, z + 100})
		storm.Duration, storm.RepeatSeconds = 180, 180
		place.Storms = append(place.Storms, storm)
	}
	return weather.Document{Format: weather.Format, Places: []weather.Place{place}}
}

func BenchmarkPoint(b *testing.B) {
	for _, source := range []string{weather.SourceManual, weather.SourceClimate} {
		s := firstSampler(crowded(source))
		b.Run(source+"/plain", func(b *testing.B) {
			for at := float64(epoch); b.Loop(); at += 0.37 {
				s.At(at)
			}
		})
		for name, point := range map[string]weather.Vec3{"a feather over a zone": {280, 0, 2000}, "two feathers": {275, 0, 1000}, "a zone and a storm": {}} {
			b.Run(source+"/"+name, func(b *testing.B) {
				b.ReportAllocs()
				for at := float64(epoch); b.Loop(); at += 0.37 {
					s.AtPoint(at, point)
				}
			})
		}
	}
}

func BenchmarkSnowpack(b *testing.B) {
	halfWay := weather.Vec3{0, 75, 0} // between two bands of height
	b.Run("first answer", func(b *testing.B) {
		for b.Loop() {
			loadOpen(b, `"lapse": 30, `+coldWinters, withSnowpack).AtPoint(epoch, halfWay)
		}
	})
	for name, members := range map[string]string{"later answers": withSnowpack, "without": underClimate} {
		b.Run(name, func(b *testing.B) {
			s := loadOpen(b, `"lapse": 30, `+coldWinters, members)
			s.AtPoint(epoch, halfWay)
			for at := float64(epoch); b.Loop(); at += 0.37 {
				s.AtPoint(at, halfWay)
			}
		})
	}
}

func BenchmarkMap(b *testing.B) {
	doc := crowded(weather.SourceClimate)
	doc.Climate = new(climate.Defaults())
	doc.Climate.Lapse, doc.Climate.Fronts = 30, &climate.Fronts{From: 270, Speed: 10}
	doc.Places[0].Zones, doc.Places[0].Ground.Snowpack = doc.Places[0].Zones[:3], true
	s, m := firstSampler(doc), weather.Map{Corner: weather.Vec2{-1000, -1000}, Cell: 32, Columns: 64, Rows: 64}
	for i := range 64 * 64 {
		x, z := float32(i%64-32), float32(i/64-32)
		m.Heights = append(m.Heights, max(0, 300-(x*x+z*z)/2))
	}
	s.FillMap(epoch, &m)
	for at := float64(epoch); b.Loop(); at += 0.37 {
		s.FillMap(at, &m)
	}
}
