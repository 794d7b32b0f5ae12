package cull

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene"
)

const rows = 360

func transformTowards(direction mgl32.Vec3) mgl32.Mat4 {
	return mgl32.Perspective(0.8, 1.5, 0.1, 1e5).Mul4(mgl32.LookAtV(mgl32.Vec3{}, direction, mgl32.Vec3{0, 1, 0}))
}

func inPicture(transform mgl32.Mat4, offset mgl32.Vec3) bool {
	clip := transform.Mul4x1(offset.Vec4(1))
	return max(mgl32.Abs(clip.X()), mgl32.Abs(clip.Y()), mgl32.Abs(clip.Z())) < clip.W()
}

// terrain is a square of cells one metre wide, whose triangles share no vertices.
func terrain(side int) (positions []mgl32.Vec3, indices []uint32) {
	for cell := range side * side {
		for _, corner := range [][2]int{{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}} {
			x, z := float32(cell%side+corner[0]), float32(cell/side+corner[1])
			indices = append(indices, uint32(len(positions)))
			positions = append(positions, mgl32.Vec3{x, float32(math.Sin(float64(x+z) / 9)), z})
		}
	}
	return positions, indices
}

func TestFarPatchesAreCoarseAndLeaveNoCracks(t *testing.T) {
	const side = 160
	positions, source := terrain(side)
	patches, indices := Divide(positions, source)
	var counts []int
	for _, height := range []float32{300, 1200, 3500, 20000} {
		view := NewView(transformTowards(mgl32.Vec3{0, -1, 0.001}), mgl32.Vec3{side / 2, height, side / 2}, rows)
		// An edge inside the terrain is cancelled by its neighbour's, which runs the other way.
		open := map[[2]mgl32.Vec3]int{}
		count := 0
		for _, span := range patches.Visible(view) {
			for triangle := range slices.Chunk(indices[span.First:][:span.Count], 3) {
				for i := range triangle {
					from, to := positions[triangle[i]], positions[triangle[(i+1)%3]]
					open[[2]mgl32.Vec3{from, to}]++
					open[[2]mgl32.Vec3{to, from}]--
				}
				count++
			}
		}
		rim := 0
		for _, balance := range open {
			rim += max(balance, 0)
		}
		if rim != 4*side {
			t.Errorf("from %v m, %d edges have no neighbour, and the outline has %d", height, rim, 4*side)
		}
		counts = append(counts, count)
	}
	if counts[0] != len(source)/3 || counts[3] > counts[0]/8 {
		t.Errorf("of %d triangles, views from near to far draw %v", len(source)/3, counts)
	}
}

func TestEveryCopyInViewIsChosenOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func() mgl32.Vec3 {
		return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(200)
	}
	instances := make([]scene.Instance, 3000)
	for i := range instances {
		instances[i] = scene.Instance{Position: anywhere(), Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
	}
	copies := NewCopies(Shape{Sphere: Sphere{Radius: 2}}, instances)
	var choice Choice
	for range 30 {
		eye, transform := anywhere(), transformTowards(anywhere())
		copies.Choose(NewView(transform, eye, rows), 30, &choice)
		chosen := map[mgl32.Vec3]int{}
		for _, near := range choice.Near {
			chosen[near.Centre]++
		}
		for _, far := range choice.Far {
			chosen[copies.List[far].Centre]++
		}
		seen := 0
		for _, instance := range instances {
			if !inPicture(transform, instance.Position.Sub(eye)) {
				continue
			}
			seen++
			if times := chosen[instance.Position]; times != 1 {
				t.Fatalf("from %v, the copy at %v is chosen %d times", eye, instance.Position, times)
			}
		}
		if len(chosen) > seen*3/2+20 {
			t.Errorf("from %v, %d copies are chosen and %d are in view", eye, len(chosen), seen)
		}
	}
}

func TestCopiesInOneSpotAreSplitToo(t *testing.T) {
	if groups := split(make([]item, 1000), 64); len(groups) != 16 {
		t.Errorf("got %d groups", len(groups))
	}
}
