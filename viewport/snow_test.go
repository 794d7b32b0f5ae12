package viewport

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// snowed holds a full cover, with no shadows, in a wind from a bearing.
func snowed(windFrom float64) edit {
	return func(p *weather.Place) { p.Look.SnowCover, p.Look.WindFrom, p.Look.ShadowStrength = 1, windFrom, 0 }
}

// snowHeight measures how much of a thin red post the snow has buried, in metres. The post is at a spot, in a yard with other meshes.
func snowHeight(t *testing.T, x, z float32, others []scene.Mesh, change func(*Frame), edits ...edit) float64 {
	t.Helper()
	const postHeight = 1.5
	post := panel(matte(0.8, 0.02, 0.02), mgl32.Vec3{x, postHeight / 2, z}, mgl32.Vec3{0.05, 0, 0}, mgl32.Vec3{0, postHeight / 2, 0})
	f := yardFrame(t, yard(append(others, post)...), edits...)
	f.Camera, f.Quality = Camera{Eye: mgl32.Vec3{x, 1.2, z + 2.5}, Target: mgl32.Vec3{x, postHeight / 2, z}}, weather.High
	if change != nil {
		change(&f)
	}
	picture := draw(t, f)
	for y := float32(0.02); y < postHeight; y += 0.01 {
		if redness(around(f, picture, mgl32.Vec3{x, y, z}, 1)) > 60 {
			return float64(y)
		}
	}
	return postHeight
}

func TestDeepSnowIsThickerThanShallow(t *testing.T) {
	// The snowpack grows while heavy snow falls in a frost.
	after := func(hours float64) (depth, drawn float64) {
		drawn = snowHeight(t, 0, 0, nil, func(f *Frame) {
			ended := f.Time - 7200
			began := ended - 3600*hours
			diary := fmt.Appendf(nil, `{"recording": 1, "observations": [
				{"time": %.0f, "state": "clear", "temperature": -5}, {"time": %.0f, "state": "snow_heavy", "temperature": -5},
				{"time": %.0f, "state": "snow_heavy", "temperature": -5}, {"time": %.0f, "state": "clear", "temperature": -5}]}`,
				began-600, began, ended, ended+600)
			world := testkit.Must(weather.Load([]byte(`{"format": 2, "places": [{"id": "yard", "daylight": {"hour": 12},
				"weather": {"source": "recording", "recording": "diary.json"}, "ground": {"snowpack": true}}]}`),
				weather.WithAssets(func(string) ([]byte, error) { return diary, nil })))
			f.Weather = testkit.Must(world.Sampler(""))
			depth = f.Weather.At(f.Time).Ground.SnowDepth
		})
		return depth, drawn
	}
	shallowDepth, shallow := after(5)
	deepDepth, deep := after(30)
	if deep < shallow+0.15 || math.Abs(shallow-shallowDepth) > 0.06 || math.Abs(deep-deepDepth) > 0.3*deepDepth {
		t.Errorf("snowpacks of %.2f and %.2f m are drawn %.2f and %.2f m thick", shallowDepth, deepDepth, shallow, deep)
	}
	light, full := snowHeight(t, 0, 0, nil, nil, lookKey("snowCover", 0.4)), snowHeight(t, 0, 0, nil, nil, snowed(0))
	if light > 0.04 || full < 0.1 {
		t.Errorf("with no snowpack, a light cover is %.2f m thick and a full one %.2f m", light, full)
	}
}

func TestSnowDriftsInTheLee(t *testing.T) {
	// A wall with a flat top runs north and south, to the west of the post.
	wall := []scene.Mesh{level(matte(0.3, 0.3, 0.3), mgl32.Vec3{-1.5, 1.2, -2}, 0.2, 5)}
	if lee, windward := snowHeight(t, 0, 0, wall, nil, snowed(270)), snowHeight(t, 0, 0, wall, nil, snowed(90)); lee < windward+0.08 {
		t.Errorf("snow is %.2f m thick in the lee of a wall and %.2f m to windward", lee, windward)
	}
}

