package scene

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestTheIslandHasSeaCoastAndMountain(t *testing.T) {
	for _, want := range []struct {
		what      string
		x, z      float32
		material  string
		low, high float32
	}{
		{"the village square", 1, 1, "paving", -0.1, 0.1},
		{"the bay", -20, 160, "water", -3.1, -2.9},
		{"the open sea", -4000, 3000, "water", -3.1, -2.9},
		{"a pool in the marsh", -641, -402, "water", -1, 0},
		{"the peak", 60, -880, "land", 350, 440},
	} {
		hit, found := Island().Cast(mgl32.Vec3{want.x, 500, want.z}, mgl32.Vec3{0, -1, 0})
		if !found || hit.Material != want.material || hit.Position[1] < want.low || hit.Position[1] > want.high {
			t.Errorf("%s: hit %+v, want %s between %v and %v m", want.what, hit, want.material, want.low, want.high)
		}
	}
}

func TestTheIslandsTreesStandOnItsLand(t *testing.T) {
	var land *Scene
	var trees []Instance
	for _, mesh := range Island().Meshes {
		trees = append(trees, mesh.Instances...)
		if mesh.Material.Name == "land" {
			land = New([]Mesh{mesh}, nil)
		}
	}
	if len(trees) < 1000 {
		t.Fatalf("%d trees are no forest", len(trees))
	}
	for i := 0; i < len(trees); i += 20 {
		foot := trees[i].Position
		hit, found := land.Cast(mgl32.Vec3{foot[0], 500, foot[2]}, mgl32.Vec3{0, -1, 0})
		if buried := hit.Position[1] - foot[1]; !found || buried < -1.5 || buried > 5 {
			t.Errorf("the tree at %v stands on ground at %v", foot, hit.Position)
		}
	}
}

// Water is drawn from one side, so a triangle that was folded over would leave a dark patch.
func TestAllTheIslandsWaterFacesUp(t *testing.T) {
	water := Island().Meshes[len(Island().Meshes)-1]
	for corners := range slices.Chunk(water.Indices, 3) {
		a, b, c := water.Positions[corners[0]], water.Positions[corners[1]], water.Positions[corners[2]]
		if b.Sub(a).Cross(c.Sub(a)).Y() <= 0 {
			t.Errorf("the triangle %v, %v, %v faces down", a, b, c)
		}
	}
}
