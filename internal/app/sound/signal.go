package sound

import "math"

// SampleRate is the number of frames a second in everything that this package makes.
const SampleRate = 44100

// Frame is one sample of each channel: left, then right. Full scale is 1.
type Frame [2]float32

// Voices work a block at a time, about 3 ms, and change their controls once a block.
const (
	blockFrames  = 128
	blockSeconds = float64(blockFrames) / SampleRate
)

type block [blockFrames][2]float64

// random is a small seeded generator (a 64-bit LCG with its high bits mixed), so that a mix is repeatable.
type random uint64

func newRandom(seed, stream uint32) random {
	r := random(uint64(stream)<<32 | uint64(seed))
	for range 4 {
		r.unit() // close seeds start close together
	}
	return r
}

// unit returns a number in [0, 1).
func (r *random) unit() float64 {
	*r = *r*6364136223846793005 + 1442695040888963407
	return float64(uint32(*r>>32)^uint32(*r>>45)) / (1 << 32)
}

// white returns a sample of white noise in [-1, 1).
func (r *random) white() float64 { return 2*r.unit() - 1 }

// between returns a number from low to high, spread evenly on a logarithmic scale, as pitch is heard.
func (r *random) between(low, high float64) float64 { return low * math.Pow(high/low, r.unit()) }

// count returns a whole number whose average is mean.
func (r *random) count(mean float64) int { return int(mean + r.unit()) }

// smoothNoise is a smooth random curve between -1 and 1.
type smoothNoise struct{ from, to, phase float64 }

// next advances by one block, heading for a new value about rate times a second.
func (w *smoothNoise) next(r *random, rate float64) float64 {
	w.phase += rate * blockSeconds
	if w.phase >= 1 {
		*w = smoothNoise{from: w.to, to: r.white()}
	}
	return mix(w.from, w.to, smoothstep(w.phase))
}

// ramp is a gain that moves evenly across each block, because a step would click.
type ramp struct{ from, to float64 }

func (g *ramp) set(gain float64) { g.from, g.to = g.to, gain }

func (g *ramp) at(i int) float64 { return g.from + (g.to-g.from)*float64(i+1)/blockFrames }

func (g *ramp) silent() bool { return g.from == 0 && g.to == 0 }

// filter is a two-pole state-variable filter, which stays stable and smooth while it is retuned.
type filter struct {
	g, damping, scale float64
	band, low         float64
}

func (f *filter) tune(hertz, q float64) {
	f.g = math.Tan(math.Pi * min(hertz/SampleRate, 0.49))
	f.damping = 1 / q
	f.scale = 1 / (1 + f.g*(f.g+f.damping))
	if math.Abs(f.band)+math.Abs(f.low) < 1e-20 {
		f.band, f.low = 0, 0 // denormal numbers are slow
	}
}

func (f *filter) step(x float64) (low, band float64) {
	band = (f.band + f.g*(x-f.low)) * f.scale
	low = f.low + f.g*band
	f.band, f.low = 2*band-f.band, 2*low-f.low
	return low, band * f.damping
}

func (f *filter) lowPass(x float64) float64 {
	low, _ := f.step(x)
	return low
}

func (f *filter) bandPass(x float64) float64 {
	_, band := f.step(x)
	return band
}

// pan returns the gains of the two channels for a position from -1 (left) to 1 (right), at constant power.
func pan(position float64) [2]float64 {
	right, left := math.Sincos((position + 1) * math.Pi / 4)
	return [2]float64{left, right}
}

func mix(a, b, t float64) float64 { return a + (b-a)*t }

func clamp(x float64) float64 {
	if x > 0 { // also false for NaN
		return min(x, 1)
	}
	return 0
}

func smoothstep(x float64) float64 {
	x = clamp(x)
	return x * x * (3 - 2*x)
}
