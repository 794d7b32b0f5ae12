package viewport

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// ownWeather is a picture of a level in a preset that has the given keys, in a place with the given keys.
func ownWeather(t *testing.T, level *scene.Scene, presetKeys, placeKeys string) Frame {
	t.Helper()
	f := levelFrame(t, level, `"presets": {"own": {`+presetKeys+`}},`, `"weather": {"preset": "own"}, `+placeKeys)
	f.Quality = weather.Performance
	return f
}

const (
	atNoon     = `"daylight": {"hour": 12}`
	atMidnight = `"daylight": {"hour": 0}`
	underCover = `"shelter": {"boxes": [{"position": [0, 0, 0], "bounds": [1e4, 1e4, 1e4]}]}`
)

func greenness(picture image.Image) float64 {
	return meanOver(picture, func(r, g, b float64) float64 { return g - (r+b)/2 })
}

// bareGround is seen from head height.
func bareGround(t *testing.T, presetKeys string) Frame {
	t.Helper()
	f := ownWeather(t, sheets(mgl32.Vec3{}, lawn(20)), presetKeys, atNoon)
	f.Camera = Camera{Eye: mgl32.Vec3{0, 2, 4}, Target: mgl32.Vec3{0, 0, 1}}
	return f
}

func TestTintsColourWhatFallsAndWhatLies(t *testing.T) {
	for _, c := range []struct{ name, keys, tint string }{
		{"rain", `"rain": 1`, "rainTint"},
		{"snow", `"snow": 1`, "snowTint"},
		{"puddles", `"wetness": 1, "puddles": 1`, "rainTint"},
		{"snow cover", `"snowCover": 1`, "snowTint"},
	} {
		plain := draw(t, bareGround(t, c.keys))
		tinted := draw(t, bareGround(t, fmt.Sprintf(`%s, %q: [0.1, 1, 0.1]`, c.keys, c.tint)))
		if gain := greenness(tinted) - greenness(plain); gain < 0.5 {
			t.Errorf("green %s makes the picture only %.2f levels greener", c.name, gain)
		}
	}
}

func TestLargerDropsCoverMoreOfThePicture(t *testing.T) {
	for _, kind := range []string{"rain", "snow", "hail"} {
		covered := func(size float64) float64 {
			keys := fmt.Sprintf(`%q: 1, "dropSize": %v`, kind, size)
			open, sheltered := ownWeather(t, nil, keys, atNoon), ownWeather(t, nil, keys, atNoon+","+underCover)
			return changedShare(draw(t, open), draw(t, sheltered), 16)
		}
		if usual, large := covered(1), covered(3); usual == 0 || large < 1.5*usual {
			t.Errorf("%s covers %.2f%% of the picture, and at three times the size %.2f%%", kind, 100*usual, 100*large)
		}
	}
}

func TestNoHailAndNothingTintedGetsUnderARoof(t *testing.T) {
	for name, keys := range map[string]string{
		"toxic rain": `"rain": 1, "wetness": 1, "puddles": 1, "rainTint": [0.3, 2, 0.1], "dropSize": 2, "wind": 5`,
		"ash":        `"snow": 1, "snowCover": 1, "snowTint": [0.2, 0.2, 0.2], "dropSize": 2, "wind": 5`,
		"hail":       `"hail": 1, "dropSize": 2, "wind": 5`,
	} {
		indoors := func(roofed bool) float64 {
			level := sheets(mgl32.Vec3{}, house(roofed)...)
			as, covered := ownWeather(t, level, keys, atNoon), ownWeather(t, level, keys, atNoon+","+underCover)
			most := 0.0
			for i, eye := range []mgl32.Vec3{{-3, 1.6, -3}, {3, 1.6, 3}, {-3, 2.5, 3}, {3, 0.5, -3}} {
				for _, f := range []*Frame{&as, &covered} {
					f.Camera = Camera{Eye: askew.Mul3x1(eye), Target: mgl32.Vec3{0, 1.8, 0}, FOV: 80}
					f.Motion = f.Time + 1.37*float64(i)
				}
				most = max(most, changedShare(draw(t, as), draw(t, covered), 1))
			}
			return most
		}
		if share := indoors(true); share > 0 {
			t.Errorf("%s shows in %.3f%% of the closed house", name, 100*share)
		}
		if share := indoors(false); share < 0.005 {
			t.Errorf("%s shows in only %.3f%% of the house with its roof off", name, 100*share)
		}
	}
}

