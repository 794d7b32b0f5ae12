package viewport

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

func volumes(list ...weather.Volume) edit { return func(p *weather.Place) { p.Volumes = list } }

// fallen is the share of a picture that what falls, or has fallen, changes by more than a few levels.
func fallen(t *testing.T, adjust func(*Frame), edits ...edit) float64 {
	t.Helper()
	as, covered := villageFrame(t, edits...), villageFrame(t, append(edits, allCovered)...)
	adjust(&as)
	adjust(&covered)
	return changedShare(draw(t, as), draw(t, covered), 6)
}

func TestWhatFallsIsVisibleByDayAndByNight(t *testing.T) {
	for _, name := range []string{"rain_light", "rain", "sleet", "snow_light", "snow", "dust"} {
		for _, m := range []weather.Mood{weather.Noon, weather.Night} {
			// With no scene only the air differs.
			share := fallen(t, func(f *Frame) { f.Scene, f.Size, f.Quality = nil, image.Pt(480, 270), weather.Performance }, preset(name), mood(m))
			if share < 0.002 {
				t.Errorf("%s at %s marks only %.2f%% of the picture", name, m, 100*share)
			}
		}
	}
}

func TestALevelIsAsWetFarFromItsOrigin(t *testing.T) {
	at := func(x float32) float64 {
		return fallen(t, func(f *Frame) {
			f.Scene, f.Size, f.Camera = nil, image.Pt(480, 270), Camera{Eye: mgl32.Vec3{x, 2, x}, Target: mgl32.Vec3{x, 2, x - 9}}
		}, preset("rain"))
	}
	if home, far := at(0), at(2000); math.Abs(far/home-1) > 0.25 {
		t.Errorf("rain marks %.1f%% of the picture at the origin and %.1f%% at 2 km", 100*home, 100*far)
	}
}

// Flakes that were carried along with the camera would not change as it stepped sideways.
func TestTheFieldStaysPutWhenTheCameraMoves(t *testing.T) {
	f := villageFrame(t, func(p *weather.Place) { p.Look.Snow, p.Look.WindSpeed, p.Look.CloudCover = 1, 0, 0 })
	f.Scene, f.Size = nil, image.Pt(480, 270)
	from := func(x float32) *image.RGBA {
		f.Camera = Camera{Eye: mgl32.Vec3{x, 2, 0}, Target: mgl32.Vec3{x, 2, -9}}
		return draw(t, f)
	}
	home := from(0)
	if nudged, moved := changedShare(home, from(0.001), 24), changedShare(home, from(0.5), 24); moved < 0.01 || nudged > moved/10 {
		t.Errorf("a millimetre changes %.2f%% of the picture and half a metre %.2f%%", 100*nudged, 100*moved)
	}
}

func TestSnowDoesNotJumpAsTheClockWrapsOrTheWindTurns(t *testing.T) {
	const tenYearsOn = 1_800_000_000 + 2_628_000*weather.RepeatSeconds
	f := villageFrame(t, func(p *weather.Place) {
		p.Look.Snow, p.Weather.Target, p.Weather.Duration, p.Weather.EpochSeconds = 1, "dust", 0.1, tenYearsOn+5
		p.Weather.Drive = weather.DriveWind
	})
	f.Scene, f.Size = nil, image.Pt(480, 270)
	across := func(at, step float64) float64 {
		f.Time, f.Motion = at-step/2, at-step/2
		before := draw(t, f)
		f.Time, f.Motion = at+step/2, at+step/2
		return changedShare(before, draw(t, f), 24)
	}
	for _, at := range []float64{tenYearsOn, tenYearsOn + 5.05} {
		if instant, moment := across(at, 1e-4), across(at, 0.2); moment < 0.005 || instant > moment/10 {
			t.Errorf("at %v an instant changes %.2f%% of the picture, and a moment %.2f%%", at-tenYearsOn, 100*instant, 100*moment)
		}
	}
}

func TestReducedMotionFreezesWhatFallsAndBurns(t *testing.T) {
	f := villageFrame(t, preset("sleet"), galeVolume(weather.Snow), emitters(weather.Effects()...))
	later := f
	later.Time, later.Motion = f.Time+3.3, f.Time+3.3
	moving := changedShare(draw(t, f), draw(t, later), 0)
	f.ReducedMotion, later.ReducedMotion = true, true
	if frozen := changedShare(draw(t, f), draw(t, later), 0); frozen > 0 || moving < 0.05 {
		t.Errorf("%.2f%% of the picture changes with reduced motion, and %.2f%% without", 100*frozen, 100*moving)
	}
}

