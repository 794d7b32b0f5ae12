package viewport

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// plain is level grey ground, 6 km square.
var plain = scene.New([]scene.Mesh{panel(matte(0.3, 0.3, 0.3), mgl32.Vec3{}, mgl32.Vec3{3000, 0, 0}, mgl32.Vec3{0, 0, -3000})}, nil)

// plainFrame looks down on the plain through clear air.
func plainFrame(t *testing.T, edits ...edit) Frame {
	f := villageFrame(t, append([]edit{lookKey("fogDensity", 0.0), lookKey("skyHaze", 0.0)}, edits...)...)
	f.Scene, f.Camera = plain, Camera{Eye: mgl32.Vec3{0, 4000, 100}}
	return f
}

func clouds(height, size float64) edit {
	return func(p *weather.Place) { p.Clouds.Height, p.Clouds.Size = height, size }
}

func noCloudShadows(p *weather.Place) { p.Clouds.Shadow = 0 }

// A groundSpot is a point of the plain, with the share of its brightness that a shadow has taken.
type groundSpot struct {
	point  mgl32.Vec3
	dimmed float64
}

// shadowsIn compares a grid of points in a picture of the plain with the same in one that has no shadows.
func shadowsIn(t *testing.T, f, unshaded Frame) (spots []groundSpot) {
	shaded, lit := draw(t, f), draw(t, unshaded)
	for y := 4; y < f.Size.Y; y += 8 {
		for x := 4; x < f.Size.X; x += 8 {
			eye, way := f.Camera.Ray(float32(x)+0.5, float32(y)+0.5, f.Size)
			pixel := image.Rect(x, y, x+1, y+1)
			dimmed := 1 - brightness(shaded.SubImage(pixel))/brightness(lit.SubImage(pixel))
			spots = append(spots, groundSpot{eye.Add(way.Mul(-eye.Y() / way.Y())), dimmed})
		}
	}
	return spots
}

// wantAgreement fails unless shadows lie where the sampler hides the sun, and only there.
func wantAgreement(t *testing.T, f Frame, spots []groundSpot, dimmest float64) {
	t.Helper()
	var sunny, shaded, wrong int
	for _, spot := range spots {
		hidden := f.Weather.SunHidden(f.Time, graphics.Widen(spot.point))
		if hidden < 0.02 {
			sunny++
		}
		if hidden > 0.98 {
			shaded++
		}
		if hidden < 0.02 && spot.dimmed > dimmest || hidden > 0.98 && spot.dimmed < dimmest {
			wrong++
		}
	}
	if min(sunny, shaded) < 25 || wrong > 2 {
		t.Errorf("of %d points in the sun and %d hidden from it, %d are drawn otherwise", sunny, shaded, wrong)
	}
}

func TestCloudShadowsLieWhereTheSamplerHidesTheSun(t *testing.T) {
	for i, c := range []struct{ cover, hour, height, size float64 }{
		{0.3, 12, 1400, 1000}, {0.55, 9, 600, 500}, {0.4, 15.7, 2500, 800},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			edits := []edit{lookKey("cloudCover", c.cover), hour(c.hour), clouds(c.height, c.size)}
			f, unshaded := plainFrame(t, edits...), plainFrame(t, append(edits, noCloudShadows)...)
			f.Time += 1777 * float64(i)
			unshaded.Time = f.Time
			wantAgreement(t, f, shadowsIn(t, f, unshaded), 0.1)
		})
	}
}

func TestAStormsShadowLiesWhereTheSamplerHidesTheSun(t *testing.T) {
	storm := weather.NewStorm("squall", weather.Vec2{-1700, 900})
	storm.EpochSeconds = someTime - 300
	// A low sun throws the shadow clear of the storm, and with no ambient light nothing else darkens the ground.
	edits := []edit{lookKey("cloudCover", 0.0), lookKey("ambientIntensity", 0.0), hour(15.5)}
	f := plainFrame(t, append(edits, func(p *weather.Place) { p.Storms = []weather.Storm{storm} })...)
	unshaded := plainFrame(t, edits...)
	f.Camera = Camera{Eye: mgl32.Vec3{0, 450, 10}, FOV: 120} // beneath the cloud's base
	unshaded.Camera = f.Camera
	wantAgreement(t, f, shadowsIn(t, f, unshaded), 0.3)
}