// Seen edge on, stones that bounce crowd the air just above the ground.
func TestHailBouncesOffTheGround(t *testing.T) {
	level := sheets(mgl32.Vec3{}, lawn(20))
	open := ownWeather(t, level, `"hail": 1, "dropSize": 2`, atMidnight)
	sheltered := ownWeather(t, level, `"hail": 1, "dropSize": 2`, atMidnight+","+underCover)
	for _, f := range []*Frame{&open, &sheltered} {
		f.Camera, f.Size = Camera{Eye: mgl32.Vec3{0, 0.12, 8}, Target: mgl32.Vec3{0, 0.12, 0}}, image.Pt(480, 270)
	}
	with, without := draw(t, open), draw(t, sheltered)
	gain := func(top, bottom int) float64 {
		rows := image.Rect(0, top, 480, bottom)
		return brightness(with.SubImage(rows)) - brightness(without.SubImage(rows))
	}
	if low, high := gain(122, 133), gain(10, 70); high <= 0 || low < 2*high {
		t.Errorf("stones add %.2f levels just above the ground, and %.2f higher up", low, high)
	}
}

func TestTheRainbowStandsAt42DegreesAndItsSecondBowAt51(t *testing.T) {
	const evening = `"daylight": {"hour": 17.3}`
	bow, plain := ownWeather(t, nil, `"rainbow": 1, "overcast": 1`, evening), ownWeather(t, nil, `"overcast": 1`, evening)
	away := vec3(bow.Weather.Sky(bow.Time).Sun).Mul(-1)
	upward := away.Cross(mgl32.Vec3{0, 1, 0}).Cross(away).Normalize()
	towards := func(degrees float64) mgl32.Vec3 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		return away.Mul(float32(cos)).Add(upward.Mul(float32(sin))).Mul(100)
	}
	for _, f := range []*Frame{&bow, &plain} {
		f.Camera, f.Size = Camera{Target: towards(46), FOV: 24}, image.Pt(32, 480)
	}
	with, without := draw(t, bow), draw(t, plain)
	gainAt := func(degrees float64, measure func(r, g, b float64) float64) float64 {
		_, y, _ := bow.Camera.Project(towards(degrees), bow.Size)
		row := image.Rect(8, int(y)-1, 24, int(y)+2)
		return meanOver(with.SubImage(row), measure) - meanOver(without.SubImage(row), measure)
	}
	peak := func(from, to float64, measure func(r, g, b float64) float64) float64 {
		best := from
		for degrees := from; degrees < to; degrees += 0.1 {
			if gainAt(degrees, measure) > gainAt(best, measure) {
				best = degrees
			}
		}
		return best
	}
	light := func(r, g, b float64) float64 { return 0.2126*r + 0.7152*g + 0.0722*b }
	red := func(r, _, _ float64) float64 { return r }
	blue := func(_, _, b float64) float64 { return b }

	first, second := peak(36, 46, light), peak(46, 56, light)
	if math.Abs(first-42) > 0.5 || math.Abs(second-51) > 0.7 {
		t.Errorf("the bows are brightest at %.1f° and %.1f°", first, second)
	}
	if bright, faint := gainAt(first, light), gainAt(second, light); faint < 2 || bright < 2*faint {
		t.Errorf("the bows add %.1f and %.1f levels", bright, faint)
	}
	if peak(36, 46, red) <= peak(36, 46, blue) || peak(46, 56, red) >= peak(46, 56, blue) {
		t.Error("red is not outside the first bow and inside the second")
	}
	if gain := gainAt(46, light); gain > -1 {
		t.Errorf("the band between the bows changes by %.1f levels, and should be darker", gain)
	}
}

