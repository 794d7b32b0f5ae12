package gizmo

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/particle"
)

func viewFrom(x, y, z float32) View {
	return View{viewport.Camera{Eye: mgl32.Vec3{x, y, z}, Target: mgl32.Vec3{0, 2, 0}}, image.Pt(800, 450)}
}

func volume() Body {
	body, _ := Of(&weather.Volume{Position: weather.Vec3{0, 2, 0}, Bounds: weather.Vec3{3, 2, 4}})
	return body
}

func emitter(shape string) Body {
	e := weather.NewEmitter()
	e.Shape, e.Radius, e.Position = shape, 2, weather.Vec3{0, 2, 0}
	body, _ := Of(&e)
	return body
}

// pull drags a grip with a pointer that follows it through so many metres.
func pull(t *testing.T, b Body, g Grip, v View, by mgl32.Vec3, options Options) Body {
	t.Helper()
	x, y, _ := v.Camera.Project(b.Tip(g, v), v.Size)
	if found := b.GripAt(v, x, y); found != g {
		t.Fatalf("the pointer is on %+v, not %+v", found, g)
	}
	toX, toY, _ := v.Camera.Project(b.Tip(g, v).Add(by), v.Size)
	moved, ok := b.Grab(g, v, x, y).To(v, toX, toY, options)
	if !ok {
		t.Fatalf("%+v lost the pointer", g)
	}
	return moved
}

func TestAGripStaysUnderThePointer(t *testing.T) {
	type vec = [3]float64
	for name, c := range map[string]struct {
		body           Body
		grip           Grip
		by             mgl32.Vec3
		options        Options
		position, half vec
	}{
		"arrow":          {volume(), Grip{Action: Move, Axis: 0}, mgl32.Vec3{2.37, 0, 0}, Options{}, vec{2.37, 2, 0}, vec{3, 2, 4}},
		"snapped arrow":  {volume(), Grip{Action: Move, Axis: 1}, mgl32.Vec3{0, 1.27, 0}, Options{Snap: 0.1}, vec{0, 3.3, 0}, vec{3, 2, 4}},
		"middle":         {volume(), Grip{Action: Slide}, mgl32.Vec3{-1.2, 0, 3.3}, Options{Snap: 0.5}, vec{-1, 2, 3.5}, vec{3, 2, 4}},
		"one side":       {volume(), Grip{Resize, 2, -1}, mgl32.Vec3{0, 0, -2}, Options{}, vec{0, 2, -1}, vec{3, 2, 5}},
		"both sides":     {volume(), Grip{Resize, 2, -1}, mgl32.Vec3{0, 0, -2}, Options{BothSides: true}, vec{0, 2, 0}, vec{3, 2, 6}},
		"past the other": {volume(), Grip{Resize, 0, 1}, mgl32.Vec3{-9, 0, 0}, Options{}, vec{-2.5, 2, 0}, vec{0.5, 2, 4}},
		"sphere":         {emitter(particle.Sphere), Grip{Resize, 1, -1}, mgl32.Vec3{0, -1, 0}, Options{}, vec{0, 2, 0}, vec{3, 3, 3}},
		"cone":           {emitter(particle.Cone), Grip{Resize, 0, -1}, mgl32.Vec3{5, 0, 0}, Options{}, vec{0, 2, 0}, vec{}},
	} {
		if got := pull(t, c.body, c.grip, viewFrom(12, 11, 16), c.by, c.options); got.Position != c.position || got.Half != c.half {
			t.Errorf("%s: at %v with half sizes %v, want %v and %v", name, got.Position, got.Half, c.position, c.half)
		}
	}
}

func TestALevelViewSlidesSideways(t *testing.T) {
	if got := pull(t, volume(), Grip{Action: Slide}, viewFrom(0, 2.1, 20), mgl32.Vec3{3, 0.5, 0}, Options{}); got.Position != [3]float64{3, 2, 0} {
		t.Errorf("it went to %v", got.Position)
	}
}

func TestNoDragThrowsABodyOutOfSightOrPastItsLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	within := func(limit float32) float32 { return (2*random.Float32() - 1) * limit }
	for range 2000 {
		b, v := volume(), viewFrom(within(30), within(30), within(30))
		for _, g := range b.grips(v) {
			x, y, _ := v.Camera.Project(b.Tip(g, v), v.Size)
			moved, _ := b.Grab(g, v, x, y).To(v, within(1500), within(1500), Options{})
			if !(moved.Centre().Len() < 2000) || min(moved.Half[0], moved.Half[1], moved.Half[2]) < 0.5 || max(moved.Half[0], moved.Half[1], moved.Half[2]) > 100 {
				t.Fatalf("from %v, %+v gave %v and %v", v.Camera.Eye, g, moved.Position, moved.Half)
			}
		}
	}
}

func TestPicking(t *testing.T) {
	const far = math.MaxFloat32
	rank := func(b Body, v View, at mgl32.Vec3, depth float32) float32 {
		x, y, _ := v.Camera.Project(at, v.Size)
		if rank, ok := b.Under(v, x, y, depth); ok {
			return rank
		}
		return -1
	}
	outside, inside, middle := viewFrom(0, 2, 20), viewFrom(0, 2, 3), mgl32.Vec3{0, 2, 0}
	dot, edge, side := rank(emitter(particle.Point), outside, middle, far), rank(volume(), outside, mgl32.Vec3{3, 2, 4}, 0), rank(volume(), outside, middle, far)
	if dot < 0 || edge <= dot || side <= edge {
		t.Errorf("a dot ranks %v, an edge %v and a side %v", dot, edge, side)
	}
	if rank(volume(), outside, middle, 10) >= 0 || rank(volume(), outside, mgl32.Vec3{9, 2, 0}, far) >= 0 || rank(volume(), inside, middle, far) >= 0 {
		t.Error("a box was picked through a wall, from beside it, or from inside it")
	}
	if rank(volume(), inside, mgl32.Vec3{3, 4, -3}, far) < 0 {
		t.Error("an edge that runs behind the eye cannot be picked")
	}
}

func TestDroppingGoesFromTheRoofToTheFloorAndStays(t *testing.T) {
	b := volume()
	b.Position = [3]float64{-6.5, 30, -4.3} // above the inn's porch
	var heights []float64
	for range 5 {
		b, _ = b.Dropped(scene.Village())
		heights = append(heights, b.Position[1]-b.Half[1])
	}
	if heights[0] < 2 || math.Abs(heights[3]) > 0.5 || heights[4] != heights[3] {
		t.Errorf("its underside went through %v", heights)
	}
	b.Position[0] = 5000
	if _, ok := b.Dropped(scene.Village()); ok {
		t.Error("it found ground beyond the land")
	}
}
