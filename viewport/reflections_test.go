package viewport

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

func TestPuddlesMirrorTheScene(t *testing.T) {
	for _, q := range []weather.Quality{weather.Performance, weather.High} {
		dry, wet := yardFrame(t, yard()), yardFrame(t, yard(), lookKey("puddles", 1.0), lookKey("wetness", 1.0))
		dry.Quality, wet.Quality = q, q
		gain := func(x float32) float64 {
			return redness(patchAt(t, wet, x, -1, 0)) - redness(patchAt(t, dry, x, -1, 0))
		}
		if below, beside := gain(0), gain(3); below < 20 || beside > 0 {
			t.Errorf("%v: water adds %.0f of red below the wall, and %.0f beside it", q, below, beside)
		}
	}
}

func TestAReflectionStaysPutOnGroundWhoseNormalsLean(t *testing.T) {
	floor := level(matte(0.1, 0.1, 0.1), mgl32.Vec3{}, 30, 30)
	floor.Material.Roughness = 0.3
	for i := range floor.Normals {
		floor.Normals[i] = mgl32.Vec3{0, 1, 0.2}.Normalize()
	}
	f := yardFrame(t, scene.New([]scene.Mesh{floor, yardWall(matte(0.8, 0.02, 0.02))}, nil), lookKey("wetness", 1.0))
	f.Camera = Camera{Eye: mgl32.Vec3{0, 2, 8}, Target: mgl32.Vec3{0, -1, 0}}
	if atFoot, beyond := redness(patchAt(t, f, 0, -0.6, 0)), redness(patchAt(t, f, 0, -2.8, 0)); atFoot < 10 || beyond > 0 {
		t.Errorf("the ground has a redness of %.0f at the foot of a red wall, and %.0f beyond its reflection", atFoot, beyond)
	}
}

// redCliff stands on the X axis, and fills the reflection of whatever is in front of it.
func redCliff() scene.Mesh {
	return panel(matte(0.8, 0.02, 0.02), mgl32.Vec3{0, 5, 0}, mgl32.Vec3{15, 0, 0}, mgl32.Vec3{0, 5, 0})
}

// skyShare is the share of part of a picture that is clearly blue.
func skyShare(part image.Image) float64 {
	return meanOver(part, func(r, _, b float64) float64 {
		if b > r+15 {
			return 1
		}
		return 0
	})
}

func TestAShadedWallIsMirroredShaded(t *testing.T) {
	// The roof is high enough to be out of the picture, and its shadow covers the wall at noon.
	roof := level(matte(0.3, 0.3, 0.3), mgl32.Vec3{0, 10, 7}, 20, 7)
	mirrored := func(shadowStrength float64) float64 {
		s := scene.New([]scene.Mesh{redCliff(), roof, blackSea()}, nil)
		f := yardFrame(t, s, lookKey("windSpeed", 0.0), lookKey("cloudCover", 0.0), lookKey("shadowStrength", shadowStrength))
		f.Camera = Camera{Eye: mgl32.Vec3{0, 1, 8}, Target: mgl32.Vec3{0, 0, 0}}
		return redness(patchAt(t, f, 0, -1, 0))
	}
	if shaded, sunlit := mirrored(1), mirrored(0); shaded > 0.75*sunlit {
		t.Errorf("a red wall's reflection has a redness of %.0f in shadow, and %.0f in the sun", shaded, sunlit)
	}
}

func TestTheJointsOfPavingMirrorWhatItsSlabsDo(t *testing.T) {
	stone := matte(0.02, 0.02, 0.02)
	stone.Roughness = 0.3
	meshes := []scene.Mesh{redCliff(), level(stone, mgl32.Vec3{0, -0.035, 0}, 15, 15)}
	// The joints run slantwise, so that the eye sees into them.
	for x := float32(-12); x < 12; x += 0.6 {
		meshes = append(meshes, panel(stone, mgl32.Vec3{x, 0, 4}, mgl32.Vec3{0.22, 0, 0}, mgl32.Vec3{2, 0, -4}))
	}
	f := yardFrame(t, scene.New(meshes, nil), lookKey("wetness", 1.0))
	f.Camera, f.Quality, f.Size = Camera{Eye: mgl32.Vec3{0, 0.5, 9}, Target: mgl32.Vec3{0, 0.5, 0}}, weather.High, image.Pt(384, 216)
	if share := skyShare(draw(t, f).SubImage(image.Rect(40, 126, 344, 196))); share > 0.002 {
		t.Errorf("sky shows in %.3f of the paving in front of a red wall", share)
	}
}

func TestWavesSlideNoSkyInAtThePondsEdge(t *testing.T) {
	water := withRole(matte(0, 0, 0), scene.Water)
	lawn := level(matte(0.1, 0.3, 0.02), mgl32.Vec3{0, -0.5, 0}, 15, 15)
	s := scene.New([]scene.Mesh{redCliff(), lawn, level(water, mgl32.Vec3{0, 0, 3}, 15, 0.6)}, nil)
	f := yardFrame(t, s, lookKey("windSpeed", 8.0))
	f.Camera, f.Size = Camera{Eye: mgl32.Vec3{0, 1.2, 7}, Target: mgl32.Vec3{0, 1.2, 0}}, image.Pt(384, 216)
	if share := skyShare(draw(t, f)); share > 0.001 {
		t.Errorf("sky shows in %.4f of the picture, though the pond mirrors only a red wall", share)
	}
}

func TestAPondMirrorsItsLowRim(t *testing.T) {
	rim := panel(matte(0.8, 0.02, 0.02), mgl32.Vec3{0, 0.065, 0}, mgl32.Vec3{9, 0, 0}, mgl32.Vec3{0, 0.065, 0})
	f := yardFrame(t, scene.New([]scene.Mesh{rim, blackSea()}, nil), lookKey("windSpeed", 0.0))
	f.Camera, f.Quality, f.Size = Camera{Eye: mgl32.Vec3{0, 0.5, 2}}, weather.High, image.Pt(384, 216)
	if got := redness(patchAt(t, f, 0, -0.06, 0)); got < 20 {
		t.Errorf("the water at the foot of a red rim has a redness of %.0f", got)
	}
}
