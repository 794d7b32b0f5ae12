package leveltree

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// The nodes of the garden.
const (
	wrapper ID = iota + 1
	bed
	soil
	rose
	lamp
	sky
)

func triangle(material string, x float32, runs ...scene.Run) scene.Mesh {
	return scene.Mesh{
		Material:  scene.Material{Name: material},
		Positions: []mgl32.Vec3{{x, 0, 0}, {x, 0, 1}, {x + 1, 1, 0}},
		Normals:   slices.Repeat([]mgl32.Vec3{{0, 1, 0}}, 3),
		Indices:   []uint32{0, 1, 2},
		Runs:      runs,
	}
}

func garden(choices Choices) *Tree {
	roses := triangle("Petals", 0, scene.Run{Part: int(rose), Count: 2, Guess: scene.GuessFoliage})
	for _, x := range []float32{10, 20} {
		roses.Instances = append(roses.Instances, scene.Instance{Position: mgl32.Vec3{x, 0, 0}, Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{2, 2, 2}})
	}
	level := scene.New([]scene.Mesh{
		triangle("floor", 5, scene.Run{Part: int(soil), Count: 1}),
		roses,
		triangle("Blue", 50, scene.Run{Part: int(sky), Count: 1, Guess: scene.GuessSky}),
	}, nil)
	level.Parts = []scene.Part{
		{Parent: -1},
		wrapper: {Name: "Exported"},
		bed:     {Name: "Bed", Parent: int(wrapper)},
		soil:    {Name: "Soil", Parent: int(bed)},
		rose:    {Name: "Rose", Parent: int(bed)},
		lamp:    {Name: "Lamp", Parent: int(wrapper)},
		sky:     {Name: "Sky", Parent: int(wrapper)},
	}
	return New(level.WithRoles(weather.NewSceneParts(choices...)).WithFloor())
}

func TestANodeSumsUpWhatIsBelowIt(t *testing.T) {
	tree := garden(nil)
	if top := tree.TopNodes(); !slices.Equal(top, []ID{bed, sky}) {
		t.Errorf("the top nodes are %v", top)
	}
	if part := tree.Part(bed); part.Triangles != 3 || part.RoleName() != "mixed" {
		t.Errorf("the bed is %s, with %d triangles", part.RoleName(), part.Triangles)
	}
	if box, want := tree.Bounds(bed), (scene.Box{Min: mgl32.Vec3{5, 0, 0}, Max: mgl32.Vec3{22, 2, 2}}); box != want {
		t.Errorf("the bed is in %v", box)
	}
}

func TestThePlainFloorIsNoPart(t *testing.T) {
	tree := garden(nil)
	if own := tree.Part(tree.MaterialsOf(soil)[0]); own.Triangles != 1 {
		t.Errorf("the level's own material %s has %d triangles", own.Name, own.Triangles)
	}
	hit, ok := tree.Scene.Cast(mgl32.Vec3{-30, 5, 0}, mgl32.Vec3{0, -1, 0})
	if parts := tree.At(hit); !ok || parts != nil {
		t.Errorf("a ray that hit %+v found %v", hit, parts)
	}
}

func TestShowingAPartAgain(t *testing.T) {
	hidden := Choices{}.With("Bed", scene.Hidden)
	if undrawn := garden(hidden).Undrawn(); !slices.Equal(undrawn, []ID{wrapper}) {
		t.Errorf("%v are not drawn", undrawn)
	}
	for _, c := range []struct {
		show, look ID
		want       string
	}{
		{bed, rose, "foliage"},
		{rose, rose, "foliage"},
		{rose, soil, "hidden"},
		{sky, sky, "solid"},
	} {
		shown := garden(garden(hidden).Showing(c.show, hidden))
		if part := shown.Part(c.look); part.RoleName() != c.want {
			t.Errorf("after showing %s, %s is %s", shown.Part(c.show).Name, part.Name, part.RoleName())
		}
	}
}

func TestASceneWithNoNodesHasItsMaterials(t *testing.T) {
	level := scene.New([]scene.Mesh{triangle("wall", 0), triangle("Roof", 5)}, nil)
	tree := New(level.WithRoles(weather.NewSceneParts(weather.ScenePart{Name: "roof", Role: "cover"})))
	undrawn := tree.Undrawn()
	if len(tree.TopNodes()) != 0 || len(undrawn) != 1 || tree.Part(undrawn[0]).Name != "Roof" {
		t.Errorf("the top nodes are %v, and %v are not drawn", tree.TopNodes(), undrawn)
	}
	if parts := tree.At(scene.Hit{Material: "wall"}); len(parts) != 1 || tree.Part(parts[0]).Name != "wall" {
		t.Errorf("a click on the wall finds %v", parts)
	}
}
