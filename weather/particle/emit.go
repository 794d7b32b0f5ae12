package particle

import (
	"math"

	"github.com/squall/squall/weather/internal/noise"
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

// A past is the weather at the steps of this round and the one before, where it is needed.
type past struct {
	carried [2<<windBits + 1][2]float64 // by the wind, from each step until now
	share   [2<<shareBits + 1]float64
}

// recall fills in the steps that the births of the last round's length lie between.
func (p *past) recall(s *source, w Weather, t, round float64, clock uint32) {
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

// between returns the step before a birth, counted from the start of the last round, and how far on the birth is.
func between(birth uint64, bits int) (step uint64, weight float64) {
	return birth >> (32 - bits), float64(uint32(birth)<<bits) * (1.0 / fixedOne)
}

// emit appends the source's living particles to out, which has room for them.
func (s *source) emit(out []Particle, p *past, w Weather, t, thinning float64, wind [2]float64) []Particle {
	rounds := t / s.Lifetime[1]
	round := math.Floor(rounds)
	clock := uint32(min((rounds-round)*fixedOne, fixedOne-1))
	p.recall(s, w, t, round, clock)
	seeds := [2]uint32{noise.At(s.Seed, int64(round)-1), noise.At(s.Seed, int64(round))}
	slots, phase := float64(s.slots()*thinning), noise.Hash(s.Seed, 0)

	for slot := range uint32(ceil(slots)) {
		age := clock - (phase + slot*goldenStep)
		birth := fixedOne + uint64(clock) - uint64(age)
		id := noise.Hash(seeds[birth>>32&1], slot)
		life := s.shortest + (fixedOne-s.shortest)*uint64(id>>16)>>16
		if uint64(age) >= life {
			continue
		}
		reach := slots
		if s.Follow != nil {
			step, weight := between(birth, shareBits)
			reach *= lerp(p.share[step], p.share[step+1], weight)
		}
		if float64(slot)+low(id) >= reach {
			continue
		}
		out = out[:len(out)+1]
		particle, lived := &out[len(out)-1], float64(age)/float64(int64(life))
		seconds := float64(age) * s.Lifetime[1] * (1.0 / fixedOne)
		step, weight := between(birth, windBits)
		before, after := &p.carried[step], &p.carried[step+1]
		s.place(particle, id, seconds, lived, lerp(before[0], after[0], weight), lerp(before[1], after[1], weight), wind)
	}
	return out
}

// place works out a particle from its id, its age, the share of its life that it has lived, and
// how far the wind has blown since its birth.
func (s *source) place(p *Particle, id uint32, age, lived, carriedX, carriedZ float64, wind [2]float64) {
	body, turn, tint := noise.Hash(id, 4), noise.Hash(id, 5), noise.Hash(id, 6)
	offset, heading := s.launch(id)
	speed := lerp(s.Speed[0], s.Speed[1], high(body))
	coast, fall := slowing(s.Drag * age)
	at := vectorOf(s.Position).plus(offset).plus(heading.times(speed * age * coast))
	at.y -= s.Gravity * age * age * fall
	velocity := heading.times(speed * (1 - s.Drag*age*coast))
	velocity.y -= s.Gravity * age * coast

	if s.Wind != 0 {
		// The particle's speed closes on the wind's over WindLag, so it has lost a share of the way.
		moved, moving := s.Wind, s.Wind
		if s.WindLag > 0 {
			lags := age / s.WindLag
			lost, _ := slowing(lags)
			moved, moving = s.Wind*(1-lost), s.Wind*lags*lost
		}
		at.x, at.z = at.x+carriedX*moved, at.z+carriedZ*moved
		velocity.x, velocity.z = velocity.x+wind[0]*moving, velocity.z+wind[1]*moving
	}
	if s.Sway != 0 {
		start, turns := noise.Hash(id, 7), age*s.SwayRate
		at.x += s.Sway * lived * wave(turns+high(start))
		at.z += s.Sway * lived * wave(0.77*turns+low(start))
	}

	steps := lived * lifeSteps
	step := int(steps)
	a, b, weight, vary := &s.stages[step], &s.stages[step+1], float32(steps-float64(step)), float32(high(tint))
	p.Position = [3]float32{float32(at.x), float32(at.y), float32(at.z)}
	p.Size = float32(lerp(s.Size[0], s.Size[1], low(body))) * lerp32(a.size, b.size, weight)
	p.Velocity = [3]float32{float32(velocity.x), float32(velocity.y), float32(velocity.z)}
	p.Angle = float32((lerp(s.Angle[0], s.Angle[1], high(turn)) + lerp(s.Spin[0], s.Spin[1], low(turn))*age) * degree)
	p.Color[0] = lerp32(a.red, b.red, weight) * lerp32(1, float32(s.ColorVariation[0]), vary)
	p.Color[1] = lerp32(a.green, b.green, weight) * lerp32(1, float32(s.ColorVariation[1]), vary)
	p.Color[2] = lerp32(a.blue, b.blue, weight) * lerp32(1, float32(s.ColorVariation[2]), vary)
	p.Alpha, p.Blend = lerp32(a.alpha, b.alpha, weight), lerp32(a.blend, b.blend, weight)
	p.Emitter, p.Variant = s.index, uint16(tint)
}

// wave is a sine made of two parabolas, with a period of 1. It takes no negative number.
func wave(turns float64) float64 {
	x := 2*(turns-float64(int(turns))) - 1
	return 4 * x * (1 - math.Abs(x))
}
