package viewport

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/base/picture"
)

var cameraPicture = image.Pt(800, 500)

// forCameras checks a property of seeded cameras.
func forCameras(check func(c Camera, random func() float32)) {
	source := rand.New(rand.NewPCG(1, 2))
	random := func() float32 { return source.Float32()*2 - 1 }
	point := func() mgl32.Vec3 { return mgl32.Vec3{random(), random(), random()}.Mul(40) }
	for range 300 {
		check(Camera{Eye: point(), Target: point(), FOV: 55 + 30*random()}, random)
	}
}

func TestRayProjectAndTheMatrixAgree(t *testing.T) {
	forCameras(func(c Camera, random func() float32) {
		want := mgl32.Vec2{400 + 400*random(), 250 + 250*random()}
		origin, direction := c.Ray(want[0], want[1], cameraPicture)
		point := origin.Add(direction.Mul(25))
		x, y, ok := c.Project(point, cameraPicture)
		clip := viewProjection(c, cameraPicture, 0.05, 1e5).Mul4x1(point.Vec4(1))
		drawn := mgl32.Vec2{400 + 400*clip[0]/clip[3], 250 + 250*clip[1]/clip[3]}
		if !ok || want.Sub(mgl32.Vec2{x, y}).Len() > 0.05 || want.Sub(drawn).Len() > 0.05 {
			t.Fatalf("%+v: the ray through %v projects to %v, %v and is drawn at %v", c, want, x, y, drawn)
		}
		if _, _, ok := c.Project(origin.Sub(direction), cameraPicture); ok {
			t.Fatalf("%+v projects a point behind it", c)
		}
	})
}

func TestPanKeepsTheTargetUnderThePointer(t *testing.T) {
	forCameras(func(c Camera, random func() float32) {
		dx, dy := 200*random(), 200*random()
		if x, y, _ := c.Pan(dx, dy, cameraPicture).Project(c.Target, cameraPicture); mgl32.Abs(x-400-dx)+mgl32.Abs(y-250-dy) > 0.1 {
			t.Fatalf("%+v: a drag of %v, %v takes the target to %v, %v", c, dx, dy, x, y)
		}
	})
}

func TestOrbitKeepsItsDistanceAndNeverTipsOver(t *testing.T) {
	forCameras(func(c Camera, random func() float32) {
		moved := c.Orbit(9*random(), 9*random())
		if _, up, _ := moved.Axes(); moved.Target != c.Target || mgl32.Abs(moved.Distance()-c.Distance()) > 1e-3 || up.Y() <= 0 {
			t.Fatalf("%+v orbits to %+v", c, moved)
		}
	})
}

func TestFramingJustFitsTheBox(t *testing.T) {
	lo, hi := mgl32.Vec3{-3, 0, 10}, mgl32.Vec3{8, 2, 14}
	forCameras(func(c Camera, _ func() float32) {
		c, reach := c.Framing(lo, hi, cameraPicture), float32(0)
		for _, corner := range corners(lo, hi) {
			x, y, _ := c.Project(corner, cameraPicture)
			reach = max(reach, mgl32.Abs(x/400-1), mgl32.Abs(y/250-1))
		}
		if reach < 0.8 || reach > 0.95 {
			t.Fatalf("%+v: the box reaches %.2f of the way to the edge", c, reach)
		}
	})
}

func TestMoves(t *testing.T) {
	c := Camera{Eye: mgl32.Vec3{0, 0, 10}}
	for name, move := range map[string]struct{ got, want Camera }{
		"zoom":         {c.Zoom(0.5), Camera{Eye: mgl32.Vec3{0, 0, 5}}},
		"zoom too far": {c.Zoom(0), Camera{Eye: mgl32.Vec3{0, 0, picture.MinDistance}}},
		"fly":          {c.Fly(1, 2, 3), Camera{Eye: mgl32.Vec3{1, 2, 7}, Target: mgl32.Vec3{1, 2, -3}}},
		"turn right":   {c.Turn(math.Pi/2, 0), Camera{Eye: c.Eye, Target: mgl32.Vec3{10, 0, 10}}},
		"drag right":   {c.Orbit(math.Pi/2, 0), Camera{Eye: mgl32.Vec3{-10, 0, 0}}},
	} {
		if move.got.Eye.Sub(move.want.Eye).Len()+move.got.Target.Sub(move.want.Target).Len() > 1e-4 {
			t.Errorf("%s gives %+v, want %+v", name, move.got, move.want)
		}
	}
}
