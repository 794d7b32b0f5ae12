package sound

import "math"

// rainVoice is rain at three distances: the hiss of countless far drops, the patter of those
// near enough to hear apart, and the odd bubble ringing in a puddle.
type rainVoice struct {
	random     random
	swell      smoothNoise
	hiss, roar [2]filter
	air        [2]filter
	hissGain   ramp
	roarGain   ramp
	drops      []drop
}

// drop is a damped oscillation. A few cycles make a tap; many, rising in pitch, make a bubble.
type drop struct {
	wait         int // frames until it lands
	sine, cosine float64
	turn, rise   float64
	decay        float64
	gain         [2]float64
}

// add mixes in one block of rain. Hardness, from 0 to 1, sets its character and gain its loudness. Pitch is a multiplier.
func (v *rainVoice) add(out *block, hardness, gain, pitch float64) {
	swell := 1 + 0.2*v.swell.next(&v.random, 0.6)
	v.hissGain.set(gain * swell * mix(0.13, 0.14, hardness))
	v.roarGain.set(gain * swell * mix(0.08, 0.34, hardness*hardness))
	if !v.hissGain.silent() {
		v.addFarRain(out, hardness, pitch)
	}
	if gain > 0 {
		taps := v.random.count(mix(160, 1500, hardness*hardness) * swell * blockSeconds)
		for range taps {
			v.land(gain*mix(1.5, 0.62, hardness), min(pitch*v.random.between(1000, 7000), highestPitch), v.random.between(0.5, 2.2), 0)
		}
		bubbles := v.random.count(mix(5, 28, hardness) * blockSeconds)
		for range bubbles {
			v.land(gain*mix(0.45, 0.2, hardness), min(pitch*v.random.between(1100, 4200), highestPitch/2), v.random.between(10, 26), 0.12)
		}
	}
	ringing := v.drops[:0]
	for _, d := range v.drops {
		audible := d.ring(out)
		if audible {
			ringing = append(ringing, d)
		}
	}
	v.drops = ringing
}

func (v *rainVoice) addFarRain(out *block, hardness, pitch float64) {
	for c := range 2 {
		// Harder rain has larger drops, which sound lower.
		v.hiss[c].tune(pitch*mix(5200, 3000, hardness), 0.5)
		v.roar[c].tune(pitch*mix(900, 520, hardness), 0.55)
		v.air[c].tune(7500, 0.6)
		for i := range out {
			hiss := v.air[c].lowPass(v.hiss[c].bandPass(v.random.white()))
			roar := v.roar[c].bandPass(v.random.white())
			out[i][c] += hiss*v.hissGain.at(i) + roar*v.roarGain.at(i)
		}
	}
}

// land starts a drop that fades by 1/e in the given number of cycles, its pitch rising by the share rise meanwhile.
func (v *rainVoice) land(gain, hertz, cycles, rise float64) {
	// Drops land evenly over the ground, so most are far and faint, and a few are close and sharp.
	nearness := 1 / math.Sqrt(1+200*v.random.unit())
	frames := cycles * SampleRate / hertz
	sides := pan(v.random.white())
	v.drops = append(v.drops, drop{
		wait:   int(v.random.unit() * blockFrames),
		cosine: math.Copysign(1, v.random.white()),
		turn:   2 * math.Sin(math.Pi*hertz/SampleRate),
		rise:   1 + rise/frames,
		decay:  math.Exp(-1 / frames),
		gain:   [2]float64{sides[0] * gain * nearness, sides[1] * gain * nearness},
	})
}

// ring mixes in one block of the drop, and reports whether it can still be heard.
func (d *drop) ring(out *block) bool {
	for i := d.wait; i < blockFrames; i++ {
		d.sine = (d.sine + d.turn*d.cosine) * d.decay
		d.cosine = d.cosine*d.decay - d.turn*d.sine
		d.turn *= d.rise
		out[i][0] += d.sine * d.gain[0]
		out[i][1] += d.sine * d.gain[1]
	}
	d.wait = 0
	return math.Abs(d.sine)+math.Abs(d.cosine) > 0.004
}