func TestNoSnowOrPuddleLiesOnShallowWater(t *testing.T) {
	// Snow as thick as a full cover would stand out of this pond, if it lay on the bed.
	pond := withRole(matte(0.02, 0.05, 0.3), scene.Water)
	s := yard(level(pond, mgl32.Vec3{0, 0.05, 0}, 8, 8))
	picture := func(edits ...edit) *image.RGBA {
		f := yardFrame(t, s, edits...)
		f.Camera, f.Quality = Camera{Eye: mgl32.Vec3{0, 4, 2}}, weather.High
		return draw(t, f)
	}
	for _, key := range []string{"snowCover", "puddles"} {
		if share := changedShare(picture(), picture(lookKey(key, 1.0)), 25); share > 0.002 {
			t.Errorf("%s changes %.3f of a pond", key, share)
		}
	}
}

func TestSnowThinsSoftlyTowardsCoverAndLeavesNoRingRoundAPost(t *testing.T) {
	roof := level(matte(0.3, 0.3, 0.3), mgl32.Vec3{-4, 3, 0}, 4, 6)
	lantern := level(matte(0.3, 0.3, 0.3), mgl32.Vec3{2, 1, 0}, 0.15, 0.15)
	for _, q := range []weather.Quality{weather.Performance, weather.High} {
		f := yardFrame(t, yard(roof, lantern), snowed(0))
		f.Camera, f.Quality = Camera{Eye: mgl32.Vec3{0.5, 2, 3}, Target: mgl32.Vec3{0.5, 0, 0}}, q
		picture := draw(t, f)
		at := func(x float32) float64 { return brightness(around(f, picture, mgl32.Vec3{x, 0, 0}, 2)) }
		bare, white, feather := at(-0.7), at(1.2), 0.0
		for x := float32(-0.7); x < 1.2; x += 0.02 {
			if share := (at(x) - bare) / (white - bare); share > 0.15 && share < 0.85 {
				feather += 0.02
			}
		}
		if white < bare+35 || feather < 0.18 || at(2) < white-15 {
			t.Errorf("%v: snow goes from %.0f to %.0f levels over %.2f m, and is %.0f under a small prop", q, bare, white, feather, at(2))
		}
	}
}

func TestNoSnowClingsToACliffWhoseNormalsPointUp(t *testing.T) {
	s := scene.New([]scene.Mesh{terrain(func(x, z float64) float64 { return min(max(-16*z, 0), 8) })}, nil)
	for _, q := range []weather.Quality{weather.Performance, weather.High} {
		cliff := func(edits ...edit) *image.RGBA {
			f := yardFrame(t, s, edits...)
			f.Camera, f.Quality = Camera{Eye: mgl32.Vec3{1, 4, 5}, Target: mgl32.Vec3{0, 4, 0}}, q
			return draw(t, f)
		}
		if share := changedShare(cliff(), cliff(lookKey("snowCover", 1.0)), 20); share > 0.005 {
			t.Errorf("%v: snow whitens %.3f of the cliff", q, share)
		}
	}
}

func TestSnowBlowsOnlyWhereItLiesInAWind(t *testing.T) {
	blows := func(blowing, cover, wind float64) float64 {
		f := yardFrame(t, yard())
		keys := fmt.Sprintf(`"blowingSnow": %v, "snowCover": %v, "wind": %v`, blowing, cover, wind)
		f.Weather = ownWeather(t, f.Scene, keys, atNoon).Weather
		return moved(t, f, image.Rect(0, f.Size.Y/2, f.Size.X, f.Size.Y))
	}
	if on, off, bare, calm := blows(1, 1, 8), blows(0, 1, 8), blows(1, 0, 8), blows(1, 1, 0); on < 0.15 || off+bare+calm > 0 {
		t.Errorf("%.3f of the ground moves in blowing snow, %.3f with that off, %.3f with none lying and %.3f in a calm", on, off, bare, calm)
	}
}

