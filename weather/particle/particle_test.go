package particle_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/particle"
)

const now = 1_800_000_000.25

// air is a steady wind, and a condition that is a function of time.
type air struct {
	wind      [2]float64
	condition func(t float64) float64
}

func (a air) WindTravel(from, to float64) [2]float64 {
	return [2]float64{a.wind[0] * (to - from), a.wind[1] * (to - from)}
}

func (a air) Condition(_ string, t float64) float64 { return a.condition(t) }

func sample(w particle.Weather, t float64, emitters ...particle.Emitter) []particle.Particle {
	return particle.NewPool(1<<20).Sample(particle.NewSystem(emitters), w, t)
}

// clocked returns an emitter whose particles tell their age by their angle.
func clocked(lifetime float64) particle.Emitter {
	e := weather.NewEmitter()
	e.Lifetime, e.Spin = particle.Range{lifetime, lifetime}, particle.Range{180 / math.Pi, 180 / math.Pi}
	return e
}

// tag tells a particle from the others for as long as it lives, if its size has no curve.
func tag(p particle.Particle) [2]float32 { return [2]float32{p.Size, float32(p.Variant)} }

func distance(a [3]float32, b [3]float64) float64 {
	return math.Hypot(math.Hypot(float64(a[0])-b[0], float64(a[1])-b[1]), float64(a[2])-b[2])
}

func TestClosedFormAgreesWithIntegration(t *testing.T) {
	for _, drag := range []float64{0, 1e-9, 0.01, 0.7, 12} {
		e := clocked(3)
		e.Direction, e.Spread, e.Speed, e.Gravity, e.Drag = [3]float64{3, 4, 0}, 0, particle.Range{10, 10}, 9.8, drag
		e.Wind, e.WindLag, e.Rate = 0.5, 0.8, 5
		particles := sample(air{wind: [2]float64{2, -6}}, now, e)
		if len(particles) != 15 {
			t.Fatalf("%d particles, want 15", len(particles))
		}
		for _, p := range particles {
			const steps = 20_000
			at, own, blown, dt := e.Position, [3]float64{6, 8, 0}, [3]float64{}, float64(p.Angle)/steps
			pull, wind := [3]float64{0, -9.8, 0}, [3]float64{1, 0, -3}
			for range steps {
				for i := range at {
					ownMid, blownMid := own[i]+(pull[i]-drag*own[i])*dt/2, blown[i]+(wind[i]-blown[i])/e.WindLag*dt/2
					at[i] += (ownMid + blownMid) * dt
					own[i] += (pull[i] - drag*ownMid) * dt
					blown[i] += (wind[i] - blownMid) / e.WindLag * dt
				}
			}
			velocity := [3]float64{own[0] + blown[0], own[1], own[2] + blown[2]}
			if distance(p.Position, at) > 1e-3 || distance(p.Velocity, velocity) > 1e-3 {
				t.Errorf("drag %v, age %v: at %v moving %v; integration gives %v moving %v", drag, p.Angle, p.Position, p.Velocity, at, velocity)
			}
		}
	}
}

// squally returns a place whose weather turns every few seconds, with gusts.
func squally(t testing.TB, emitters ...weather.Emitter) *weather.Sampler {
	place := weather.NewPlace("moor")
	place.Weather.Sequence, place.Weather.Hold, place.Weather.Duration = []string{"clear", "storm"}, 3, 2
	place.Emitters = emitters
	world, err := weather.New(weather.Document{Format: 1, Places: []weather.Place{place}})
	if err != nil {
		t.Fatal(err)
	}
	sampler, err := world.Sampler("")
	if err != nil {
		t.Fatal(err)
	}
	return sampler
}

func TestSeekingEqualsPlaying(t *testing.T) {
	s := squally(t, weather.Effects()...)
	played, eye := particle.NewPool(8192), [3]float64{3, 2, 9}
	for frame := range 300 {
		at := now + float64(frame%200)/24 // it rewinds too
		got := played.Sorted(s.Emitters(), s, at, eye)
		if frame%25 == 0 && (len(got) < 500 || !slices.Equal(got, particle.NewPool(8192).Sorted(s.Emitters(), s, at, eye))) {
			t.Fatalf("frame %d: the %d particles differ from a fresh pool's", frame, len(got))
		}
	}
}

