package relief

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
)

// hillside is 1 km of red ground that rises eastwards by one in ten, with one green tree at its middle.
func hillside() *scene.Scene {
	quad := func(color mgl32.Vec4, half, west, east float32) scene.Mesh {
		return scene.Mesh{
			Material:  scene.Material{BaseColor: color},
			Positions: []mgl32.Vec3{{-half, west, -half}, {-half, west, half}, {half, east, half}, {half, east, -half}},
			Normals:   make([]mgl32.Vec3, 4),
			Indices:   []uint32{0, 1, 2, 0, 2, 3},
		}
	}
	tree := quad(mgl32.Vec4{0, 1, 0, 1}, 6, 15, 15)
	tree.Instances = []scene.Instance{{Position: mgl32.Vec3{0, 50, 0}, Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}}
	level := scene.New([]scene.Mesh{quad(mgl32.Vec4{1, 0, 0, 1}, 500, 0, 100), tree}, nil)
	level.Framing = level.Bounds // so bare a ground would be taken for a slab
	return level
}

func TestATreeColoursTheGroundButDoesNotRaiseIt(t *testing.T) {
	r := testkit.Must(Survey(t.Context(), hillside()))
	for _, point := range []mgl64.Vec2{{0, 0}, {-333, 120}, {410, -470}} {
		if got, want := r.Height(point), 50+point.X()/10; math.Abs(got-want) > 0.01 {
			t.Errorf("the height at %v is %v, want %v", point, got, want)
		}
	}
	if tree, ground := r.Color(mgl64.Vec2{}), r.Color(mgl64.Vec2{30, 0}); tree.G < 200 || tree.R > 0 || ground.R < 200 || ground.G > 0 {
		t.Errorf("the tree is %v, and the ground %v", tree, ground)
	}
}

func TestARayMeetsTheGroundWhereTheSceneSays(t *testing.T) {
	level := hillside()
	r := testkit.Must(Survey(t.Context(), level))
	hit, _ := level.Cast(mgl32.Vec3{-900, 300, 40}, mgl32.Vec3{4, -1, 0.5}.Normalize())
	point, ok := r.Cast(mgl64.Vec3{-900, 300, 40}, mgl64.Vec3{4, -1, 0.5}.Normalize(), 5000)
	if !ok || r.On(point).Sub(hit.Position).Len() > 0.05 {
		t.Errorf("it met the ground at %v, not %v", point, hit.Position)
	}
	if point, ok := r.Cast(mgl64.Vec3{-900, 300, 40}, mgl64.Vec3{1, 0, 0}, 5000); ok {
		t.Errorf("a ray into the sky met the ground at %v", point)
	}
}
