package sound

import "math"

// hailVoice is hailstones that crack on the ground and bounce, over the rattle of countless far ones.
type hailVoice struct {
	random random
	swell  smoothNoise
	stones []drop
}

// add mixes in one block of hail. Hardness, from 0 to 1, sets its character and gain its loudness. Pitch is a multiplier.
func (v *hailVoice) add(out *block, hardness, gain, pitch float64) {
	if gain > 0 {
		swell := 1 + 0.35*v.swell.next(&v.random, 1.1)
		for range v.random.count(mix(250, 1100, hardness) * swell * blockSeconds) {
			v.tick(0, 0.1*gain*v.random.unit(), pitch*v.random.between(2200, 7000), v.random.white())
		}
		for range v.random.count(mix(25, 130, hardness) * swell * blockSeconds) {
			v.land(gain*mix(1.5, 0.85, hardness), pitch*v.random.between(1400, 5200))
		}
	}
	ringing := v.stones[:0]
	for _, stone := range v.stones {
		if stone.wait >= blockFrames {
			stone.wait -= blockFrames
			ringing = append(ringing, stone)
		} else if stone.ring(out) {
			ringing = append(ringing, stone)
		}
	}
	v.stones = ringing
}

// land starts a stone near enough to hear apart. Each of its bounces is fainter than the last, and comes sooner.
func (v *hailVoice) land(gain, hertz float64) {
	const bounces, kept = 2, 0.5
	gain /= math.Sqrt(1 + 40*v.random.unit())
	side := v.random.white()
	delay, flight := 0.0, v.random.between(0.07, 0.22)
	for range 1 + bounces {
		v.tick(delay, gain, hertz, side)
		delay += flight
		flight *= kept
		gain *= kept
	}
}

// tick starts one impact after some seconds. Ice rings for more cycles than a raindrop does.
func (v *hailVoice) tick(delay, gain, hertz, side float64) {
	hertz = min(hertz, highestPitch)
	frames := v.random.between(2.5, 6) * SampleRate / hertz
	sides := pan(side)
	v.stones = append(v.stones, drop{
		wait:   int(delay*SampleRate + v.random.unit()*blockFrames),
		cosine: math.Copysign(1, v.random.white()),
		turn:   2 * math.Sin(math.Pi*hertz/SampleRate),
		rise:   1,
		decay:  math.Exp(-1 / frames),
		gain:   [2]float64{sides[0] * gain, sides[1] * gain},
	})
}

// highestPitch, in hertz, keeps the smallest drops' oscillators stable.
const highestPitch = 10_000

// depthOf returns how many octaves lower drops of some size sound. A size of 0 stands for the usual one.
func depthOf(dropSize float64) float64 {
	if dropSize <= 0 {
		return 0
	}
	return math.Log2(dropSize) / 2
}
