package weather

import (
	"math"

	"github.com/squall/squall/weather/internal/maths"
)

// windVelocity returns the velocity of a wind that comes from a bearing in degrees.
func windVelocity(speed, from float64) Vec2 {
	sin, cos := math.Sincos(from * (math.Pi / 180))
	return Vec2{-speed * sin, speed * cos}
}

// steer gives the look the speed and the bearing of a wind that the source chose.
func (l *Look) steer(wind Vec2) {
	l.WindSpeed = math.Hypot(wind[0], wind[1])
	if l.WindSpeed > 0 {
		l.WindFrom = math.Mod(math.Atan2(-wind[0], wind[1])*(180/math.Pi)+360, 360)
	}
}

// Wind returns the wind's velocity at t in m/s, gusts included.
func (s *Sampler) Wind(t float64) Vec2 {
	t = instant(t)
	wind := s.meanWind(t)
	_, surge := s.gust(t)
	return Vec2{wind[0] * (1 + surge), wind[1] * (1 + surge)}
}

// WindTravel returns how many metres the wind, gusts included, carries something from one instant
// to another. Move clouds and particles by it, and a change of wind never makes them jump.
//
// A manual place answers for any span at once. A climate or a recording is summed in steps of
// 15 seconds, so keep its spans to minutes: cross-fade whatever lives longer.
func (s *Sampler) WindTravel(from, to float64) Vec2 {
	from, to = instant(from), instant(to)
	if to < from {
		back := s.WindTravel(to, from)
		return Vec2{-back[0], -back[1]}
	}
	travel := Vec2{s.lookWind[0] * (to - from), s.lookWind[1] * (to - from)}
	if s.place.Weather.Drive.Has(DriveWind) {
		travel = Vec2{s.source.integral(windXChannel, from, to), s.source.integral(windZChannel, from, to)}
		keyed := s.keys().travel(from, to)
		travel = Vec2{travel[0] + keyed[0], travel[1] + keyed[1]}
	}
	if s.place.Look.Gusts == 0 {
		return travel
	}
	before, _ := s.gust(from)
	after, _ := s.gust(to)
	windBefore, windAfter := s.meanWind(from), s.meanWind(to)
	for i := range travel {
		travel[i] += float64(windAfter[i]*after) - float64(windBefore[i]*before)
	}
	return travel
}

func (s *Sampler) meanWind(t float64) Vec2 { return s.keys().wind(s.unkeyedWind(t), t) }

// unkeyedWind is the mean wind without the keyframes of clips.
func (s *Sampler) unkeyedWind(t float64) Vec2 {
	if !s.place.Weather.Drive.Has(DriveWind) {
		return s.lookWind
	}
	return Vec2{s.source.level(windXChannel, t), s.source.level(windZChannel, t)}
}

// gustWaves each fit a whole number of times into the repeat.
var gustWaves = [...]struct{ count, strength float64 }{{7, 0.4}, {17, 0.3}, {41, 0.2}}

// gust returns by how many seconds of mean wind the gusts have run ahead at t, and the rate at
// which that lead grows, which is the share by which the wind exceeds its mean.
func (s *Sampler) gust(t float64) (lead, surge float64) {
	_, phase := split(t, RepeatSeconds)
	for i, wave := range gustWaves {
		rate := 2 * math.Pi * wave.count / RepeatSeconds
		sin, cos := math.Sincos(rate*phase + 2*math.Pi*maths.Unit(maths.Hash(s.place.Seed, uint32(i))))
		lead += wave.strength * sin / rate
		surge += wave.strength * cos
	}
	return lead * s.place.Look.Gusts, surge * s.place.Look.Gusts
}
