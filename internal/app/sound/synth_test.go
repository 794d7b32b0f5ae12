package sound

import (
	"math"
	"slices"
	"testing"
)

func loudness(frames []Frame) float64 {
	var sum float64
	for _, f := range frames {
		sum += float64(f[0]*f[0] + f[1]*f[1])
	}
	return math.Sqrt(sum / float64(2*len(frames)))
}

// treble is the loudness of the steps from each frame to the next, which favours high notes.
func treble(frames []Frame) float64 {
	steps := make([]Frame, len(frames)-1)
	for i := range steps {
		steps[i] = Frame{frames[i+1][0] - frames[i][0], frames[i+1][1] - frames[i][1]}
	}
	return loudness(steps)
}

func at(seconds float64) int { return int(seconds * SampleRate) }

func steady(l levels) *synth {
	s := newSynth()
	s.target = l
	s.jumpToTarget()
	return s
}

func (s *synth) take(seconds float64) []Frame {
	frames := make([]Frame, at(seconds))
	s.fill(frames)
	return frames
}

func TestHarderWeatherIsLouder(t *testing.T) {
	var rain, wind float64
	for _, level := range []float64{0.1, 0.3, 0.6, 1} {
		r := loudness(steady(levels{rain: level, volume: 1, openness: 1}).take(1))
		w := loudness(steady(levels{windSpeed: 20 * level, volume: 1, openness: 1}).take(1))
		if r < 1.2*rain || w < 1.2*wind || r == 0 || w == 0 {
			t.Errorf("at %g rain went from %g to %g, and wind from %g to %g", level, rain, r, wind, w)
		}
		rain, wind = r, w
	}
}

func TestTheWorstStormDoesNotClip(t *testing.T) {
	blare := &Clip{rate: SampleRate, frames: slices.Repeat([]Frame{{4, -4}, {-4, 4}}, 5000)}
	for _, loop := range []*Clip{nil, blare} {
		s := steady(levels{rain: 1, windSpeed: 200, volume: 4, openness: 1, loops: Loops{Rain: loop}})
		for seed := range uint32(50) {
			s.thunder(seed, 0, 0)
		}
		if got := peak(s.take(2)); !(got > 0.8 && got < ceiling+1e-6) {
			t.Errorf("the peak is %g", got)
		}
	}
}

func TestSuddenChangesDoNotClick(t *testing.T) {
	hum := &Clip{rate: SampleRate, frames: slices.Repeat([]Frame{{0.5, 0.5}}, SampleRate)}
	opposite := &Clip{rate: SampleRate, frames: slices.Repeat([]Frame{{-0.5, -0.5}}, SampleRate)}
	s := steady(levels{rain: 1, openness: 1, loops: Loops{Rain: hum}})
	var frames []Frame
	for _, l := range []levels{
		{rain: 1, volume: 1, openness: 1, loops: Loops{Rain: hum}},
		{rain: 1, volume: 1, openness: 1, loops: Loops{Rain: opposite}},
		{rain: 1, volume: 1, loops: Loops{Rain: opposite}},
		{rain: 1, loops: Loops{Rain: opposite}},
	} {
		s.target = l
		frames = append(frames, s.take(0.5)...)
	}
	for i := range frames[1:] {
		if step := math.Abs(float64(frames[i+1][0] - frames[i][0])); step > 0.001 {
			t.Fatalf("frame %d steps by %g", i, step)
		}
	}
	if peak(frames) < 0.45 || peak(frames[at(1.95):]) > 1e-6 {
		t.Errorf("the loop reached %g and ended at %g", peak(frames), peak(frames[at(1.95):]))
	}
}

func TestLoopsHaveNoSeam(t *testing.T) {
	for _, a := range []Ambience{{Rain: 0.5, WindSpeed: 3}, {WindSpeed: 5}, {Rain: 1, WindSpeed: 9, Thunder: true}} {
		loop := a.Loop()
		seam := slices.Concat(loop[len(loop)-at(0.2):], loop[:at(0.2)])
		before, after := loudness(seam[:at(0.2)]), loudness(seam[at(0.2):])
		step := treble(seam[at(0.2)-1 : at(0.2)+1])
		if math.Abs(math.Log(before/after)) > 0.3 || step > 3*treble(seam) || peak(loop) > ceiling+1e-6 {
			t.Errorf("%+v: loudness %g then %g, a step of %g among %g, peak %g", a, before, after, step, treble(seam), peak(loop))
		}
	}
}

func BenchmarkSecondOfStorm(b *testing.B) {
	s := steady(levels{rain: 1, windSpeed: 10, volume: 1, openness: 1})
	second := make([]Frame, SampleRate)
	b.ReportAllocs()
	for b.Loop() {
		s.thunder(1, 900, 0)
		s.fill(second)
	}
}
