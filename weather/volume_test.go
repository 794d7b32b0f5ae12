package weather_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/squall/squall/weather"
)

func randomVolume(r *rand.Rand) weather.Volume {
	v := weather.NewVolume()
	v.Kind, v.Seed, v.Intensity, v.EpochSeconds = []string{weather.Rain, weather.Snow}[r.IntN(2)], r.Uint32(), between(r, 0.01, 1), epoch
	for i := range 3 {
		v.Position[i], v.Bounds[i] = between(r, -50, 50), between(r, 0.5, 100)
	}
	v.Wind = weather.Vec2{between(r, -10, 10), between(r, -10, 10)}
	return v
}

// anyInstant is a multiple of 1/1024 s, so that adding whole seconds to it is exact.
func anyInstant(r *rand.Rand) float64 { return anyEra(r) + float64(r.IntN(200*1024))/1024 }

func dropsOf(v weather.Volume, quality weather.Quality, at float64) []float32 {
	return weather.NewDropPool(quality).Sample(&v, at)
}

func TestDropsRepeatEvery120Seconds(t *testing.T) {
	forSeeds(t, 100, func(t *testing.T, r *rand.Rand) {
		v, at := randomVolume(r), anyInstant(r)
		drops := dropsOf(v, weather.High, at)
		for _, repeats := range []float64{1, -1, -20_000, 3_000_000} {
			if !slices.Equal(drops, dropsOf(v, weather.High, at+120*repeats)) {
				t.Errorf("the drops differ %v repeats later", repeats)
			}
		}
		if slices.Equal(drops, dropsOf(v, weather.High, at+60)) {
			t.Error("the drops repeat after 60 s already")
		}
	})
}

func TestDropsFillTheirBoxEvenly(t *testing.T) {
	forSeeds(t, 100, func(t *testing.T, r *rand.Rand) {
		v := randomVolume(r)
		v.Intensity = 1
		var octants [8]float64
		for drop := range slices.Chunk(dropsOf(v, weather.High, anyInstant(r)), 4) {
			octant := 0
			for i := range 3 {
				offset := float64(drop[i]) - v.Position[i]
				wantNear(t, "a drop's offset", offset, 0, v.Bounds[i]+1e-5)
				if offset > 0 {
					octant |= 1 << i
				}
			}
			octants[octant]++
			toEnd := 1 - math.Abs(float64(drop[1])-v.Position[1])/v.Bounds[1]
			wantNear(t, "its opacity", float64(drop[3]), min(1, 5*toEnd), 1e-4)
		}
		for _, n := range octants {
			wantNear(t, "an octant's count", n, 256, 60)
		}
	})
}

func TestADropIsInTheSameSpotAtEveryQualityAndIntensity(t *testing.T) {
	forSeeds(t, 50, func(t *testing.T, r *rand.Rand) {
		v, at := randomVolume(r), anyInstant(r)
		full := v
		full.Intensity = 1
		all := dropsOf(full, weather.High, at)
		for quality, limit := range map[weather.Quality]float64{weather.Performance: 512, weather.Balanced: 1024, weather.High: 2048, weather.Ultra: 2048} {
			drops, exact := dropsOf(v, quality, at), limit*v.Intensity
			last := len(drops) - 1
			if len(drops) != 4*int(math.Ceil(exact)) || !slices.Equal(drops[:last], all[:last]) {
				t.Fatalf("at %v, %d drops are not the first %v of all", quality, len(drops)/4, exact)
			}
			wantNear(t, "the last drop's opacity", float64(drops[last]), float64(all[last])*(exact-math.Floor(exact)), 1e-6)
		}
	})
}