// This asks nothing of the sampler: it stands in the drawn shadows, and out of them, and looks at the sun.
func TestACloudsShadowLiesUnderItAlongTheSunsRay(t *testing.T) {
	edits := []edit{lookKey("cloudCover", 0.4), hour(14.5)}
	f := plainFrame(t, edits...)
	toSun := vec3(f.Weather.Sky(f.Time).Sun)
	var looks, discs [2]int // in the sun, and in a shadow
	spots := shadowsIn(t, f, plainFrame(t, append(edits, noCloudShadows)...))
	darkest := slices.MaxFunc(spots, func(a, b groundSpot) int { return cmp.Compare(a.dimmed, b.dimmed) }).dimmed
	for i, spot := range spots {
		depth := spot.dimmed / darkest
		if i%3 > 0 || depth > 0.02 && depth < 0.9 {
			continue
		}
		where := int(math.Round(depth))
		f.Scene, f.Size, f.Camera = nil, image.Pt(12, 12), Camera{Eye: spot.point, Target: spot.point.Add(toSun.Mul(100)), FOV: 0.5}
		looks[where]++
		if brightness(draw(t, f)) > 250 {
			discs[where]++
		}
	}
	if min(looks[0], looks[1]) < 15 || discs[0] < looks[0]*9/10 || discs[1] > looks[1]/10 {
		t.Errorf("the sun's disc shows from %d of %d points in the sun, and from %d of %d in shadow", discs[0], looks[0], discs[1], looks[1])
	}
}

func TestHigherCloudsHaveLessParallax(t *testing.T) {
	change := func(height float64) float64 {
		f := skyFrame(t, 50, upNorth, lookKey("cloudCover", 0.5), clouds(height, height*0.7))
		moved := f
		moved.Camera = f.Camera.Fly(40, 0, 0)
		return changedShare(draw(t, f), draw(t, moved), 12)
	}
	if low, high := change(400), change(8000); low < 0.2 || high > low/4 {
		t.Errorf("a step of 40 m changes %.2f of the sky under low cloud, and %.2f under high", low, high)
	}
}

func TestCirrusVeilsTheBlue(t *testing.T) {
	blue := func(cirrus float64) float64 {
		return -redness(draw(t, skyFrame(t, 90, upNorth, lookKey("cloudCover", 0.0), func(p *weather.Place) { p.Clouds.Cirrus = cirrus })))
	}
	if none, some, full := blue(0), blue(0.5), blue(1); some > none-1 || full > some-5 {
		t.Errorf("the sky's blueness is %.0f, %.0f and %.0f as cirrus grows", none, some, full)
	}
}

// These are the covers at which one variant of the shader takes over from another.
func TestTheSkyClosesWithoutAJump(t *testing.T) {
	for _, cover := range []float64{0.6, 0.95} {
		under := func(cover float64) *image.RGBA {
			f := skyFrame(t, 70, upNorth, lookKey("cloudCover", cover))
			f.Rest = CameraAtRest
			return draw(t, f)
		}
		if share := changedShare(under(cover-0.0001), under(cover+0.0001), 5); share > 0.005 {
			t.Errorf("%.3f of the sky changes as the cover passes %v", share, cover)
		}
	}
}

func TestAnEmptyOrClosedSkyPaysForNoCloudShadows(t *testing.T) {
	for cover, want := range map[float64]bool{0: false, 0.5: true, 0.95: false} {
		if got := newShot(villageFrame(t, lookKey("cloudCover", cover))).values.Holds("cloudsCastShadows"); got != want {
			t.Errorf("under a cover of %v, cloud shadows are drawn: %v", cover, got)
		}
	}
}

func TestFarThingsKeepTheirContrastInClearAir(t *testing.T) {
	const far = 400
	wall := func(grey, x float32) scene.Mesh {
		return panel(matte(grey, grey, grey), mgl32.Vec3{x, 20, -far}, mgl32.Vec3{20, 0, 0}, mgl32.Vec3{0, 20, 0})
	}
	walls := scene.New([]scene.Mesh{wall(0.03, -20), wall(0.5, 20)}, nil)
	contrast := func(edits ...edit) float64 {
		f := yardFrame(t, walls, append(edits, noCloudShadows)...)
		f.Camera = Camera{Eye: mgl32.Vec3{0, 2, 0}, Target: mgl32.Vec3{0, 20, -far}, FOV: 10}
		return brightness(patchAt(t, f, 20, 20, -far)) - brightness(patchAt(t, f, -20, 20, -far))
	}
	airless := contrast(lookKey("fogDensity", 0.0), lookKey("skyHaze", 0.0))
	if clear, misty := contrast()/airless, contrast(preset("mist"))/airless; clear < 0.6 || misty > 0.1 {
		t.Errorf("at %d m, clear air leaves %.2f of the contrast, and mist %.2f", far, clear, misty)
	}
}

func TestLowLargeCloudsStillShow(t *testing.T) {
	sky := func(cover float64) *image.RGBA {
		f := plainFrame(t, clouds(200, 3000), lookKey("cloudCover", cover))
		f.Camera = Camera{Eye: mgl32.Vec3{0, 2, 0}, Target: mgl32.Vec3{0, 4.5, -10}, FOV: 20}
		return draw(t, f)
	}
	if share := changedShare(sky(0), sky(0.55), 40); share < 0.3 {
		t.Errorf("clouds show in %.2f of the sky", share)
	}
}
