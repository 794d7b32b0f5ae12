package weather

import (
	"fmt"
	"math"

	"github.com/squall/squall/weather/particle"
)

// An Emitter is a source of particles, such as smoke or leaves.
type Emitter = particle.Emitter

// NewEmitter returns a small fountain of soft white dots, with every default. See also [Effects].
func NewEmitter() Emitter {
	var e Emitter
	emitterRow.Reset(&e)
	return e
}

// FrameParticles is the most particles that a place's emitters have together. Drops do not count.
func (q Quality) FrameParticles() int { return [...]int{2048, 8192, 32768, 262144}[q.index()] }

// Emitters returns the place's emitters, ready for a [particle.Pool], which takes the sampler as their weather.
func (s *Sampler) Emitters() *particle.System { return s.emitters() }

var followable = []string{"wind", "rain", "snow", "dust", "wetness", "puddles", "snowCover", "night", "hail", "rainbow", "aurora"}

// Condition returns what an emitter's rate can follow, at t: "wind" is the mean speed in m/s;
// "rain", "snow", "dust", "hail", "rainbow" and "aurora" are the driven look's; "wetness", "puddles"
// and "snowCover" are the ground's; and "night" is the sky's. The name of one of [World.Values]
// gives that value, and any other name gives 0.
func (s *Sampler) Condition(name string, t float64) float64 {
	t = instant(t)
	switch name {
	case "wind":
		wind := s.meanWind(t)
		return math.Sqrt(float64(wind[0]*wind[0]) + float64(wind[1]*wind[1]))
	case "wetness", "puddles", "snowCover":
		return s.Ground(t).condition(name)
	case "night":
		return s.Sky(t).Night
	}
	m := s.source.moment(t)
	return s.momentCondition(name, &m)
}

// An EmitterSample is one emitter at one instant.
type EmitterSample struct {
	ID string `json:"id"`
	// Rate is how many particles a second it emits now, before any budget.
	Rate float64 `json:"rate"`
	// Particles holds x, y, z, size, angle in radians, red, green, blue, alpha and blend. It needs [Query.Drops].
	Particles [][10]float32 `json:"particles,omitzero"`
}

func (s *Sampler) sampleEmitters(t float64, q Query) []EmitterSample {
	if len(s.place.Emitters) == 0 {
		return nil
	}
	samples := make([]EmitterSample, len(s.place.Emitters))
	for i := range samples {
		e, sample := &s.place.Emitters[i], &samples[i]
		sample.ID = e.ID
		if e.Enabled {
			sample.Rate = e.Rate
			if e.Follow != nil {
				sample.Rate *= e.Follow.ShareAt(s.Condition(e.Follow.Condition, t))
			}
		}
		if q.Drops {
			sample.Particles = [][10]float32{}
		}
	}
	if q.Drops {
		for _, p := range particle.NewPool(q.Quality.FrameParticles()).Sample(s.Emitters(), s, t) {
			samples[p.Emitter].Particles = append(samples[p.Emitter].Particles, [10]float32{
				p.Position[0], p.Position[1], p.Position[2], p.Size, p.Angle, p.Color[0], p.Color[1], p.Color[2], p.Alpha, p.Blend,
			})
		}
	}
	return samples
}

// checkEmitters covers the rules of emitters that span more than one number.
func (p *Place) checkEmitters(index int, problems *Problems) {
	checkUnique(p.Emitters, func() string { return fmt.Sprintf("places[%d].emitters", index) }, func(e *Emitter) string { return e.ID }, problems)
	for i := range p.Emitters {
		checkEmitter(&p.Emitters[i], func(key, format string, args ...any) {
			problems.Addf(fmt.Sprintf("places[%d].emitters[%d].%s", index, i, key), format, args...)
		})
	}
}

func checkEmitter(e *Emitter, fail func(key, format string, args ...any)) {
	for _, r := range [...]struct {
		key  string
		ends particle.Range
	}{{"lifetime", e.Lifetime}, {"size", e.Size}, {"speed", e.Speed}, {"angle", e.Angle}, {"spin", e.Spin}} {
		if r.ends[0] > r.ends[1] {
			fail(r.key, "the least, %v, is more than the most, %v; swap them", r.ends[0], r.ends[1])
		}
	}
	if max(math.Abs(e.Direction[0]), math.Abs(e.Direction[1]), math.Abs(e.Direction[2])) < 1e-6 {
		fail("direction", "points nowhere; give it a length, such as [0, 1, 0] for up")
	}
	if f := e.Follow; f != nil && f.Between[0] >= f.Between[1] {
		fail("follow.between", "%v is not below %v; put the lower first, and swap share instead for a rate that falls", f.Between[0], f.Between[1])
	}
	inOrder := func(key string, n int, at func(int) float64) {
		for i := 1; i < n; i++ {
			if at(i) < at(i-1) {
				fail(fmt.Sprintf("overLife.%s[%d].at", key, i), "%v is before the point above it, at %v; list the points in order, from 0 to 1", at(i), at(i-1))
			}
		}
	}
	curve := func(key string, c particle.Curve) { inOrder(key, len(c), func(i int) float64 { return c[i].At }) }
	curve("size", e.OverLife.Size)
	inOrder("color", len(e.OverLife.Color), func(i int) float64 { return e.OverLife.Color[i].At })
	curve("alpha", e.OverLife.Alpha)
	curve("blend", e.OverLife.Blend)
}

func (p *Place) warnOfEmitters(index int, warnings *Problems) {
	demand := 0
	for i := range p.Emitters {
		demand += p.Emitters[i].Demand()
	}
	if budget := High.FrameParticles(); demand > budget {
		warnings.Addf(fmt.Sprintf("places[%d].emitters", index),
			"they ask for %d particles at once, and quality %v has %d, so all are thinned; lower a rate or a lifetime", demand, High, budget)
	}
}
