package sound

import "math"

// windVoice is the rush of air, its buffeting, the hiss of leaves in a gust and, in a gale, howling.
// Everything rises in pitch with the speed, as the eddies behind an obstacle do.
type windVoice struct {
	random random
	gust   smoothNoise
	sides  [2]windSide
}

// windSide is what one ear hears. The two flutter apart, so that gusts seem to pass by.
type windSide struct {
	flutter, pitch                             smoothNoise
	rush, soften, buffet, leaves, howl         filter
	rushGain, leavesGain, howlGain, buffetGain ramp
}

// GaleSpeed, in m/s, is where the wind stops growing much louder.
const GaleSpeed = 14

// windLoudness is the wind's share of its full loudness at a speed in m/s.
func windLoudness(speed float64) float64 {
	power := math.Pow(speed/GaleSpeed, 1.5)
	return power / (1 + power)
}

// add mixes in one block of wind that blows at speed, in m/s.
func (v *windVoice) add(out *block, speed, gain float64) {
	gust := v.gust.next(&v.random, 0.45)
	for c := range v.sides {
		s := &v.sides[c]
		local := speed * (1 + 0.3*gust + 0.12*s.flutter.next(&v.random, 1.9+0.7*float64(c)))
		loudness := gain * windLoudness(local)
		s.rushGain.set(1.3 * loudness)
		s.buffetGain.set(1.9 * loudness)
		s.leavesGain.set(0.05 * loudness * smoothstep(local/12))
		s.howlGain.set(4.5 * loudness * smoothstep((local-6)/12))
		if s.rushGain.silent() {
			continue
		}
		tone := min(local, 35)
		s.rush.tune(170+26*tone, 1.1)
		s.soften.tune(700+90*tone, 0.6)
		s.buffet.tune(55+1.5*tone, 0.9)
		s.leaves.tune(3800, 0.7)
		s.howl.tune((230+130*float64(c)+24*tone)*(1+0.06*s.pitch.next(&v.random, 0.8)), 28)
		for i := range out {
			air := v.random.white()
			rush := s.rush.bandPass(air) * s.rushGain.at(i)
			buffet := s.buffet.bandPass(air) * s.buffetGain.at(i)
			howl := s.howl.bandPass(v.random.white()) * s.howlGain.at(i)
			leaves := s.leaves.bandPass(air) * s.leavesGain.at(i)
			out[i][c] += s.soften.lowPass(rush+buffet+howl) + leaves
		}
	}
}