func TestSplashesLandOnTheGround(t *testing.T) {
	// A box hides every drop down to a hand's breadth above the lawn, so that only splashes are left.
	aloft := boxed(false, weather.Vec3{0, 50.1, 0}, weather.Vec3{100, 50, 100})
	// A lower one hides them too, and still leaves the lawn wet.
	lower := boxed(false, weather.Vec3{0, 50.04, 0}, weather.Vec3{100, 50, 100})
	for name, falling := range map[string]edit{"rain": wild(rainLevel, 0), "a volume": volumes(weather.NewVolume())} {
		f := villageFrame(t, falling, aloft)
		f.Scene, f.Size = sheets(mgl32.Vec3{}, lawn(40)), image.Pt(480, 270)
		f.Camera = Camera{Eye: mgl32.Vec3{0, 2, 4}, Target: mgl32.Vec3{0, 0, 1}}
		landed := draw(t, f)
		f.Weather = villageFrame(t, falling, lower).Weather
		if share := changedShare(landed, draw(t, f), 6); share < 0.001 {
			t.Errorf("the splashes of %s mark only %.3f%% of the lawn", name, 100*share)
		}
	}
}

func TestAFrameKeepsToItsBudgetOfDrops(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		level := rapid.OneOf(rapid.Just(0.0), rapid.Just(1.0), rapid.Float64Range(0, 1))
		f := villageFrame(t, emitters(weather.Effects()...), func(p *weather.Place) {
			p.Look.Rain, p.Look.Snow, p.Look.Dust = level.Draw(r, "rain"), level.Draw(r, "snow"), level.Draw(r, "dust")
			for i := range rapid.IntRange(0, 64).Draw(r, "volumes") {
				v := weather.NewVolume()
				v.Intensity, v.Position[2] = level.Draw(r, "intensity"), -20*float64(64-i)
				p.Volumes = append(p.Volumes, v)
			}
		})
		f.Quality = rapid.SampledFrom(weather.Qualities()).Draw(r, "quality")
		s := newShot(f)
		field := s.values.Number("ceil(rainDrops) + ceil(splashDrops) + ceil(dripDrops) + ceil(snowDrops) + ceil(dustDrops)")
		total, budget, last := int(field), f.Quality.FrameDrops(), math.MaxInt
		for _, share := range s.volumes {
			if total += share.drops; share.index > last {
				r.Fatalf("volume %d has drops after the farther %d", share.index, last)
			}
			last = share.index
		}
		if total > budget || s.look.Rain == 1 && (total < budget-4 || int(field) < budget/2-4) {
			r.Fatalf("%d drops, %v of them in the field, on a budget of %d", total, field, budget)
		}
	})
}

// drawn counts the triangles of a frame whose shadows and solid geometry are already kept from the last.
func drawn(t *testing.T, f Frame) (triangles int) {
	t.Helper()
	picture := draw(t, f)
	onPainter(t, func(p *painter) error {
		var query, count uint32
		gl.GenQueries(1, &query)
		defer gl.DeleteQueries(1, &query)
		gl.BeginQuery(gl.PRIMITIVES_GENERATED, query)
		err := p.paint(newShot(f), picture)
		gl.EndQuery(gl.PRIMITIVES_GENERATED)
		gl.GetQueryObjectuiv(query, gl.QUERY_RESULT, &count)
		triangles = int(count)
		return err
	})
	return triangles
}

func onPainter(t testing.TB, job func(*painter) error) {
	t.Helper()
	if err := renderer(t).do(job); err != nil {
		t.Fatal(err)
	}
}