// thickSnowShows is the share of a frame that differs clearly from the same frame with flat snow.
func thickSnowShows(t *testing.T, f Frame) float64 {
	f.Quality = weather.High
	snow := func(thick bool) *image.RGBA {
		s, picture := newShot(f), image.NewRGBA(image.Rectangle{Max: f.Size})
		s.values.SetFlag("snowSheet", thick)
		onPainter(t, func(p *painter) error { return p.paint(s, picture) })
		return picture
	}
	return changedShare(snow(true), snow(false), 10)
}

func TestThickSnowBreaksIntoNoShardsOnFarBumps(t *testing.T) {
	// The bumps are shaded as level ground, so any facet of the sheet stands out.
	bumps := terrain(func(x, z float64) float64 { return 0.6 * math.Sin(1.4*x) * math.Sin(1.4*z) })
	f := yardFrame(t, scene.New([]scene.Mesh{bumps}, nil), snowed(0))
	f.Camera = Camera{Eye: mgl32.Vec3{0, 40, 30}, FOV: 10}
	if share := thickSnowShows(t, f); share > 0.002 {
		t.Errorf("facets show in %.3f of the picture", share)
	}
}

func TestThickSnowLiesOnAWideLedgeButNotOnANarrowOne(t *testing.T) {
	onLedge := func(width float32) float64 {
		f := yardFrame(t, scene.New([]scene.Mesh{level(matte(0.3, 0.3, 0.3), mgl32.Vec3{}, 5, width/2)}, nil), snowed(0))
		f.Camera = Camera{Eye: mgl32.Vec3{0, 0.5, 2.5}}
		return thickSnowShows(t, f)
	}
	if narrow, wide := onLedge(0.5), onLedge(1.5); narrow > 0.002 || wide < 0.02 {
		t.Errorf("thick snow shows in %.3f of the picture on a narrow ledge, and %.3f on a wide one", narrow, wide)
	}
}

func TestSnowLeavesNoRingRoundABroadProp(t *testing.T) {
	table := level(matte(0.3, 0.3, 0.3), mgl32.Vec3{-2, 0.8, 0}, 2, 2)
	darkGround := level(matte(0.02, 0.02, 0.02), mgl32.Vec3{}, 40, 40)
	f := yardFrame(t, scene.New([]scene.Mesh{table, darkGround}, nil), snowed(90), lookKey("snowCover", 0.6))
	f.Camera = Camera{Eye: mgl32.Vec3{0, 3, 3}}
	picture := draw(t, f)
	at := func(x float32) float64 { return brightness(around(f, picture, mgl32.Vec3{x, 0, 0}, 2)) }
	for x := float32(0.15); x < 1; x += 0.1 {
		if at(x) < at(2)-30 {
			t.Errorf("the ground has a brightness of %.0f at %.2f m from a table, and %.0f in the open", at(x), x, at(2))
		}
	}
}

func TestNoSnowLiesInAPondBetweenItsWalls(t *testing.T) {
	water := withRole(matte(0.02, 0.05, 0.3), scene.Water)
	water.AlphaMode, water.BaseColor[3] = scene.Blend, 0.3
	wall := func(z float32) scene.Mesh { return level(matte(0.3, 0.3, 0.3), mgl32.Vec3{0, 0.3, z}, 8, 0.2) }
	s := yard(level(water, mgl32.Vec3{0, 0.2, 0}, 8, 0.5), wall(-0.6), wall(0.6))
	pond := func(edits ...edit) *image.RGBA {
		f := yardFrame(t, s, edits...)
		f.Camera = Camera{Eye: mgl32.Vec3{0, 6, 1}, Target: mgl32.Vec3{0, 0.2, 0}, FOV: 7}
		return draw(t, f)
	}
	if share := changedShare(pond(), pond(lookKey("snowCover", 1.0)), 25); share > 0.002 {
		t.Errorf("snow changes %.3f of the pond", share)
	}
}

