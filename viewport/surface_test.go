package viewport

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

func matte(r, g, b float32) scene.Material {
	return scene.Material{BaseColor: mgl32.Vec4{r, g, b, 1}, Roughness: 0.8}
}

// panel is a rectangle with half sides right and up, whose front is towards right × up.
func panel(m scene.Material, centre, right, up mgl32.Vec3) scene.Mesh {
	n := right.Cross(up).Normalize()
	return scene.Mesh{
		Material:  m,
		Positions: []mgl32.Vec3{centre.Sub(right).Sub(up), centre.Add(right).Sub(up), centre.Add(right).Add(up), centre.Sub(right).Add(up)},
		Normals:   []mgl32.Vec3{n, n, n, n},
		UVs:       []mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
}

// yardWall stands on the origin, two metres square and facing south.
func yardWall(m scene.Material) scene.Mesh {
	return panel(m, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0})
}

// yard is wide grey ground with a red wall, or with the given meshes instead.
func yard(meshes ...scene.Mesh) *scene.Scene {
	if meshes == nil {
		meshes = append(meshes, yardWall(matte(0.8, 0.02, 0.02)))
	}
	ground := panel(matte(0.3, 0.3, 0.3), mgl32.Vec3{}, mgl32.Vec3{200, 0, 0}, mgl32.Vec3{0, 0, -200})
	return scene.New(append(meshes, ground), nil)
}

func yardFrame(t *testing.T, s *scene.Scene, edits ...edit) Frame {
	f := villageFrame(t, append([]edit{mood(weather.Noon)}, edits...)...)
	f.Scene, f.Camera = s, Camera{Eye: mgl32.Vec3{0, 2, 6}, Target: mgl32.Vec3{0, 0.3, 0}}
	return f
}

// patchAt draws a frame and returns the few pixels round a point in the world.
func patchAt(t *testing.T, f Frame, x, y, z float32) image.Image {
	t.Helper()
	px, py, _ := f.Camera.Project(mgl32.Vec3{x, y, z}, f.Size)
	area := image.Rect(-2, -2, 2, 2).Add(image.Pt(int(px), int(py)))
	if !area.In(image.Rectangle{Max: f.Size}) {
		t.Fatalf("%v, %v, %v is out of the picture", x, y, z)
	}
	return draw(t, f).SubImage(area)
}

func TestMaterials(t *testing.T) {
	// The top half is solid red, and the bottom half a clear blue.
	halves := &scene.Texture{Image: image.NewNRGBA(image.Rect(0, 0, 1, 2)), Nearest: true}
	halves.Image.SetNRGBA(0, 0, color.NRGBA{255, 0, 0, 255})
	halves.Image.SetNRGBA(0, 1, color.NRGBA{0, 0, 255, 64})
	bottom := map[scene.AlphaMode]float64{}
	for _, mode := range []scene.AlphaMode{scene.Opaque, scene.Mask, scene.Blend} {
		m := matte(1, 1, 1)
		m.Texture, m.AlphaMode, m.AlphaCutoff = halves, mode, 0.5
		f := yardFrame(t, yard(yardWall(m)), lookKey("shadowStrength", 0.0))
		if top := redness(patchAt(t, f, 0, 1.5, 0)); top < 100 {
			t.Errorf("mode %d: the red half has a redness of %.0f", mode, top)
		}
		bottom[mode] = redness(patchAt(t, f, 0, 0.5, 0))
	}
	if opaque, blend, mask := bottom[scene.Opaque], bottom[scene.Blend], bottom[scene.Mask]; opaque > blend-30 || blend > mask-20 || mask < -25 {
		t.Errorf("the blue half's redness is %.0f opaque, %.0f blended and %.0f masked", opaque, blend, mask)
	}
}

func TestOnlyDoubleSidedMaterialsShowFromBehind(t *testing.T) {
	for _, both := range []bool{false, true} {
		m := matte(0.8, 0.02, 0.02)
		m.DoubleSided = both
		f := yardFrame(t, yard(yardWall(m)))
		f.Camera.Eye[2] *= -1
		if got := redness(patchAt(t, f, 0, 1, 0)); (got > 40) != both {
			t.Errorf("double sided %v: redness %.0f", both, got)
		}
	}
}

func TestAShadowFallsAwayFromTheSunAndNowhereElse(t *testing.T) {
	for _, q := range weather.Qualities() {
		f, unshadowed := yardFrame(t, yard()), yardFrame(t, yard(), lookKey("shadowStrength", 0.0))
		f.Quality, unshadowed.Quality = q, q
		f.Camera.Eye, unshadowed.Camera.Eye = mgl32.Vec3{4, 6, 2}, mgl32.Vec3{4, 6, 2}
		loss := func(x, y, z float32) float64 {
			return brightness(patchAt(t, unshadowed, x, y, z)) - brightness(patchAt(t, f, x, y, z))
		}
		if north, south, wall := loss(0.3, 0, -1.6), loss(0, 0, 1.5), loss(0, 1, 0); north < 40 || south > 1 || wall > 1 {
			t.Errorf("%v: shadow takes %.0f levels north of the wall, %.0f south of it and %.0f on it", q, north, south, wall)
		}
	}
}

