package weather

import (
	"math"

	"github.com/squall/squall/weather/internal/maths"
)

// A striker is a storm or a zone that has lightning of its own.
type striker interface {
	// aim returns where a bolt at t would land, given two numbers from 0 to 1, and the level of lightning there.
	aim(t, u, v float64) (target Vec2, level float64)
}

// aim lands evenly within the radius.
func (st *stormTrack) aim(t, u, v float64) (Vec2, float64) {
	age, _ := st.age(t)
	centre, offset := st.centre(age), windVelocity(st.Radius*math.Sqrt(u), 360*v)
	level := st.weather.conditions.Lightning * fallWeight(st.fadeAt(age), st.onset)
	return Vec2{centre[0] + offset[0], centre[1] + offset[1]}, level
}

// aim picks a point of the zone's rectangle, which counts only if it is inside the outline.
func (z *placedZone) aim(t, u, v float64) (Vec2, float64) {
	margin := z.Feather + sharpest
	target := Vec2{maths.Lerp(z.area.low[0]+margin, z.area.high[0]-margin, u), maths.Lerp(z.area.low[1]+margin, z.area.high[1]-margin, v)}
	if !encloses(z.Outline, target[0], target[1]) {
		return target, 0
	}
	return target, z.layer().source.level(lightningChannel, t)
}

// findStrikers lists the storms, and then the zones, whose presets have lightning.
func (s *Sampler) findStrikers() []striker {
	var strikers []striker
	for _, st := range s.storms {
		if st.weather.conditions.Lightning > 0 {
			strikers = append(strikers, st)
		}
	}
	for _, zone := range s.zones {
		if zone.Preset != "" && s.world.presets[zone.Preset].Lightning > 0 {
			strikers = append(strikers, zone)
		}
	}
	return strikers
}

const localStrikeSalt = 0x73746f72

// localStrikeIn offers a slot that the place left empty to each striker in turn, from a random one.
// A slot still holds one strike at most, so the limit on flashes holds however many storms there are.
func (s *Sampler) localStrikeIn(slot int64) (Strike, bool) {
	count := uint32(len(s.strikers))
	if count == 0 {
		return Strike{}, false
	}
	slotSeed := maths.HashAt(s.place.Seed^localStrikeSalt, slot)
	for turn := range count {
		index := (slotSeed%count + turn) % count
		seed := maths.Hash(slotSeed, index)
		roll := maths.Unit(seed)
		if roll >= strikeChance {
			continue
		}
		random := func(i uint32) float64 { return maths.Unit(maths.Hash(seed, i)) }
		t := (float64(slot) + float64(0.75*random(0))) * strikeSlot
		if target, level := s.strikers[index].aim(t, random(1), random(2)); roll < strikeChance*level {
			return Strike{Time: t, Position: Vec3{target[0], 0, target[1]}, Strength: maths.Lerp(0.5, 1, random(3)), Seed: maths.Hash(seed, 4)}, true
		}
	}
	return Strike{}, false
}
