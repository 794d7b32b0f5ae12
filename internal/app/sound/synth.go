package sound

import "math"

// levels is what the weather sounds like at an instant.
type levels struct {
	rain      float64 // how hard it rains, 0–1
	hail      float64 // how hard it hails, 0–1
	depth     float64 // the octaves by which the size of the drops lowers their sound
	windSpeed float64 // m/s
	volume    float64 // of everything; 0 is silence
	openness  float64
	loops     Loops
}

// maxPeals is how many peals of thunder sound at once. More would only be a roar.
const maxPeals = 4

// synth turns levels into sound. It glides to new levels, so nothing that a caller does can click.
type synth struct {
	target, now levels

	rain               rainVoice
	hail               hailVoice
	rainLoop, windLoop clipVoice
	wind               windVoice
	peals              []thunderVoice
	walls              [2]filter
	direct             ramp
	limiter            limiter

	ready  [blockFrames]Frame
	unread int // frames at the end of ready
}

func newSynth() *synth {
	return &synth{
		rain: rainVoice{random: newRandom(1, 1)},
		hail: hailVoice{random: newRandom(1, 3)},
		wind: windVoice{random: newRandom(1, 2)},
	}
}

// jumpToTarget skips the glide to the target.
func (s *synth) jumpToTarget() {
	s.now = s.target
	s.rainLoop.jumpToTarget(s.target.loops.Rain)
	s.windLoop.jumpToTarget(s.target.loops.Wind)
}

func (s *synth) thunder(seed uint32, distance, side float64) {
	if len(s.peals) < maxPeals {
		s.peals = append(s.peals, newThunder(seed, distance, side))
	}
}

func (s *synth) fill(out []Frame) {
	for len(out) > 0 {
		if s.unread == 0 {
			s.nextBlock()
			s.unread = blockFrames
		}
		n := copy(out, s.ready[blockFrames-s.unread:])
		out = out[n:]
		s.unread -= n
	}
}

func (s *synth) nextBlock() {
	glide(&s.now.rain, s.target.rain, 0.12)
	glide(&s.now.hail, s.target.hail, 0.12)
	glide(&s.now.depth, s.target.depth, 0.12)
	glide(&s.now.windSpeed, s.target.windSpeed, 0.25)
	glide(&s.now.volume, s.target.volume, 0.04)
	glide(&s.now.openness, s.target.openness, 0.1)

	var b block
	rainVolume := s.now.volume * s.now.rain
	s.rainLoop.add(&b, s.target.loops.Rain, rainVolume)
	s.windLoop.add(&b, s.target.loops.Wind, s.now.volume*windLoudness(s.now.windSpeed))
	pitch := math.Exp2(-s.now.depth)
	s.rain.add(&b, s.now.rain, rainVolume*(1-s.rainLoop.share), pitch)
	s.hail.add(&b, s.now.hail, s.now.volume*s.now.hail, pitch)
	s.wind.add(&b, s.now.windSpeed, s.now.volume*(1-s.windLoop.share))
	sounding := s.peals[:0]
	for i := range s.peals {
		more := s.peals[i].add(&b, s.now.volume)
		if more {
			sounding = append(sounding, s.peals[i])
		}
	}
	s.peals = sounding
	s.muffle(&b)
	s.limiter.pass(&b, &s.ready)
}

// muffle makes the sound of being under cover: a low-pass filter, with a little of the direct sound.
func (s *synth) muffle(b *block) {
	s.direct.set(mix(0.06, 1, s.now.openness))
	for c := range s.walls {
		s.walls[c].tune(850, 0.6)
		for i := range b {
			b[i][c] = mix(0.7*s.walls[c].lowPass(b[i][c]), b[i][c], s.direct.at(i))
		}
	}
}

// glide moves a value one block's way to its target, with a time constant in seconds.
// Once it is very near, it snaps to the target.
func glide(value *float64, target, seconds float64) {
	*value = mix(*value, target, blockSeconds/seconds)
	if math.Abs(*value-target) < 1e-4 {
		*value = target
	}
}