func TestDropsFallAtTheirSpeedAndRideTheWind(t *testing.T) {
	const step = 1.0 / 64
	forSeeds(t, 50, func(t *testing.T, r *rand.Rand) {
		v, at := randomVolume(r), anyInstant(r)
		if r.IntN(2) == 0 {
			at = 120*math.Floor(at/120) - step/2 // across the repeat's seam
		}
		fall, sway := 4.0, 0.0
		if v.Kind == weather.Snow {
			fall, sway = 12, 0.7
		}
		before, after := dropsOf(v, weather.Balanced, at), dropsOf(v, weather.Balanced, at+step)
		swayed := false
		for i := 0; i < len(before) && !t.Failed(); i += 4 {
			if after[i+1] > before[i+1] {
				wantNear(t, "the opacity of a drop that starts again", float64(before[i+3]+after[i+3]), 0, 0.05)
				continue
			}
			wantNear(t, "the speed of fall", float64(before[i+1]-after[i+1])/step, 2*v.Bounds[1]/fall, 0.01)
			for w, axis := range []int{0, 2} {
				drift := math.Remainder(float64(after[i+axis]-before[i+axis])-v.Wind[w]*step, 2*v.Bounds[axis]) / step
				wantNear(t, "the drift against the wind", drift, 0, sway+0.01)
				swayed = swayed || math.Abs(drift) > 0.1
			}
		}
		if swayed != (v.Kind == weather.Snow) {
			t.Errorf("%s sways: %v", v.Kind, swayed)
		}
	})
}

func TestACycleStartsClearAndRunsBothWays(t *testing.T) {
	v := must(weather.Parse([]byte(harbour))).Places[0].Volumes[0]
	for after, want := range map[float64]struct {
		spell weather.Spell
		share float64
	}{
		0: {weather.ClearSpell, 0}, 3.9: {weather.ClearSpell, 0}, 4.5: {weather.FadingIn, 0.15625}, 5: {weather.FadingIn, 0.5},
		6: {weather.Shower, 1}, 9.9: {weather.Shower, 1}, 11: {weather.FadingOut, 0.5}, 11.5: {weather.FadingOut, 0.15625},
	} {
		for _, periods := range []float64{0, 1, -1, -100_000, 26_000_000} {
			at := epoch + after + 12*periods
			wantNear(t, "the intensity", v.IntensityAt(at), 0.7*want.share, 1e-12)
			if spell, _, _ := v.SpellAt(at); spell != want.spell {
				t.Errorf("at %v s the spell is %d, want %d", after, spell, want.spell)
			}
		}
	}
}

func TestACycleHasNoEdge(t *testing.T) {
	forSeeds(t, 50, func(t *testing.T, r *rand.Rand) {
		v, start := randomVolume(r), anyInstant(r)
		v.Cycle = &weather.Cycle{ClearSeconds: between(r, 1, 5), WetSeconds: between(r, 1, 5), TransitionSeconds: between(r, 1, 5)}
		for at := start; at < start+2*v.Cycle.Period(); at += 0.01 {
			wantNear(t, "the intensity a hundredth of a second later", v.IntensityAt(at+0.01), v.IntensityAt(at), 0.0151)
		}
	})
}

func TestVolumesIgnorePresetsAndDisabledOnesDoNothing(t *testing.T) {
	sampler := loadPlace(t, `"weather": {"preset": "dust"}, "volumes": [{"id": "on", "intensity": 0.25}, {"id": "off", "enabled": false}]`)
	volumes := sampler.Query(epoch, weather.Query{Drops: true, Quality: weather.Performance}).Volumes
	if on, off := volumes[0], volumes[1]; on.Intensity != 0.25 || on.Count != 128 || len(on.Drops) != 128 || off.Intensity != 0 || len(off.Drops) != 0 {
		t.Errorf("got %v with %d drops and %v with %d", on.Intensity, on.Count, off.Intensity, off.Count)
	}
	if ground := sampler.Footprint(1, epoch); ground != (weather.Ground{}) {
		t.Errorf("a disabled volume leaves %+v", ground)
	}
}

func TestAPoolCanBeReusedAndDoesNotAllocate(t *testing.T) {
	r, pool := rand.New(rand.NewPCG(1, 0)), weather.NewDropPool(weather.High)
	a, b := randomVolume(r), randomVolume(r)
	if allocations := testing.AllocsPerRun(10, func() { pool.Sample(&a, epoch); pool.Sample(&b, epoch) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
	if !slices.Equal(pool.Sample(&a, 5), dropsOf(a, weather.High, 5)) {
		t.Error("a used pool gives other drops than a new one")
	}
}
