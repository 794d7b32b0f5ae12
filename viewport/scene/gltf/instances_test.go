package gltf_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/tests/levels"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
	"github.com/squall/squall/weather"
)

// orchard has 60 nodes of one lopsided mesh, 10 m apart. A third are mirrored, and the last is sheared.
func orchard() []byte {
	f := hamlet(200)
	shape := levels.Fir(200)
	for i, p := range shape.Positions {
		shape.Positions[i][0] += p[1] / 4
	}
	tree, random := f.Mesh(shape, f.Material("Bark", 0.3, 0.2, 0.1)), rand.New(rand.NewPCG(5, 6))
	var rows []int
	for i := range 60 {
		stretch := mgl32.Scale3D(1, 0.5+random.Float32(), 0.7)
		if i%3 == 0 {
			stretch = mgl32.Scale3D(1, 1, -1)
		} else if i == 59 {
			stretch = mgl32.ShearY3D(0.3, 0)
		}
		matrix := mgl32.Translate3D(float32(i%10*10), 0, float32(10+i/10*10)).Mul4(mgl32.HomogRotate3DY(7 * random.Float32())).Mul4(stretch)
		rows = append(rows, f.Add("nodes", object{"name": fmt.Sprint("Apple ", i), "mesh": tree, "matrix": matrix}))
	}
	f.Add("nodes", object{"name": "Orchard", "children": rows})
	return f.GLB()
}

func instanceCounts(meshes []scene.Mesh) (counts []int) {
	for _, m := range meshes {
		counts = append(counts, len(m.Instances))
	}
	return counts
}

func TestInstancesStandWhereMergedCopiesDo(t *testing.T) {
	merged, kept := read(t, orchard()).Scene, stored(t, readInstanced(t, orchard()))
	wantSame(t, "instances when merged", instanceCounts(merged.Meshes), []int{0, 0})
	wantSame(t, "instances", instanceCounts(kept.Meshes), []int{0, 0, 20, 39})
	wantSame(t, "triangles", kept.Triangles(), merged.Triangles())
	wantSame(t, "bounds", kept.Scaled(2).Bounds, merged.Scaled(2).Bounds)
	mergedAgain := read(t, testkit.Must(gltf.Encode(kept))).Scene
	random := rand.New(rand.NewPCG(7, 8))
	for i := range 60 {
		x, z := float32(i%10*10)+random.Float32()-0.5, float32(10+i/10*10)+random.Float32()-0.5
		want, _ := merged.Cast(vec{x, 30, z}, vec{0, -1, 0})
		wantSame(t, "part", merged.Parts[want.Part].Name, fmt.Sprint("Apple ", i))
		for _, s := range []*scene.Scene{kept, mergedAgain} {
			got, _ := s.Cast(vec{x, 30, z}, vec{0, -1, 0})
			if got.Part != want.Part || mgl32.Abs(got.Distance-want.Distance) > 1e-3 {
				t.Errorf("the ray met %+v, want %+v", got, want)
			}
		}
		wantSame(t, "openness", openness(kept, float64(x), 0.5, float64(z)), 0.0)
	}
}

func TestRolesSurviveStorage(t *testing.T) {
	choices := weather.NewSceneParts(
		weather.ScenePart{Name: "orchard", Role: "foliage"},
		weather.ScenePart{Name: "Apple 1?", Role: "hidden"},
		weather.ScenePart{Name: "Hut", Role: "cover"})
	original := readInstanced(t, orchard())
	glb := testkit.Must(gltf.Encode(original.WithRoles(choices)))
	again := readInstanced(t, glb)
	wantSame(t, "triangles drawn", again.Triangles(), 2+50*200)
	if again.WithRoles(choices) != again || !bytes.Equal(testkit.Must(gltf.Encode(again)), glb) {
		t.Error("the stored scene has other roles, or is written as other bytes")
	}
	wantSame(t, "triangles with no choices", again.WithRoles(weather.SceneParts{}).Triangles(), original.Triangles())
}

func TestGPUInstancesAreStoredOnce(t *testing.T) {
	forest := read(t, levels.Forest(2100, 2000)).Scene // too many triangles to merge
	wantSame(t, "instances", instanceCounts(forest.Meshes), []int{0, 2100})
	if size := len(testkit.Must(gltf.Encode(forest))); size > 200_000 {
		t.Errorf("the forest takes %d bytes", size)
	}
}

func TestTooManyInstancesAreRefusedBeforeTheyAreMade(t *testing.T) {
	file := square(`"nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 4}}}}]`,
		fmt.Sprintf(`"accessors": [%s, {"componentType": 5126, "count": 2000000000, "type": "VEC3"}]`, squareAccessors))
	allocations := testing.AllocsPerRun(1, func() {
		_, err := gltf.Read(t.Context(), "x", file, gltf.Options{})
		testkit.WantError(t, err, "limit of 2000000 primitives")
	})
	if allocations > 1000 {
		t.Errorf("the refusal made %v allocations", allocations)
	}
}

func TestADamagedPartsTableIsRefused(t *testing.T) {
	glb := testkit.Must(gltf.Encode(read(t, hamlet(40).GLB()).Scene))
	for _, change := range [][2]string{{`[-1,0,0]`, `[-1,2,0]`}, {`[2,12,0]`, `[2,13,0]`}, {`[2,12,0]`, `[3,12,0]`}, {`[2,12,0]`, `[2,12,9]`}} {
		_, err := gltf.Read(t.Context(), "x", bytes.Replace(glb, []byte(change[0]), []byte(change[1]), 1), gltf.Options{})
		testkit.WantError(t, err, "table of parts")
	}
}

func TestCamerasBecomeViews(t *testing.T) {
	f := hamlet(40)
	f.Add("cameras", object{"name": "Lens", "perspective": object{"yfov": math.Pi / 3}})
	f.Add("nodes", object{"name": "Gate", "camera": 0, "translation": vec{0, 2, 30}})
	f.Add("nodes", object{"name": "gate", "camera": 0, "translation": vec{30, 2, 0}, "rotation": []float64{0, 1, 0, 1}})
	f.Add("nodes", object{"camera": 0, "translation": vec{0, 21.5, 0}, "rotation": []float64{-1, 0, 0, 1}})
	s := stored(t, read(t, f.GLB()).Scene).Scaled(2)
	saved := weather.View{ID: "LENS", Target: weather.Vec3{1, 0, 0}, FOV: 20}
	wantSame(t, "views", s.ViewsWith([]weather.View{saved}), []weather.View{
		saved,
		{ID: "Gate", Eye: weather.Vec3{0, 4, 60}, Target: weather.Vec3{0, 4, 0}, FOV: 60},
		{ID: "gate 2", Eye: weather.Vec3{60, 4, 0}, Target: weather.Vec3{0, 4, 0}, FOV: 60},
	})
	wantSame(t, "looking down, with north at the top", s.Views[2].Target, weather.Vec3{0, 3, -0.4})
}
