package scene_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/tests/levels"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
)

func TestFramingIgnoresAHugeSlab(t *testing.T) {
	s := scene.New([]scene.Mesh{field(1000), walls(mgl32.Ident4(), 2), roof(mgl32.Ident4(), 2)}, nil)
	if want := (scene.Box{Min: vec{-3, 0, -2}, Max: vec{3, 5, 2}}); s.Framing != want || s.Bounds.Max != (vec{1000, 5, 1000}) {
		t.Errorf("the framing is %v and the bounds are %v", s.Framing, s.Bounds)
	}
	if distance := s.View.Eye.Sub(s.View.Target).Len(); distance < 5 || distance > 20 {
		t.Errorf("the first view is from %v m", distance)
	}
}

func TestScaled(t *testing.T) {
	s := scene.New([]scene.Mesh{field(1)}, []scene.Light{{Position: vec{0, 1, 0}, Intensity: 2, Range: 5}})
	large := s.Scaled(3)
	if lamp := large.Lights[0]; lamp != (scene.Light{Position: vec{0, 3, 0}, Intensity: 18, Range: 15}) {
		t.Errorf("the lamp became %+v", lamp)
	}
	if large.Meshes[0].Positions[0] != (vec{-3, 0, 3}) || large.Bounds.Max != (vec{3, 0, 3}) || s.Meshes[0].Positions[0] != (vec{-1, 0, 1}) {
		t.Errorf("the corner went from %v to %v", s.Meshes[0].Positions[0], large.Meshes[0].Positions[0])
	}
}

func TestVillageIsSoundAndSmall(t *testing.T) {
	village := scene.Village()
	if n := village.Triangles(); n > 10_000 {
		t.Errorf("%d triangles are too many for software GL", n)
	}
	for _, m := range village.Meshes {
		for i, normal := range m.Normals {
			if !(mgl32.Abs(normal.Len()-1) < 1e-4) {
				t.Fatalf("%s: the normal at %v is %v", m.Material.Name, m.Positions[i], normal)
			}
		}
	}
	if ground, ok := village.Ground(vec{0.3, 2, 3.3}); !ok || mgl32.Abs(ground) > 0.021 {
		t.Errorf("the square is at %v", ground)
	}
}

func TestOnlyASmallSceneGetsAFloor(t *testing.T) {
	house := scene.New([]scene.Mesh{walls(mgl32.Translate3D(900, 7, 0), 2)}, nil)
	standing := house.WithFloor()
	if hit, ok := standing.Cast(vec{950, 9, 30}, vec{0, -1, 0}); !ok || hit.Position[1] >= 7 || hit.Position[1] < 6.99 {
		t.Errorf("the floor is at %v", hit.Position)
	}
	if standing.Framing != house.Framing || len(house.Meshes) != 1 || scene.Village().WithFloor() != scene.Village() {
		t.Error("a floor changed the framing, the scene that it was made from, or the village")
	}
}

func TestTheFirstViewHoldsTheWholeScene(t *testing.T) {
	for _, stretch := range []vec{{1, 1, 1}, {5, 1, 5}, {1, 20, 1}, {40, 1, 1}} {
		s := scene.New([]scene.Mesh{walls(mgl32.Scale3D(stretch.Elem()), 0)}, nil)
		camera := mgl32.Perspective(mgl32.DegToRad(45), 1.5, 0.1, 1000).Mul4(mgl32.LookAtV(s.View.Eye, s.View.Target, vec{0, 1, 0}))
		var furthest float32
		for _, p := range s.Meshes[0].Positions {
			onScreen := mgl32.TransformCoordinate(p, camera)
			furthest = max(furthest, mgl32.Abs(onScreen[0]), mgl32.Abs(onScreen[1]))
		}
		if furthest < 0.7 || furthest > 1 {
			t.Errorf("stretched by %v, the scene reaches %v of the way to the picture's edge", stretch, furthest)
		}
	}
}

func TestTheFirstViewOfAWideLevelIsCloseAndAboveIt(t *testing.T) {
	view := scene.New([]scene.Mesh{walls(mgl32.Scale3D(30, 6, 30), 0)}, nil).View
	if distance := view.Eye.Sub(view.Target).Len(); distance > 61 || view.Eye[1] < 18 {
		t.Errorf("the first view is from %v, %v m away", view.Eye, distance)
	}
}

func TestOneDensePropIsNotTheLevel(t *testing.T) {
	statue := levels.Surface(80, 80, func(u, v float64) vec { return levels.Point(u, 2*u*v, v) })
	prop := scene.Mesh{Positions: statue.Positions, Indices: statue.Indices}
	courtyard := scene.New([]scene.Mesh{prop, field(20)}, nil)
	testkit.Equal(t, courtyard.Framing.Size(), vec{40, 2, 40})
	testkit.Equal(t, courtyard.View, scene.New([]scene.Mesh{prop}, nil).View) // Bare ground is not worth looking at.

	street := []scene.Mesh{prop, field(5000)}
	for i := range 20 {
		street = append(street, walls(mgl32.Translate3D(float32(20*i), 0, 0), 0))
	}
	testkit.Equal(t, scene.New(street, nil).Framing.Size(), vec{386, 3, 4})
}
