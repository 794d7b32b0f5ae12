package viewport

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/weather"
)

// skyFrame looks at the empty sky, towards a direction chosen from it.
func skyFrame(t *testing.T, fov float32, toward func(weather.Sky) weather.Vec3, edits ...edit) Frame {
	f := villageFrame(t, edits...)
	f.Scene, f.Camera = nil, Camera{Target: vec3(toward(f.Weather.Sky(f.Time))), FOV: fov}
	return f
}

func atSun(s weather.Sky) weather.Vec3  { return s.Sun }
func atMoon(s weather.Sky) weather.Vec3 { return s.Moon }
func upNorth(weather.Sky) weather.Vec3  { return weather.Vec3{0, 0.6, -1} }

// shareAbove is the share of pixels whose green is above a level.
func shareAbove(picture image.Image, level float64) float64 {
	return meanOver(picture, func(_, g, _ float64) float64 { return min(1, max(0, g-level)) })
}

func TestCloudsHideTheSunTheMoonAndTheStars(t *testing.T) {
	for name, c := range map[string]struct {
		mood   weather.Mood
		toward func(weather.Sky) weather.Vec3
		level  float64
	}{"sun": {weather.Noon, atSun, 245}, "moon": {weather.Night, atMoon, 170}, "stars": {weather.Night, upNorth, 110}} {
		shown := func(cover float64) float64 {
			return shareAbove(draw(t, skyFrame(t, 10, c.toward, mood(c.mood), lookKey("cloudCover", cover))), c.level)
		}
		if open, closed := shown(0), shown(0.94); open == 0 || closed > 0 {
			t.Errorf("%s: %.4f of the picture under no cloud, and %.4f under a closed sky", name, open, closed)
		}
	}
}

func TestCloudCoverIsTheShareOfTheSky(t *testing.T) {
	for _, cover := range []float64{0, 0.25, 0.5, 0.75, 1} {
		const views = 6
		got := 0.0
		for i := range views {
			f := skyFrame(t, 50, upNorth, lookKey("cloudCover", 0.0))
			cloudless := draw(t, f)
			f.Weather, f.Time = villageFrame(t, lookKey("cloudCover", cover)).Weather, f.Time+float64(i)*777
			picture := draw(t, f)
			for p := 0; p < len(picture.Pix); p += 4 {
				if int(picture.Pix[p+2])-int(picture.Pix[p]) < (int(cloudless.Pix[p+2])-int(cloudless.Pix[p]))*2/3 {
					got += 4.0 / float64(len(picture.Pix)) / views
				}
			}
		}
		if math.Abs(got-cover) > 0.17 {
			t.Errorf("a cover of %v hides %.2f of the blue", cover, got)
		}
	}
}

func TestTheMoonHasItsPhase(t *testing.T) {
	lit := func(phase, hour float64) float64 {
		f := skyFrame(t, 6, atMoon, lookKey("cloudCover", 0.0), func(p *weather.Place) { p.Daylight.MoonPhase, p.Daylight.Hour = phase, hour })
		return shareAbove(draw(t, f), 170)
	}
	if full, half := lit(0.5, 24), lit(0.25, 20); half < 0.35*full || half > 0.6*full {
		t.Errorf("the half moon lights %.3f of the picture, and the full moon %.3f", half, full)
	}
}

func TestTheSkyIsBlueAtNoonAndRedRoundTheSettingSun(t *testing.T) {
	noon := redness(draw(t, skyFrame(t, 30, upNorth, mood(weather.Noon), lookKey("cloudCover", 0.0))))
	sunset := redness(draw(t, skyFrame(t, 20, atSun, mood(weather.Sunset), lookKey("cloudCover", 0.0))))
	if noon > -60 || sunset < 40 {
		t.Errorf("red less blue is %.0f at noon and %.0f at sunset", noon, sunset)
	}
}