func TestTheWindCarriesParticlesByItsIntegral(t *testing.T) {
	e := clocked(4)
	e.Speed, e.Wind, e.WindLag = particle.Range{}, 1, 0
	s := squally(t, e)
	for at := now; at < now+10; at += 0.7 {
		for _, p := range sample(s, at, e) {
			travel := s.WindTravel(at-float64(p.Angle), at)
			if want := [3]float64{travel[0], 1, travel[1]}; distance(p.Position, want) > 0.03 {
				t.Fatalf("a particle aged %v is at %v, want %v", p.Angle, p.Position, want)
			}
		}
	}
}

func TestChangingTheRateKeepsTheParticlesThatRemain(t *testing.T) {
	e := weather.NewEmitter()
	e.Rate = 200
	many := sample(air{}, now, e)
	e.Rate = 73.3
	few := sample(air{}, now, e)
	if len(few) < 110 || len(few) > 147 || !slices.Equal(few, many[:len(few)]) {
		t.Errorf("the %d particles of the lower rate are not the first of the %d", len(few), len(many))
	}
}

func TestAFollowedRateNeverPops(t *testing.T) {
	e := clocked(2)
	e.Rate, e.Follow = 100, &particle.Follow{Condition: "rain", Between: particle.Range{0, 1}, Share: [2]float64{0, 1}}
	for _, start := range []float64{-7, now, now + 3.2e8} {
		w := air{wind: [2]float64{3, 0}, condition: func(t float64) float64 { return math.Mod(math.Floor((t-start)/3)+10, 2) }}
		const dt = 1.0 / 32
		var before map[[2]float32]particle.Particle
		least, most := math.MaxInt, 0
		for at := start; at < start+12; at += dt {
			after := map[[2]float32]particle.Particle{}
			for _, p := range sample(w, at, e) {
				after[tag(p)] = p
				old, lived := before[tag(p)]
				if before != nil && !lived && p.Angle > 1.01*dt {
					t.Fatalf("at %v a particle appeared aged %v", at, p.Angle)
				}
				if was := old.Position; lived && distance(p.Position, [3]float64{float64(was[0]), float64(was[1]), float64(was[2])}) > 4*dt {
					t.Fatalf("at %v a particle jumped from %v to %v", at, was, p.Position)
				}
			}
			for key, p := range before {
				if _, lives := after[key]; !lives && p.Angle < 2-1.01*dt {
					t.Fatalf("at %v a particle vanished aged %v", at, p.Angle)
				}
			}
			before, least, most = after, min(least, len(after)), max(most, len(after))
		}
		if least != 0 || most != 200 {
			t.Errorf("from %v the count ran from %d to %d, want 0 to 200", start, least, most)
		}
	}
}

func TestALowRateIsRightOnAverage(t *testing.T) {
	e, total := clocked(1), 0
	e.Rate = 0.3
	for i := range 2000 {
		total += len(sample(air{}, float64(i), e))
	}
	if total < 540 || total > 660 {
		t.Errorf("%d births in 2000 s, want about 600", total)
	}
}

func TestShapes(t *testing.T) {
	// Each measure runs from 0 to 1 over the shape, and has this mean if births fill it evenly.
	for shape, c := range map[string]struct {
		measure func(x, y, z float64) float64
		mean    float64
	}{
		particle.Point:  {func(x, y, z float64) float64 { return 1e6 * math.Hypot(math.Hypot(x, y), z) }, 0},
		particle.Box:    {func(x, y, z float64) float64 { return max(math.Abs(x), math.Abs(y)/2, math.Abs(z)/3) }, 0.75},
		particle.Sphere: {func(x, y, z float64) float64 { return math.Hypot(math.Hypot(x, y), z) / 2 }, 0.75},
		particle.Cone:   {func(x, y, z float64) float64 { return math.Hypot(x, y)/2 + 1e3*math.Abs(z) }, 2.0 / 3},
	} {
		e := clocked(1)
		e.Shape, e.Position, e.Bounds, e.Radius, e.Rate = shape, [3]float64{}, [3]float64{1, 2, 3}, 2, 4000
		e.Direction, e.Spread, e.Speed = [3]float64{0, 0, -5}, 30, particle.Range{}
		born := sample(air{}, now, e)
		e.Speed = particle.Range{1, 1}
		sum, widest := 0.0, 0.0
		for i, moving := range sample(air{}, now, e) {
			at, v := born[i].Position, moving.Velocity
			m := c.measure(float64(at[0]), float64(at[1]), float64(at[2]))
			if inward := at[0]*v[0]+at[1]*v[1]+at[2]*v[2] < 0; m > 1.0001 || inward && shape != particle.Box {
				t.Fatalf("%s: a particle is born at %v, heading %v", shape, at, v)
			}
			sum, widest = sum+m, max(widest, math.Acos(min(1, float64(-v[2])))*180/math.Pi)
		}
		if mean := sum / 4000; math.Abs(mean-c.mean) > 0.02 {
			t.Errorf("%s: the mean measure is %v, want %v", shape, mean, c.mean)
		}
		if shape != particle.Sphere && math.Abs(widest-30) > 0.2 || shape == particle.Sphere && widest < 170 {
			t.Errorf("%s: the widest heading is %v°", shape, widest)
		}
	}
}