func TestSnowLeavesNoRingRoundAFarHouse(t *testing.T) {
	// Two sheds make the level so large that only the part near the camera's target has fine shelter.
	shed := func(x float32) scene.Mesh { return level(matte(0.3, 0.3, 0.3), mgl32.Vec3{x, 4, 0}, 4, 4) }
	s := scene.New([]scene.Mesh{shed(0), shed(400), level(matte(0.02, 0.02, 0.02), mgl32.Vec3{200, 0, 0}, 220, 220)}, nil)
	f := yardFrame(t, s, snowed(0))
	f.Camera, f.Size = Camera{Eye: mgl32.Vec3{-20, 24, 0}, Target: mgl32.Vec3{180, -216, 0}}, image.Pt(384, 216)
	picture := draw(t, f)
	at := func(z float32) float64 { return brightness(around(f, picture, mgl32.Vec3{0, 0, z}, 2)) }
	if beside, open := at(5.3), at(12); beside < open-30 {
		t.Errorf("the ground has a brightness of %.0f just outside the roof, and %.0f in the open", beside, open)
	}
}

func TestNoSnowBlowsInOverAGreenFloorIndoors(t *testing.T) {
	s := yard(level(matte(0.3, 0.3, 0.3), mgl32.Vec3{0, 3, 0}, 3, 3), level(matte(0.02, 0.2, 0.05), mgl32.Vec3{0, 0.02, 0}, 3, 3))
	floor := func(edits ...edit) float64 {
		f := yardFrame(t, s, edits...)
		f.Camera = Camera{Eye: mgl32.Vec3{0, 1.6, 0}, Target: mgl32.Vec3{2.5, 0, 0}}
		return brightness(patchAt(t, f, 2.5, 0, 0))
	}
	if gain := floor(lookKey("snowCover", 1.0)) - floor(); gain > 10 {
		t.Errorf("snow brightens the floor by %.0f levels, half a metre inside the room", gain)
	}
}

func TestNoSnowLiesInTheShallowsFarFromTheCamera(t *testing.T) {
	water := withRole(matte(0.02, 0.05, 0.3), scene.Water)
	water.AlphaMode, water.BaseColor[3] = scene.Blend, 0.3
	post := func(x float32) scene.Mesh { return level(matte(0.3, 0.3, 0.3), mgl32.Vec3{x, 4, 30}, 1, 1) }
	bed := level(matte(0.1, 0.1, 0.1), mgl32.Vec3{200, 0, 0}, 220, 220)
	s := scene.New([]scene.Mesh{post(0), post(400), bed, level(water, mgl32.Vec3{200, 0.2, 0}, 220, 220)}, nil)
	shallows := func(edits ...edit) float64 {
		f := yardFrame(t, s, edits...)
		f.Camera = Camera{Eye: mgl32.Vec3{0, 100, 0}, Target: mgl32.Vec3{10, 90, 0}}
		return brightness(patchAt(t, f, 100, 0, 0))
	}
	if gain := shallows(lookKey("snowCover", 1.0)) - shallows(); gain > 15 {
		t.Errorf("snow brightens the shallows by %.0f levels", gain)
	}
}

func TestASteepGrassBankIsFrostedButAGreenWallIsNot(t *testing.T) {
	// keptColour is the share of its colour that a green face keeps under snow. Its top leans back so many metres in two.
	keptColour := func(lean float32) float64 {
		middle := mgl32.Vec3{0, 1, 0}
		face := panel(matte(0.1, 0.4, 0.05), middle, mgl32.Vec3{2, 0, 0}, mgl32.Vec3{0, 1, -lean / 2})
		colour := func(edits ...edit) float64 {
			f := yardFrame(t, yard(face), edits...)
			f.Camera, f.Quality = Camera{Eye: mgl32.Vec3{0, 1, 4}, Target: middle}, weather.Balanced
			return colourfulness(around(f, draw(t, f), middle, 4))
		}
		return colour(lookKey("snowCover", 1.0)) / colour()
	}
	if bank, wall := keptColour(0.15), keptColour(0); bank > 0.6 || wall < 0.9 {
		t.Errorf("the bank keeps %.2f of its colour, and the wall %.2f", bank, wall)
	}
}
