package viewport

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// terrain is 24 m square, with the height that a function gives. Its normals point straight up.
func terrain(height func(x, z float64) float64) scene.Mesh {
	const nodes, cell = 49, 0.5
	mesh := scene.Mesh{Material: matte(0.3, 0.3, 0.3)}
	for i := range uint32(nodes * nodes) {
		x, z := cell*(float64(i%nodes)-nodes/2), cell*(float64(i/nodes)-nodes/2)
		mesh.Positions = append(mesh.Positions, mgl32.Vec3{float32(x), float32(height(x, z)), float32(z)})
		mesh.Normals = append(mesh.Normals, mgl32.Vec3{0, 1, 0})
		if i%nodes > 0 && i >= nodes {
			mesh.Indices = append(mesh.Indices, i, i-nodes, i-nodes-1, i, i-nodes-1, i-1)
		}
	}
	return mesh
}

// level is a horizontal rectangle that faces up.
func level(m scene.Material, centre mgl32.Vec3, halfX, halfZ float32) scene.Mesh {
	return panel(m, centre, mgl32.Vec3{halfX, 0, 0}, mgl32.Vec3{0, 0, -halfZ})
}

// around is the part of a frame's picture within so many pixels of a point in the world.
func around(f Frame, picture *image.RGBA, point mgl32.Vec3, pixels int) image.Image {
	x, y, _ := f.Camera.Project(point, f.Size)
	return picture.SubImage(image.Rect(-pixels, -pixels, pixels, pixels).Add(image.Pt(int(x), int(y))))
}

func TestABowlFillsBeforeARidge(t *testing.T) {
	// The two change places, so that the noise of flat floors cannot favour either.
	for _, bowlX := range []float32{-4, 4} {
		s := scene.New([]scene.Mesh{terrain(func(x, z float64) float64 {
			bump := func(at float32) float64 { return 0.08 * math.Exp(-(math.Pow(x-float64(at), 2)+z*z)/3) }
			return bump(-bowlX) - bump(bowlX)
		})}, nil)
		for _, q := range []weather.Quality{weather.Performance, weather.High} {
			// A puddle mirrors the blue sky.
			water := func(puddles float64, x float32) float64 {
				f := yardFrame(t, s, lookKey("wetness", 1.0), lookKey("puddles", puddles))
				f.Camera, f.Quality = Camera{Eye: mgl32.Vec3{0, 7, 10}}, q
				return -redness(patchAt(t, f, x, 0, 0))
			}
			bowl, ridge := water(0.1, bowlX)-water(0, bowlX), water(1, -bowlX)-water(0, -bowlX)
			if bowl < 10 || ridge > 1 {
				t.Errorf("%v: a little water turns the bowl bluer by %.0f, and a lot turns the ridge bluer by %.0f", q, bowl, ridge)
			}
		}
	}
}

func TestPuddlesMakeNoPatternInTheDistance(t *testing.T) {
	roughness := func(z float32) float64 {
		f := yardFrame(t, yard(), lookKey("wetness", 1.0), lookKey("puddles", 1.0), lookKey("fogDensity", 0.0))
		f.Camera = Camera{Eye: mgl32.Vec3{0, 8, 14}, Target: mgl32.Vec3{0, 0, 14 + z}, FOV: 400 / z}
		return math.Sqrt(variance(draw(t, f).SubImage(image.Rect(20, 54, 172, 55))))
	}
	if near, far := roughness(10), roughness(90); far > near/3 {
		t.Errorf("a row of the picture varies by %.1f levels at 13 m and by %.1f at 90 m", near, far)
	}
}

// moved is the share of part of a frame that changes as its motion runs on.
func moved(t *testing.T, f Frame, part image.Rectangle) float64 {
	t.Helper()
	before := draw(t, f)
	f.Motion += 0.37
	after, count := draw(t, f), 0
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			if math.Abs(float64(before.RGBAAt(x, y).G)-float64(after.RGBAAt(x, y).G)) > 6 {
				count++
			}
		}
	}
	return float64(count) / float64(part.Dx()*part.Dy())
}

