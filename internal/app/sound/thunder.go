package sound

import "math"

// thunderVoice is one peal. A bolt is kilometres long, so the sound of each of its bends arrives
// at its own time: the peal is a train of claps, each fainter and duller, over a rumble.
type thunderVoice struct {
	random   random
	age      float64 // seconds
	length   float64
	nearness float64 // 1 overhead, falling towards 0
	sides    [2]float64
	claps    [14]clap
	rough    smoothNoise
	air      [2][2]filter
	depth    [2]filter
	airGain  ramp
	deepGain ramp
}

type clap struct{ start, attack, decay, gain float64 }

// newThunder starts a peal from distance metres away, on the side from -1 (left) to 1 (right).
func newThunder(seed uint32, distance, side float64) thunderVoice {
	v := thunderVoice{random: newRandom(seed, 3), nearness: 1 / (1 + distance/900), sides: pan(0.6 * side)}
	v.length = v.random.between(7, 10)
	for i := range v.claps {
		late := v.random.unit()
		late *= late
		v.claps[i] = clap{
			start:  0.05 + late*v.length*0.6,
			attack: v.random.between(0.02, 0.15) * (1 + 2*late),
			decay:  v.random.between(0.1, 0.5) * (1 + late),
			gain:   v.random.between(0.25, 0.8) * (1 - 0.75*late),
		}
	}
	v.claps[0] = clap{attack: mix(0.07, 0.004, v.nearness), decay: 0.35, gain: mix(0.8, 1.6, v.nearness)}
	return v
}

// add mixes in one block of the peal, and reports whether there is more.
func (v *thunderVoice) add(out *block, gain float64) bool {
	v.age += blockSeconds
	var claps float64
	for _, c := range v.claps {
		if t := v.age - c.start; t > 0 {
			claps += c.gain * smoothstep(t/c.attack) * math.Exp(-t/c.decay)
		}
	}
	claps = math.Tanh(claps)
	rumble := 0.55 * smoothstep(v.age/0.5) * math.Exp(-3*v.age/v.length)
	fadeOut := smoothstep((v.length - v.age) / 2)
	roughness := 1 + 0.45*v.rough.next(&v.random, 17)
	gain *= 0.9 * math.Sqrt(v.nearness) * fadeOut * roughness

	// Air absorbs high frequencies, so only the start of a near peal cracks.
	crack := v.nearness * v.nearness * math.Exp(-v.age/0.45)
	cutoff := 130 + (260+700*v.nearness)*claps*math.Exp(-v.age/3.5) + 6500*crack
	v.airGain.set(gain * (claps + 0.4*rumble) * 95 / math.Sqrt(cutoff))
	v.deepGain.set(gain * (0.6*claps + rumble) * 12)
	for c := range 2 {
		v.air[c][0].tune(cutoff, 0.55)
		v.air[c][1].tune(3*cutoff, 0.55)
		v.depth[c].tune(48+35*claps, 1.1)
	}
	for i := range out {
		shared := v.random.white()
		if crack > 0.02 {
			// Sparse spikes in the noise make it crackle, where plain noise would hiss.
			shared *= 1 - 0.7*crack
			if v.random.unit() < 0.012 {
				shared += 9 * crack * v.random.white()
			}
		}
		for c := range 2 {
			x := 0.8*shared + 0.5*v.random.white()*(1-0.7*crack)
			air := v.air[c][1].lowPass(v.air[c][0].lowPass(x))
			out[i][c] += v.sides[c] * (air*v.airGain.at(i) + v.depth[c].bandPass(air)*v.deepGain.at(i))
		}
	}
	return v.age < v.length
}
