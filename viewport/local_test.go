package viewport

import (
	"bytes"
	"fmt"
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// passingStorm runs from west to east at 10 m/s, and is over the origin at someTime.
var passingStorm = fmt.Sprintf(`"storms": [{"id": "squall", "preset": "storm", "radius": 400, "feather": 200,
	"path": [[-3000, 0], [3000, 0]], "epochSeconds": %d, "duration": 600, "fadeSeconds": 30}]`, someTime-300)

const thinAir = `"look": {"fogDensity": 0.0002, "fogHeight": 250}`

// levelFrame is a small picture of a level, in a world that has the given keys and a place with the given keys.
func levelFrame(t testing.TB, level *scene.Scene, worldKeys, placeKeys string) Frame {
	t.Helper()
	world, err := weather.Load(fmt.Appendf(nil, `{"format": 2, %s "places": [{"id": "a", %s, %s}]}`, worldKeys, thinAir, placeKeys))
	if err != nil {
		t.Fatal(err)
	}
	return Frame{
		Scene: level, Weather: testkit.Must(world.Sampler("")), Quality: weather.Balanced,
		Time: someTime, Motion: someTime, Size: image.Pt(192, 108), NoFlashes: true,
	}
}

// hillside is brown ground 3 km square. It is level, but for its northern third, which rises by 400 m.
var hillside = func() *scene.Scene {
	ground := scene.Mesh{Material: scene.Material{BaseColor: mgl32.Vec4{0.25, 0.18, 0.1, 1}, Roughness: 0.8}}
	for _, edges := range [][2]mgl32.Vec2{{{1500, 0}, {-500, 0}}, {{-500, 0}, {-1500, 400}}} {
		south, north := edges[0], edges[1] // each is Z and Y
		first := uint32(len(ground.Positions))
		normal := mgl32.Vec3{0, south[0] - north[0], north[1] - south[1]}.Normalize()
		ground.Positions = append(ground.Positions,
			mgl32.Vec3{-1500, south[1], south[0]}, mgl32.Vec3{1500, south[1], south[0]},
			mgl32.Vec3{1500, north[1], north[0]}, mgl32.Vec3{-1500, north[1], north[0]})
		ground.Normals = append(ground.Normals, normal, normal, normal, normal)
		ground.Indices = append(ground.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	return scene.New([]scene.Mesh{ground}, nil)
}()

// brightnessAt is that of the few pixels round a point of the level.
func brightnessAt(t *testing.T, f Frame, point mgl32.Vec3) float64 {
	t.Helper()
	x, y, _ := f.Camera.Project(point, f.Size)
	patch := image.Rect(int(x)-2, int(y)-1, int(x)+3, int(y)+2)
	if !patch.In(image.Rectangle{Max: f.Size}) {
		t.Fatalf("%v is out of view", point)
	}
	return brightness(draw(t, f).SubImage(patch))
}

func TestLookingAtAStormFrom2kmIsDarkerThanLookingAway(t *testing.T) {
	f := levelFrame(t, hillside, "", passingStorm)
	calm := levelFrame(t, hillside, "", `"seed": 1`)
	dimming := func(towards float32) float64 {
		f.Camera = Camera{Eye: mgl32.Vec3{1414, 20, 1414}, Target: mgl32.Vec3{1414 + towards, 250, 1414 + towards}}
		calm.Camera = f.Camera
		return brightness(draw(t, calm)) - brightness(draw(t, f))
	}
	if at, away := dimming(-1414), dimming(1414); at < 20 || away > 2 {
		t.Errorf("the storm darkens the view of it by %.1f levels, and the view away by %.1f", at, away)
	}
	away := brightness(draw(t, f))
	f.Camera.Target = mgl32.Vec3{0, 250, 0}
	if at := brightness(draw(t, f)); at > away-15 {
		t.Errorf("the brightness is %.0f towards the storm and %.0f away", at, away)
	}
}

func TestInsideAStormIsTheFullStorm(t *testing.T) {
	inside := levelFrame(t, hillside, "", passingStorm)
	held := levelFrame(t, hillside, "", `"weather": {"preset": "storm"}`)
	inside.Camera = Camera{Eye: mgl32.Vec3{0, 3, 0}, Target: mgl32.Vec3{0, 2, -10}}
	held.Camera = inside.Camera
	got, want := draw(t, inside), draw(t, held)
	if difference := brightness(got) - brightness(want); difference < -5 || difference > 5 {
		t.Errorf("it is %.1f levels brighter than a storm over the whole place", difference)
	}
}

func TestAStormShadesTheGroundAndLeavesItWet(t *testing.T) {
	f := levelFrame(t, hillside, "", `"daylight": {"hour": 12, "latitude": 0}, `+passingStorm)
	f.Time += 80
	f.Camera = Camera{Eye: mgl32.Vec3{0, 330, 1400}, Target: mgl32.Vec3{0, 0, 0}, FOV: 70}
	dry := brightnessAt(t, f, mgl32.Vec3{-300, 0, 750})
	if trail := brightnessAt(t, f, mgl32.Vec3{-300, 0, 100}); trail > dry-3 && trail < dry+3 {
		t.Errorf("the brightness is %.0f on the trail and %.0f beside it", trail, dry)
	}
	if shaded := brightnessAt(t, f, mgl32.Vec3{700, 0, 450}); shaded > dry-30 {
		t.Errorf("the brightness is %.0f under the cloud and %.0f in the sun", shaded, dry)
	}
}

func TestGroundIsWhiteAboveTheSnowLineAndNotBelow(t *testing.T) {
	f := levelFrame(t, hillside, `"climate": {"lapse": 60},`, `"weather": {"source": "climate"}, "ground": {"snowpack": true}`)
	f.Camera = Camera{Eye: mgl32.Vec3{0, 500, 100}, Target: mgl32.Vec3{0, 150, -850}, FOV: 70}
	high, low := weather.Vec3{0, 360, -1400}, weather.Vec3{0, 20, -550}
	const day = 86400
	for days := range 365 {
		f.Time = someTime + float64(days*day)
		above, below := f.Weather.AtPoint(f.Time, high), f.Weather.AtPoint(f.Time, low)
		if above.Ground.Snow < 0.99 || below.Ground.Snow > 0 || above.Look.CloudCover > 0.5 {
			continue
		}
		if white, bare := brightnessAt(t, f, vec3(high)), brightnessAt(t, f, vec3(low)); white < 190 || bare > white-40 {
			t.Errorf("the brightness is %.0f above the snow line and %.0f below", white, bare)
		}
		return
	}
	t.Fatal("no fair day of the year has a snow line on the hill")
}

func TestFogLiesInItsZoneAndBelowItsTop(t *testing.T) {
	const marsh = `"zones": [{"id": "marsh", "preset": "fog_heavy", "below": 40, "feather": 30,
		"outline": [[-900, -1400], [-100, -1400], [-100, 200], [-900, 200]]}]`
	f, calm := levelFrame(t, hillside, "", marsh), levelFrame(t, hillside, "", `"seed": 1`)
	f.Camera = Camera{Eye: mgl32.Vec3{0, 400, 900}, Target: mgl32.Vec3{0, 100, -500}}
	calm.Camera = f.Camera
	for _, c := range []struct {
		name  string
		point mgl32.Vec3
		foggy bool
	}{
		{"in the marsh", mgl32.Vec3{-450, 0, -200}, true},
		{"beside it", mgl32.Vec3{450, 0, -200}, false},
		{"on the hill above it", mgl32.Vec3{-450, 280, -1200}, false},
	} {
		if paler := brightnessAt(t, f, c.point) - brightnessAt(t, calm, c.point); (paler > 10) != c.foggy {
			t.Errorf("the ground %s is %.1f levels paler", c.name, paler)
		}
	}
}

func TestEachBankOfFogHasItsOwnTint(t *testing.T) {
	const presets = `"presets": {"poison": {"fogDensity": 40, "fogTint": [0.2, 0.9, 0.2], "fogTintAmount": 1},
		"spell": {"fogDensity": 40, "fogTint": [0.2, 0.2, 0.9], "fogTintAmount": 1}},`
	const zones = `"zones": [{"id": "west", "preset": "poison", "outline": [[-900, -450], [-200, -450], [-200, 200], [-900, 200]]},
		{"id": "east", "preset": "spell", "outline": [[200, -450], [900, -450], [900, 200], [200, 200]]}]`
	f := levelFrame(t, hillside, presets, zones)
	f.Camera = Camera{Eye: mgl32.Vec3{0, 900, 900}, Target: mgl32.Vec3{0, 0, -200}}
	seen := draw(t, f)
	for x, channel := range map[float32]int{-550: 1, 550: 2} {
		column, row, _ := f.Camera.Project(mgl32.Vec3{x, 50, -100}, f.Size)
		pixel := seen.Pix[seen.PixOffset(int(column), int(row)):][:3]
		if int(pixel[channel]) < int(max(pixel[0], pixel[3-channel]))+20 {
			t.Errorf("the fog at X = %v is %v", x, pixel)
		}
	}
}

func TestNothingPopsAsAStormPassesOver(t *testing.T) {
	f := levelFrame(t, hillside, "", `"weather": {"staged": true}, `+passingStorm)
	f.Size, f.ReducedMotion = image.Pt(64, 36), true
	f.Camera = Camera{Eye: mgl32.Vec3{0, 3, 0}, Target: mgl32.Vec3{-10, 4, -10}}
	var last float64
	for step := range 161 {
		f.Time = someTime - 80 + float64(step)/2
		now := brightness(draw(t, f))
		if step > 0 && (now-last > 6 || last-now > 6) {
			t.Errorf("%g s before the storm's middle, the brightness jumps from %.0f to %.0f", someTime-f.Time, last, now)
		}
		last = now
	}
}

func TestLocalWeatherDependsOnNoEarlierFrame(t *testing.T) {
	f := levelFrame(t, hillside, "", passingStorm)
	f.Camera = Camera{Eye: mgl32.Vec3{1200, 200, 1400}, Target: mgl32.Vec3{0, 250, 0}}
	later := f
	later.Time += 100
	other := levelFrame(t, hillside, "", `"zones": [{"id": "z", "preset": "snow", "outline": [[0, 0], [900, 0], [0, 900]]}]`)
	other.Camera = f.Camera
	first := draw(t, f)
	for _, before := range []Frame{later, other, villageFrame(t)} {
		draw(t, before)
		if !bytes.Equal(draw(t, f).Pix, first.Pix) {
			t.Error("the same frame gives another picture")
		}
	}
}

func TestOnlyAZoneWiderThanACloudClosesTheSkyOverIt(t *testing.T) {
	// bluest is the most that the sky over the zone shows through, as the clouds pass.
	bluest := func(halfWidth int) (most float64) {
		f := levelFrame(t, hillside, "", fmt.Sprintf(`"clouds": {"height": 1200, "size": 700}, "zones": [{"id": "moor", "preset": "overcast", "feather": 30,
			"outline": [[-%[1]d, -%[1]d], [%[1]d, -%[1]d], [%[1]d, %[1]d], [-%[1]d, %[1]d]]}]`, halfWidth))
		f.Camera = Camera{Eye: mgl32.Vec3{0, 20, 1400}, Target: mgl32.Vec3{0, 1200, -150}}
		for range 8 {
			f.Time += 900
			f.Motion = f.Time
			most = max(most, -redness(around(f, draw(t, f), f.Camera.Target, 2)))
		}
		return most
	}
	if small, wide := bluest(200), bluest(1000); small < 80 || wide > 50 {
		t.Errorf("at its bluest, the sky is %.0f levels blue over a small overcast zone, and %.0f over a wide one", small, wide)
	}
}

func TestADeckOverAZoneIsDarkerThanTheFairWeatherCloudsRoundIt(t *testing.T) {
	f := levelFrame(t, hillside, "", `"zones": [{"id": "moor", "preset": "rain", "outline": [[-1200, -1400], [1200, -1400], [1200, 1000], [-1200, 1000]]}]`)
	f.Camera = Camera{Eye: mgl32.Vec3{0, 20, 1450}, Target: mgl32.Vec3{0, 1200, 0}, FOV: 20}
	if deck := brightness(draw(t, f)); deck > 165 {
		t.Errorf("the deck's underside has a brightness of %.0f", deck)
	}
}
