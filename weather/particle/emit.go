package particle

import (
	"math"

	"github.com/squall/squall/weather/internal/maths"
)

// Time is cut into rounds as long as an emitter's longest lifetime. The emitter has a fixed row
// of slots, and each slot has one chance of a birth in each round, at its own phase. It takes the
// chance if the rate at that instant reaches as far along the row as the slot. So a change of
// rate only adds or withholds births at the end of the row, and the living never notice.

// goldenStep spreads the phases of any first n slots evenly.
const goldenStep = 0x9e3779b9

// A round is cut into 2⁵ steps for the wind and 2³ for a condition. The steps are fixed in time,
// so that what a particle reads from them about its birth is the same in every frame.
const windBits, shareBits = 5, 3

// recentWeather is the weather at the steps of this round and the one before, where it is needed.
type recentWeather struct {
	carried [2<<windBits + 1][2]float64 // by the wind, from each step until now
	share   [2<<shareBits + 1]float64
}

// fill works out the steps that the births of the last round's length lie between.
func (p *recentWeather) fill(s *preparedEmitter, w Weather, t, round float64, clock uint32) {
	timeOf := func(step, bits int) float64 {
		return float64((round - 1 + float64(step)/float64(int(1)<<bits)) * s.Lifetime[1])
	}
	if s.Wind != 0 {
		first := int(clock >> (32 - windBits))
		from := t
		var carried [2]float64
		for step := first + 1<<windBits + 1; step >= first; step-- {
			to := from
			from = timeOf(step, windBits)
			leg := w.WindTravel(from, to)
			carried = [2]float64{carried[0] + leg[0], carried[1] + leg[1]}
			p.carried[step] = carried
		}
	}
	if s.Follow != nil {
		first := int(clock >> (32 - shareBits))
		for step := first; step <= first+1<<shareBits+1; step++ {
			p.share[step] = s.Follow.ShareAt(w.Condition(s.Follow.Condition, timeOf(step, shareBits)))
		}
	}
}

// birthStep returns the step before a birth, counted from the start of the last round, and how far on the birth is.
func birthStep(birth uint64, bits int) (step uint64, weight float64) {
	return birth >> (32 - bits), float64(uint32(birth)<<bits) * (1.0 / fixedOne)
}

// A flight is a living particle while it is being worked out.
type flight struct {
	id           uint32
	birth        uint64  // as a fraction of 2³² of a round, from the start of the last
	age, lived   float64 // in seconds, and as a share of its life
	at, velocity vector
}

// batchSize is how many particles go through each step together. Short loops let a processor
// work on several particles at once, which one long one does not.
const batchSize = 128

// emit appends the emitter's living particles to out, which has room for them.
func (s *preparedEmitter) emit(out []Particle, p *recentWeather, w Weather, t, thinning float64, wind [2]float64) []Particle {
	rounds := t / s.Lifetime[1]
	round := math.Floor(rounds)
	clock := uint32(min((rounds-round)*fixedOne, fixedOne-1))
	p.fill(s, w, t, round, clock)
	seeds := [2]uint32{maths.HashAt(s.Seed, int64(round)-1), maths.HashAt(s.Seed, int64(round))}
	slots := float64(s.slots() * thinning)
	phase := maths.Hash(s.Seed, 0)

	var batch [batchSize]flight
	for slot, end := uint32(0), uint32(ceil(slots)); slot < end; {
		n := 0
		for ; slot < end && n < batchSize; slot++ {
			age := clock - (phase + slot*goldenStep)
			birth := fixedOne + uint64(clock) - uint64(age)
			id := maths.Hash(seeds[birth>>32&1], slot)
			life := s.shortest + (fixedOne-s.shortest)*uint64(id>>16)>>16
			reach := slots
			if s.Follow != nil {
				step, weight := birthStep(birth, shareBits)
				reach *= maths.Lerp(p.share[step], p.share[step+1], weight)
			}
			f := &batch[n]
			f.id, f.birth = id, birth
			f.age = float64(age) * s.Lifetime[1] * (1.0 / fixedOne)
			f.lived = float64(age) / float64(int64(life))
			born := float64(slot)+low(id) < reach
			alive := uint64(age) < life
			// The next one writes over it unless it is both born and still alive.
			n += oneIf(born) & oneIf(alive)
		}
		flights := batch[:n]
		s.launch(flights)
		s.fly(flights)
		s.blow(flights, p, wind)
		s.sway(flights)
		s.write(flights, out[len(out):len(out)+n])
		out = out[:len(out)+n]
	}
	return out
}

// oneIf lets a loop count without a branch, which the processor would often guess wrong.
func oneIf(is bool) int {
	if is {
		return 1
	}
	return 0
}