func TestTheAuroraNeedsNightAndAnOpenSky(t *testing.T) {
	sky, ground := image.Rect(0, 0, 192, 50), image.Rect(0, 98, 192, 108)
	gain := func(keys, daylight string, area image.Rectangle) float64 {
		green := func(aurora int) float64 {
			f := ownWeather(t, hillside, fmt.Sprintf(`%s "aurora": %d`, keys, aurora), daylight)
			f.Camera = Camera{Eye: mgl32.Vec3{0, 10, 1400}, Target: mgl32.Vec3{0, 30, 1300}, FOV: 60}
			return greenness(draw(t, f).SubImage(area))
		}
		return green(1) - green(0)
	}
	open := gain("", atMidnight, sky)
	if open < 8 {
		t.Errorf("the night sky is only %.1f levels greener", open)
	}
	if lit := gain("", atMidnight, ground); lit < 1 || lit > open {
		t.Errorf("the ground is %.1f levels greener, and the sky %.1f", lit, open)
	}
	if closed := gain(`"overcast": 1,`, atMidnight, sky); closed > open/5 {
		t.Errorf("a closed sky is %.1f levels greener, and an open one %.1f", closed, open)
	}
	if day := gain("", atNoon, sky); day != 0 {
		t.Errorf("the sky at noon is %.1f levels greener", day)
	}
}

// struck is a level at night, at the peak of a strike at a point.
func struck(t *testing.T, level *scene.Scene, at mgl32.Vec3) Frame {
	t.Helper()
	strikes := fmt.Sprintf(`"strikes": [{"at": %d, "position": [%v, %v, %v]}]`, someTime, at[0], at[1], at[2])
	f := ownWeather(t, level, `"overcast": 1, "sun": 0`, atMidnight+","+strikes)
	f.Time, f.Speed, f.NoFlashes = someTime+0.02, 1, false
	return f
}

func TestTheSideOfAWallThatFacesABoltIsTheBrighter(t *testing.T) {
	level := sheets(mgl32.Vec3{}, house(true)...)
	for _, distance := range []float32{15, -15, 1000} {
		f := struck(t, level, askew.Mul3x1(mgl32.Vec3{distance, 0, 0}))
		wall := func(side float32) float64 {
			middle := askew.Mul3x1(mgl32.Vec3{4 * side, 1.5, 0})
			f.Camera = Camera{Eye: askew.Mul3x1(mgl32.Vec3{9 * side, 1.5, 0}), Target: middle}
			return brightnessAt(t, f, middle)
		}
		side := distance / mgl32.Abs(distance)
		if facing, behind := wall(side), wall(-side); facing < 1.4*behind {
			t.Errorf("with a bolt at %v m, the wall that faces it has %.0f levels, and the other %.0f", distance, facing, behind)
		}
	}
}

func TestAnAuthoredBoltEndsOnItsPosition(t *testing.T) {
	tip := mgl32.Vec3{3, 18, -9}
	f := struck(t, nil, tip)
	f.Speed, f.Size, f.Quality = 0, image.Pt(320, 180), weather.High
	f.Camera = Camera{Eye: mgl32.Vec3{0, 16, 0}, Target: mgl32.Vec3{2, 18.5, -9}}
	if at := brightnessAt(t, f, tip); at < 240 {
		t.Errorf("the point that is struck has %.0f levels", at)
	}
	dark := f
	dark.NoFlashes = true
	below := tip.Sub(mgl32.Vec3{0, 2.5, 0})
	if gain := brightnessAt(t, f, below) - brightnessAt(t, dark, below); gain > 3 {
		t.Errorf("2.5 m below the point that is struck, the picture is %.0f levels brighter", gain)
	}
}