func TestDripsFallAtTheEaveAndNotUnderTheRoof(t *testing.T) {
	// A lean-to falls to an eave at x = 0. It is seen end on, against a dark wall, just after the rain has stopped.
	roof := panel(matte(0.3, 0.3, 0.3), mgl32.Vec3{-2, 3.5, 0}, mgl32.Vec3{2, -0.5, 0}, mgl32.Vec3{0, 0, -3})
	wall := panel(matte(0.02, 0.02, 0.02), mgl32.Vec3{0, 1.5, -6}, mgl32.Vec3{12, 0, 0}, mgl32.Vec3{0, 1.5, 0})
	s := yard(roof, wall)
	after := func(seconds float64, x float32) float64 {
		f := yardFrame(t, s, preset("storm"), func(p *weather.Place) {
			p.Cues = []weather.Cue{{At: someTime - seconds, Target: "clear", Duration: 0.1}}
		})
		f.Camera, f.Quality = Camera{Eye: mgl32.Vec3{0, 1.5, 7}, Target: mgl32.Vec3{0, 1.5, 0}}, weather.High
		column, _, _ := f.Camera.Project(mgl32.Vec3{x, 1.5, 0}, f.Size)
		return moved(t, f, image.Rect(int(column)-8, 42, int(column)+8, 68))
	}
	if eave, under, ridge, open := after(1, 0.1), after(1, -2), after(1, -4.1), after(1, 2.5); eave < 0.02 || under+open > 0 || ridge > eave/4 {
		t.Errorf("drips mark %.3f of the picture at the eave, %.3f under the roof, %.3f at its top and %.3f in the open", eave, under, ridge, open)
	}
	if later := after(3600, 0.1); later > 0 {
		t.Errorf("an hour after the rain, drips still mark %.3f of the picture", later)
	}
}

func TestRunnelsStreakAWallThatTheRainReaches(t *testing.T) {
	streaks := func(rain float64, overhang float32) float64 {
		roof := level(matte(0.3, 0.3, 0.3), mgl32.Vec3{0, 3, overhang - 3}, 3, 3)
		f := yardFrame(t, yard(yardWall(matte(0.6, 0.6, 0.6)), roof), lookKey("wetness", 1.0), lookKey("rain", rain), lookKey("windSpeed", 0.0))
		f.Camera, f.Quality = Camera{Eye: mgl32.Vec3{0, 1, 1}, Target: mgl32.Vec3{0, 1, 0}}, weather.High
		// Down a column runnels add up, where drops and grain cancel.
		picture, columns := draw(t, f), image.NewGray(image.Rect(0, 0, f.Size.X, 1))
		for x := range columns.Pix {
			columns.Pix[x] = uint8(brightness(picture.SubImage(image.Rect(x, 0, x+1, f.Size.Y))))
		}
		return math.Sqrt(variance(columns))
	}
	for _, c := range []struct {
		name     string
		overhang float32
		streaked bool
	}{{"in the open", -1, true}, {"below an eave", 0.5, true}, {"under a porch", 2, false}} {
		if raining, stopped := streaks(0.5, c.overhang), streaks(0, c.overhang); (raining > stopped+2) != c.streaked {
			t.Errorf("the columns of a wall %s vary by %.1f levels in rain and %.1f without", c.name, raining, stopped)
		}
	}
}

func TestALawnHoldsNoPuddlesButGreenPaintDoes(t *testing.T) {
	// A puddle mirrors the sky, which is blue where the ground is not.
	bluer := func(roughness float32) float64 {
		green := matte(0.1, 0.3, 0.03)
		green.Roughness = roughness
		s := scene.New([]scene.Mesh{level(green, mgl32.Vec3{}, 30, 30)}, nil)
		blue := func(edits ...edit) float64 {
			ground := draw(t, yardFrame(t, s, edits...)).SubImage(image.Rect(0, 54, 192, 108))
			return meanOver(ground, func(_, _, b float64) float64 { return b })
		}
		return blue(lookKey("wetness", 1.0), lookKey("puddles", 1.0)) - blue()
	}
	if lawn, paint := bluer(0.8), bluer(0.4); lawn > 5 || paint < 20 {
		t.Errorf("water turns a lawn bluer by %.0f levels, and green paint by %.0f", lawn, paint)
	}
}
