package particle

import "math"

// A Particle is one picture to draw. With a texel of colour c and coverage a, the premultiplied
// result is c × Color × a × Alpha, over what is behind it times 1 − a × Alpha × Blend.
type Particle struct {
	Position [3]float32
	Size     float32    // the picture's width, in metres
	Velocity [3]float32 // in m/s, leaving out the sway
	Angle    float32    // anticlockwise, in radians
	Color    [3]float32
	Alpha    float32
	Blend    float32 // 0 adds light and 1 covers
	Emitter  uint16  // the index of its emitter
	Variant  uint16  // a random number that it keeps for life, to pick from a sheet with
}

// Weather is what emitters feel. A *weather.Sampler is one.
type Weather interface {
	// WindTravel returns how many metres the wind blows along X and Z from one instant to another.
	WindTravel(from, to float64) [2]float64
	// Condition returns the value at t of something that a rate can follow.
	Condition(name string, t float64) float64
}

// A Pool samples particles into memory that it reuses: it allocates only when it meets a system
// that asks for more than any before. It is not safe for concurrent use.
type Pool struct {
	budget         int
	living, sorted []Particle
	keys, spare    []uint64
	recent         recentWeather
}

// NewPool returns a pool that gives at most budget particles.
func NewPool(budget int) *Pool { return &Pool{budget: max(0, budget)} }

// Sample returns the particles that are alive at t, emitter by emitter. t is within 2e12 seconds
// of 1970. The slice is overwritten by the next call.
func (p *Pool) Sample(s *System, w Weather, t float64) []Particle {
	p.living = resized(p.living, min(s.demand, p.budget))[:0]
	if len(s.emitters) == 0 {
		return p.living
	}
	const span = 0.125 // seconds
	blown := w.WindTravel(t-span/2, t+span/2)
	wind := [2]float64{blown[0] / span, blown[1] / span}
	thinning := s.thinning(p.budget)
	for i := range s.emitters {
		p.living = s.emitters[i].emit(p.living, &p.recent, w, t, thinning, wind)
	}
	return p.living
}

// A sort key holds this many bits of a squared distance, twice, which tells distances apart to 1 in 30,000.
const digitBits = 11

// Sorted is [Pool.Sample] with the particles of all emitters together, from the farthest from
// eye to the nearest. The order goes by distance, so turning the camera does not change it, and
// particles at one distance keep the order that Sample gives them.
func (p *Pool) Sorted(s *System, w Weather, t float64, eye [3]float64) []Particle {
	living := p.Sample(s, w, t)
	n, room := len(living), cap(living)
	p.keys = resized(p.keys, room)[:n]
	p.spare = resized(p.spare, room)[:n]
	p.sorted = resized(p.sorted, room)[:n]

	const digits = 1 << digitBits
	var lows, highs [digits]uint32
	for i := range living {
		at := &living[i].Position
		x, y, z := float64(at[0])-eye[0], float64(at[1])-eye[1], float64(at[2])-eye[2]
		// The bits of a positive float sort as its value does. Inverting them puts the farthest first.
		key := ^math.Float32bits(float32(x*x+y*y+z*z)) << 1 >> (32 - 2*digitBits)
		lows[key%digits]++
		highs[key/digits%digits]++
		p.keys[i] = uint64(key)<<32 | uint64(i)
	}
	scatter(p.spare, p.keys, &lows, 32)
	scatter(p.keys, p.spare, &highs, 32+digitBits)
	for i, key := range p.keys {
		p.sorted[i] = living[uint32(key)]
	}
	return p.sorted
}

// scatter is one pass of a radix sort, given how many keys have each digit.
func scatter(to, from []uint64, counts *[1 << digitBits]uint32, shift uint) {
	var start uint32
	for digit, count := range counts {
		counts[digit], start = start, start+count
	}
	for _, key := range from {
		next := &counts[key>>shift%(1<<digitBits)]
		to[*next] = key
		*next++
	}
}

func resized[T any](slice []T, n int) []T {
	if cap(slice) < n {
		return make([]T, n)
	}
	return slice[:n]
}