func TestCurvesRunOverLife(t *testing.T) {
	e := clocked(1)
	e.Size, e.Color, e.Rate = particle.Range{2, 2}, [3]float64{1, 0.5, 1}, 100
	e.OverLife = particle.OverLife{
		Size:  particle.Curve{{At: 0, Value: 1}, {At: 1, Value: 3}},
		Color: particle.Gradient{{At: 0, Color: [3]float64{1, 1, 0}}, {At: 1, Color: [3]float64{0, 1, 4}}},
		Blend: particle.Curve{{At: 0.25, Value: 0}, {At: 0.75, Value: 1}},
	}
	for _, p := range sample(air{}, now, e) {
		life := float64(p.Angle)
		if distance(p.Color, [3]float64{1 - life, 0.5, 4 * life}) > 1e-5 ||
			distance([3]float32{p.Size, p.Alpha, p.Blend}, [3]float64{2 + 4*life, 1, max(0, min(1, 2*life-0.5))}) > 1e-5 {
			t.Fatalf("at %v of its life: %+v", life, p)
		}
	}
}

func TestSortedRunsFarToNearAcrossEmitters(t *testing.T) {
	s, random := squally(t, weather.Effects()...), rand.New(rand.NewPCG(1, 2))
	pool := particle.NewPool(8192)
	for range 10 {
		eye := [3]float64{random.NormFloat64() * 20, random.NormFloat64() * 5, random.NormFloat64() * 20}
		unsorted := map[particle.Particle]bool{}
		for _, p := range pool.Sample(s.Emitters(), s, now) {
			unsorted[p] = true
		}
		last := math.Inf(1)
		for _, p := range pool.Sorted(s.Emitters(), s, now, eye) {
			d := distance(p.Position, eye)
			if d > last*(1+1.0/30_000) || !unsorted[p] {
				t.Fatalf("from %v a particle at %v m follows one at %v m, or is repeated", eye, d, last)
			}
			last = d
			delete(unsorted, p)
		}
		if len(unsorted) > 0 {
			t.Fatalf("sorting lost %d particles", len(unsorted))
		}
	}
}

func TestABudgetThinsEveryEmitterAlike(t *testing.T) {
	a, b := clocked(1), clocked(1)
	a.Rate, b.Rate = 3000, 1000
	system := particle.NewSystem([]particle.Emitter{a, b})
	var counts [2]int
	for _, p := range particle.NewPool(402).Sample(system, air{}, now) {
		counts[p.Emitter]++
	}
	if system.Demand() != 4000 || counts != [2]int{300, 100} {
		t.Errorf("a demand of %d gave %v particles, want 4000 and [300 100]", system.Demand(), counts)
	}
	if n := len(particle.NewPool(1).Sorted(system, air{}, now, [3]float64{})); n > 1 {
		t.Errorf("a budget of 1 gave %d particles", n)
	}
}

func TestSortedDoesNotAllocate(t *testing.T) {
	s, pool, at := squally(t, weather.Effects()...), particle.NewPool(8192), now
	if n := testing.AllocsPerRun(20, func() { at += 1.3; pool.Sorted(s.Emitters(), s, at, [3]float64{}) }); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

// BenchmarkSorted runs the six ready-made effects, at rates that keep n particles alive.
func BenchmarkSorted(b *testing.B) {
	for _, n := range []int{20_000, 200_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			effects := weather.Effects()
			for i := range effects {
				e := &effects[i]
				e.Rate, e.Follow = float64(n)/6/((e.Lifetime[0]+e.Lifetime[1])/2), nil
			}
			s, pool, at, eye := squally(b, effects...), particle.NewPool(weather.Ultra.FrameParticles()), now, [3]float64{3, 2, 9}
			alive := len(pool.Sorted(s.Emitters(), s, at, eye))
			b.ReportAllocs()
			for b.Loop() {
				at += 1.0 / 60
				pool.Sorted(s.Emitters(), s, at, eye)
			}
			b.ReportMetric(float64(alive), "particles")
		})
	}
}
