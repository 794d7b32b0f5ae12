package viewport

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/weather"
)

// thundery has lightning, and no drops to disturb a picture's brightness.
func thundery(t *testing.T) Frame {
	t.Helper()
	f := villageFrame(t, preset("storm"), mood(weather.Night), func(p *weather.Place) {
		p.Weather.Drive = weather.DriveLightning
		p.Look.CloudCover, p.Look.WindSpeed = 1, 0
	})
	f.Quality, f.Speed = weather.Performance, 1
	return f
}

func firstStrike(t *testing.T, f Frame) weather.Strike {
	t.Helper()
	for strike := range f.Weather.Strikes(f.Time, f.Time+3600) {
		if distance := vec3(strike.Position).Len(); distance > 800 && distance < 1500 {
			return strike
		}
	}
	t.Fatal("no strike in an hour")
	return weather.Strike{}
}

func TestAStrikeLightsTheSkyAndTheSceneAndShowsItsBolt(t *testing.T) {
	f := thundery(t)
	strike := firstStrike(t, f)
	f.Time = strike.Time + 0.02
	dark := f
	dark.NoFlashes = true
	lit, unlit := draw(t, f), draw(t, dark)
	for name, area := range map[string]image.Rectangle{"sky": image.Rect(0, 0, 192, 15), "ground": image.Rect(0, 85, 192, 108)} {
		if gain := brightness(lit.SubImage(area)) - brightness(unlit.SubImage(area)); gain < 8 {
			t.Errorf("the %s is only %.1f levels brighter", name, gain)
		}
	}
	// Standing still there is a bolt and no flash.
	f.Speed, f.Camera = 0, Camera{Eye: mgl32.Vec3{0, 40, 0}, Target: vec3(strike.Position).Add(mgl32.Vec3{0, 400, 0})}
	dark.Camera = f.Camera
	lit, unlit = draw(t, f), draw(t, dark)
	if core, all := changedShare(lit, unlit, 100), changedShare(lit, unlit, 10); core < 0.003 || all < 2*core || all > 0.3 {
		t.Errorf("the bolt's core is %.2f%% of the picture, and with its glow %.2f%%", 100*core, 100*all)
	}
}

// joinedTo returns the box round the bright pixels that a chain of such pixels joins to one.
func joinedTo(picture *image.RGBA, start image.Point) image.Rectangle {
	const bright = 215
	var box image.Rectangle
	seen := map[image.Point]bool{}
	for waiting := []image.Point{start}; len(waiting) > 0; waiting = waiting[1:] {
		at := waiting[0]
		if seen[at] || picture.RGBAAt(at.X, at.Y).R < bright {
			continue
		}
		seen[at] = true
		box = box.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
		for neighbour := range 9 {
			waiting = append(waiting, at.Add(image.Pt(neighbour%3-1, neighbour/3-1)))
		}
	}
	return box
}

func TestANearBoltIsUnbrokenFromItsFootUpwards(t *testing.T) {
	foot := weather.Vec3{0, 18, -40}
	for seed := range uint32(30) {
		f := villageFrame(t, mood(weather.Night), lookKey("cloudCover", 1.0), func(p *weather.Place) {
			p.Seed, p.Strikes = seed, []weather.AuthoredStrike{{At: someTime, Position: foot}}
		})
		f.Scene, f.Size, f.Time = nil, image.Pt(480, 360), someTime+0.02
		f.Camera = Camera{Eye: mgl32.Vec3{0, 2, 0}, Target: vec3(foot), FOV: 60}
		box := joinedTo(draw(t, f), f.Size.Div(2))
		if leaves := box.Min.Y == 0 || box.Min.X == 0 || box.Max.X == f.Size.X; box.Empty() || !leaves {
			t.Errorf("the bolt of seed %d breaks off, within %v", seed, box)
		}
	}
}

// flashesIn plays four real seconds, and returns the frames at which the picture's brightness peaks.
func flashesIn(t *testing.T, f Frame, fps int) (peaks []int) {
	t.Helper()
	f.Scene, f.Size = nil, image.Pt(16, 9)
	start, last, rising := f.Time, 0.0, false
	for frame := range 4 * fps {
		f.Time = start + f.Speed*float64(frame)/float64(fps)
		const noticeable = 1 // level
		now := brightness(draw(t, f))
		if frame > 0 && now > last+noticeable && !rising {
			peaks = append(peaks, frame)
		}
		last, rising = now, frame > 0 && now > last+noticeable
	}
	return peaks
}

func TestThePictureFlashesAtMostThreeTimesASecond(t *testing.T) {
	const fps = 30
	f := thundery(t)
	f.Time = firstStrike(t, f).Time - 1
	for _, f.Speed = range []float64{1, 10, 100, 1000} {
		peaks := flashesIn(t, f, fps)
		if len(peaks) == 0 {
			t.Errorf("no flash at %v×", f.Speed)
		}
		for i := 3; i < len(peaks); i++ {
			if peaks[i]-peaks[i-3] <= fps {
				t.Errorf("at %v× it flashes at frames %v", f.Speed, peaks)
			}
		}
	}
	off, reduced := f, f
	off.NoFlashes, reduced.ReducedMotion = true, true
	if peaks := append(flashesIn(t, off, fps), flashesIn(t, reduced, fps)...); len(peaks) > 0 {
		t.Errorf("with flashes off it flashes at frames %v", peaks)
	}
}