func TestAVolumeKeepsOneBufferThroughAClearSpell(t *testing.T) {
	v := weather.NewVolume()
	v.Intensity, v.Profile, v.EpochSeconds = 1, weather.ProfileCycling, someTime-7
	v.Cycle = &weather.Cycle{ClearSeconds: 4, WetSeconds: 4, TransitionSeconds: 2}
	off, zero := v, v
	off.Enabled, zero.Intensity = false, 0
	clear, shower := villageFrame(t, volumes(v)), villageFrame(t, volumes(v))
	clear.Time += 6
	if drops := drawn(t, shower) - drawn(t, clear); drops != 2048 {
		t.Errorf("a shower draws %d triangles more than a clear spell, want 2048", drops)
	}
	objectsAfter := func(frames ...Frame) (objects int) {
		for _, f := range frames {
			draw(t, f)
		}
		onPainter(t, func(p *painter) error { objects = p.device.Objects(); return nil })
		return objects
	}
	freed := []Frame{villageFrame(t), villageFrame(t, volumes(off)), villageFrame(t, volumes(zero))}
	none := objectsAfter(freed...)
	// A buffer comes with its vertex array.
	if wet, kept := objectsAfter(shower), objectsAfter(clear); wet != none+2 || kept != wet {
		t.Errorf("%d GL objects with no volume, %d in a shower and %d in the clear spell after it", none, wet, kept)
	}
	for i, f := range freed {
		if left := objectsAfter(shower, f); left != none {
			t.Errorf("case %d leaves %d GL objects, want %d", i, left, none)
		}
	}
	onPainter(t, func(p *painter) error {
		if size := len(p.volumes.corners) * int(unsafe.Sizeof(p.volumes.corners[0])); size != 96<<10 {
			t.Errorf("a full volume's buffer has %d bytes", size)
		}
		return nil
	})
}

func TestThereAreTwentyDifferentFlakes(t *testing.T) {
	draw(t, villageFrame(t, preset("snow")))
	atlas := image.NewRGBA(image.Rect(0, 0, 8*64, 4*64))
	onPainter(t, func(p *painter) error { p.targets.made["flakes"].Read(atlas); return nil })
	var distinct []*image.RGBA
	for cell := range 24 {
		flake := image.NewRGBA(image.Rect(0, 0, 64, 64))
		for y := range 64 {
			copy(flake.Pix[y*flake.Stride:][:flake.Stride], atlas.Pix[atlas.PixOffset(cell%8*64, cell/8*64+y):])
		}
		if !slices.ContainsFunc(distinct, func(other *image.RGBA) bool { return changedShare(flake, other, 64) < 0.04 }) {
			distinct = append(distinct, flake)
		}
	}
	if len(distinct) < 20 {
		t.Errorf("only %d flakes differ clearly", len(distinct))
	}
}

// The editor lowers its resolution while things move, and the picture must not pump.
func TestASmallPictureIsNoBrighter(t *testing.T) {
	for _, name := range []string{"storm", "snow_heavy"} {
		added := func(size image.Point) float64 {
			as, covered := villageFrame(t, preset(name)), villageFrame(t, preset(name), allCovered)
			as.Scene, as.Size, covered.Scene, covered.Size = nil, size, nil, size
			return brightness(draw(t, as)) - brightness(draw(t, covered))
		}
		if small, large := added(image.Pt(192, 108)), added(image.Pt(768, 432)); math.Abs(small-large) > 2 {
			t.Errorf("%s adds %.1f levels to a small picture and %.1f to a large one", name, small, large)
		}
	}
}

func TestNoSplashHangsOverLeaves(t *testing.T) {
	// The cards of a bush are mostly holes, at many heights.
	random := rand.New(rand.NewPCG(1, 2))
	var cards []scene.Mesh
	for i := range 144 {
		centre := mgl32.Vec3{float32(i%12)/2 - 3, -0.6 * random.Float32(), float32(i/12)/2 - 3}
		cards = append(cards, level(matte(0.02, 0.1, 0.02), centre, 0.25, 0.25))
	}
	splashes := func(meshes ...scene.Mesh) float64 {
		f := villageFrame(t, wild(rainLevel, 0))
		f.Scene, f.Size, f.Camera = scene.New(meshes, nil), image.Pt(480, 270), Camera{Eye: mgl32.Vec3{0, 3, 2}}
		rain := func(splashShare float64) *image.RGBA {
			s, picture := newShot(f), image.NewRGBA(image.Rectangle{Max: f.Size})
			s.values.Set("splashDrops", splashShare*s.values.Number("frameDrops"))
			onPainter(t, func(p *painter) error { return p.paint(s, picture) })
			return picture
		}
		return changedShare(rain(1), rain(0), 6)
	}
	if bush, lawn := splashes(cards...), splashes(level(matte(0.02, 0.1, 0.02), mgl32.Vec3{}, 3, 3)); bush > lawn/4 {
		t.Errorf("splashes mark %.4f of the picture over a bush, and %.4f over a lawn", bush, lawn)
	}
}