func TestLampsComeOnAtNight(t *testing.T) {
	gain := func(m weather.Mood, kind scene.LightKind, x float32) float64 {
		lit := yard()
		lit.Lights = []scene.Light{{Kind: kind, Position: mgl32.Vec3{0, 2, 1.5}, Color: mgl32.Vec3{1, 1, 1}, Intensity: 9, Range: 12,
			Direction: mgl32.Vec3{0, -1, 0}, InnerCone: 0.3, OuterCone: 0.4, NightOnly: true}}
		return brightness(patchAt(t, yardFrame(t, lit, mood(m)), x, 0, 1.5)) - brightness(patchAt(t, yardFrame(t, yard(), mood(m)), x, 0, 1.5))
	}
	if day, night := gain(weather.Noon, scene.PointLight, 2), gain(weather.Night, scene.PointLight, 2); day != 0 || night < 20 {
		t.Errorf("a lamp adds %.0f levels by day and %.0f at night", day, night)
	}
	if inside, outside := gain(weather.Night, scene.SpotLight, 0), gain(weather.Night, scene.SpotLight, 2); inside < 40 || outside > 5 {
		t.Errorf("a spot adds %.0f levels inside its cone and %.0f outside", inside, outside)
	}
}

func TestPuddlesRippleOnlyInRainAndRepeat(t *testing.T) {
	moved := func(rain, seconds float64) float64 {
		a := yardFrame(t, yard(), lookKey("puddles", 1.0), lookKey("rain", rain))
		b := a
		b.Motion += seconds
		return changedShare(draw(t, a), draw(t, b), 3)
	}
	if still, raining, repeat := moved(0, 0.3), moved(0.05, 0.3), moved(0.05, weather.RepeatSeconds); still > 0 || raining < 0.02 || repeat > 0.001 {
		t.Errorf("%.3f of the picture moves with no rain, %.3f in rain, and %.3f over the repeat", still, raining, repeat)
	}
}

func TestSnowSettlesOnWhatFacesUp(t *testing.T) {
	bare, snowy := yardFrame(t, yard()), yardFrame(t, yard(), lookKey("snowCover", 1.0))
	if gain := brightness(patchAt(t, snowy, 2, 0, 1)) - brightness(patchAt(t, bare, 2, 0, 1)); gain < 35 {
		t.Errorf("snow brightens the ground by only %.0f", gain)
	}
	if wall := redness(patchAt(t, snowy, 0, 1, 0)); wall < 100 {
		t.Errorf("snow has left the wall a redness of %.0f", wall)
	}
}

func TestAVolumeWhitensItsOwnFootprint(t *testing.T) {
	v := weather.NewVolume()
	v.Kind, v.Position, v.Bounds = weather.Snow, weather.Vec3{2.5, 2, 1}, weather.Vec3{1, 2, 1}
	bare, f := yardFrame(t, yard()), yardFrame(t, yard(), func(p *weather.Place) { p.Volumes = []weather.Volume{v} })
	gain := func(x float32) float64 {
		return brightness(patchAt(t, f, x, 0, 1)) - brightness(patchAt(t, bare, x, 0, 1))
	}
	if inside, outside := gain(2.5), gain(-2.5); inside < 35 || outside > 1 {
		t.Errorf("the ground gains %.0f levels under the volume and %.0f away from it", inside, outside)
	}
	f.Hidden.Volumes = []int{0}
	if hidden := gain(2.5); hidden > 1 {
		t.Errorf("a hidden volume adds %.0f levels", hidden)
	}
}

func TestNoShadowLiesOnOpenGroundFarDownSun(t *testing.T) {
	for _, quality := range everyQuality[:3] {
		ground := func(shadowStrength float64) *image.RGBA {
			f := yardFrame(t, yard(), lookKey("cloudCover", 0.0), lookKey("fogVolumetric", 0.0), lookKey("shadowStrength", shadowStrength))
			f.Camera, f.Quality = Camera{Eye: mgl32.Vec3{0, 8, -6.9}, Target: mgl32.Vec3{0, 0, -7}}, quality
			return draw(t, f)
		}
		if share := changedShare(ground(1), ground(0), 6); share > 0 {
			t.Errorf("%v: %.3f of the ground beyond a wall's shadow is shaded", quality, share)
		}
	}
}