func TestTheHorizonIsSoft(t *testing.T) {
	for _, m := range weather.Moods() {
		f := villageFrame(t, mood(m), lookKey("cloudCover", 0.0), lookKey("fogDensity", 0.0))
		f.Scene, f.Camera = yard(), Camera{Eye: mgl32.Vec3{0, 2, -3}, Target: mgl32.Vec3{0, 2, -9}, FOV: 10}
		picture := draw(t, f)
		for y := 1; y < f.Size.Y; y++ {
			row := image.Rect(0, y, f.Size.X, y+1)
			if step := brightness(picture.SubImage(row)) - brightness(picture.SubImage(row.Sub(image.Pt(0, 1)))); math.Abs(step) > 10 {
				t.Errorf("%s: row %d steps by %.0f levels", m, y, step)
			}
		}
	}
}

func TestCloudsNeitherJumpNorStutter(t *testing.T) {
	const day30, tenYears = 1800000000 + 30*86400, 1800000000 + 3652*86400
	windChanges := []edit{lookKey("cloudCover", 0.5), lookKey("gusts", 0.0), drive(weather.DriveWind), func(p *weather.Place) {
		p.Weather.EpochSeconds = 1800000000
		p.Cues = []weather.Cue{{At: day30 + 100, Target: "storm", Duration: 0.1}}
	}}
	f := skyFrame(t, 50, upNorth, windChanges...)
	step := func(from, seconds float64) float64 {
		a, b := f, f
		a.Time, b.Time = from, from+seconds
		return changedShare(draw(t, a), draw(t, b), 12)
	}
	if moved := step(day30, 20); moved < 0.1 {
		t.Fatalf("in 20 seconds only %.3f of the sky changes", moved)
	}
	// The round times are those at which one layer of cloud hands over to the next.
	for _, at := range []float64{day30, day30 + 100, day30 + 100.1, tenYears, tenYears + 300} {
		if moved := step(at-0.02, 0.04); moved > 0.002 {
			t.Errorf("at %.1f, %.3f of the sky changes in one frame", at, moved)
		}
	}
	stride := func(i float64) float32 {
		return cloudOffset(f, tenYears+5+(i+1)/60).Sub(cloudOffset(f, tenYears+5+i/60)).Len()
	}
	for i := range 60 {
		if got, want := stride(float64(i)), float32(6.4/60*6/12e3); mgl32.Abs(got-want) > 0.01*want {
			t.Fatalf("after ten years frame %d moves the clouds by %g tiles, want %g", i, got, want)
		}
	}
}

func cloudOffset(f Frame, t float64) mgl32.Vec2 {
	f.Time = t
	return mgl32.Vec2(newShot(f).values.Floats("cloudOffset"))
}

func TestReducedMotionStillsThePicture(t *testing.T) {
	a := villageFrame(t, preset("storm"))
	a.ReducedMotion, a.Speed = true, 1
	b := a
	b.Time, b.Motion = a.Time+33.3, a.Motion+33.3
	if share := changedShare(draw(t, a), draw(t, b), 1); share > 0 {
		t.Errorf("%.2f%% of the picture moves", 100*share)
	}
}

func TestNothingPopsAsTheMoonTakesOverFromTheSun(t *testing.T) {
	const dusk, step = 17.4, 1.0 / 75 // hours
	var before *image.RGBA
	var changes []float64
	var first, last weather.Sky
	for i := range 90 {
		f := villageFrame(t, lookKey("cloudCover", 0.5), func(p *weather.Place) { p.Daylight.Hour = dusk + step*float64(i) })
		f.Size = image.Pt(96, 54)
		picture := draw(t, f)
		if last = f.Weather.Sky(f.Time); before == nil {
			first = last
		} else {
			changes = append(changes, changedShare(before, picture, 8))
		}
		before = picture
	}
	if first.Sun[1] < -0.02 || last.Sun[1] > -0.12 {
		t.Fatalf("the sun goes only from %.3f to %.3f", first.Sun[1], last.Sun[1])
	}
	for i := 1; i < len(changes)-1; i++ {
		if changes[i] > max(changes[i-1], changes[i+1])+0.02 {
			t.Errorf("at hour %.2f, %.3f of the picture changes in one step", dusk+step*float64(i), changes[i])
		}
	}
}
