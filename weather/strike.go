package weather

import (
	"iter"
	"math"

	"github.com/squall/squall/weather/internal/maths"
)

// SpeedOfSound is how fast thunder travels, in m/s.
const SpeedOfSound = 343

// A Strike is one bolt of lightning.
type Strike struct {
	Time float64 `json:"time"`
	// Position is where the bolt meets the ground. Unless it is authored, or a storm's or a zone's own,
	// that is from 250 to 3,500 m from the place's origin.
	Position Vec3 `json:"position"`
	// Strength runs from 0.5 to 1.
	Strength float64 `json:"strength"`
	// Seed decides the bolt's shape and the thunder's sound.
	Seed uint32 `json:"seed"`
}

// ThunderAt returns the instant at which the strike's thunder reaches a listener.
func (s Strike) ThunderAt(listener Vec3) float64 {
	x, y, z := s.Position[0]-listener[0], s.Position[1]-listener[1], s.Position[2]-listener[2]
	return s.Time + math.Sqrt(x*x+y*y+z*z)/SpeedOfSound
}

// Time is cut into slots that hold one strike at most, in their first three quarters.
const (
	strikeSlot     = 2    // seconds
	strikeChance   = 0.22 // for each slot, at a level of 1
	nearestStrike  = 250
	farthestStrike = 3500
	strikeSalt     = 0x6c696768
)

// weatherStrikes yields the weather's own strikes from one instant up to another, in order.
func (s *Sampler) weatherStrikes(from, to float64) iter.Seq[Strike] {
	from, to = instant(from), instant(to)
	return func(yield func(Strike) bool) {
		if !s.place.Weather.Drive.Has(DriveLightning) {
			return
		}
		for slot := int64(math.Floor(from / strikeSlot)); float64(slot)*strikeSlot < to; slot++ {
			strike, struck := s.strikeIn(slot)
			if !struck {
				strike, struck = s.localStrikeIn(slot)
			}
			if struck && strike.Time >= from && strike.Time < to && !yield(strike) {
				return
			}
		}
	}
}

func (s *Sampler) strikeIn(slot int64) (Strike, bool) {
	seed := maths.HashAt(s.place.Seed^strikeSalt, slot)
	roll := maths.Unit(seed)
	if roll >= strikeChance {
		return Strike{}, false
	}
	random := func(i uint32) float64 { return maths.Unit(maths.Hash(seed, i)) }
	t := (float64(slot) + float64(0.75*random(0))) * strikeSlot
	if roll >= strikeChance*s.source.level(lightningChannel, t) {
		return Strike{}, false
	}
	far := random(1)
	distance := maths.Lerp(nearestStrike, farthestStrike, far*far)
	sin, cos := math.Sincos(2 * math.Pi * random(2))
	return Strike{
		Time:     t,
		Position: Vec3{distance * sin, 0, -distance * cos},
		Strength: maths.Lerp(0.5, 1, random(3)),
		Seed:     maths.Hash(seed, 4),
	}, true
}
