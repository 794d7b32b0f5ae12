package scene

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/weather/shelter"
)

// sheets returns squares of 200 m that lie over each other, 1 mm apart. They rise towards the east by a slope.
func sheets(count int, slope float32) *Scene {
	var m Mesh
	for i := range uint32(count) {
		low := float32(i) / 1000
		high := low + 200*slope
		m.Positions = append(m.Positions, mgl32.Vec3{0, low, 0}, mgl32.Vec3{0, low, 200}, mgl32.Vec3{200, high, 200}, mgl32.Vec3{200, high, 0})
		m.Indices = append(m.Indices, 4*i, 4*i+1, 4*i+2, 4*i, 4*i+2, 4*i+3)
	}
	return New([]Mesh{m}, nil)
}

func TestPassingOverLowTrianglesChangesNoHeight(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var m Mesh
	for i := range 3000 {
		size := []float32{0.2, 2, 300}[i%3]
		middle := mgl32.Vec3{100 * random.Float32(), 30 * random.Float32(), 100 * random.Float32()}
		for range 3 {
			offset := mgl32.Vec3{size * (random.Float32() - 0.5), min(size, 9) * random.Float32(), size * (random.Float32() - 0.5)}
			m.Indices = append(m.Indices, uint32(len(m.Positions)))
			m.Positions = append(m.Positions, middle.Add(offset))
		}
	}
	quick, plain := shelter.Grid{Cell: 1, Columns: 97, Rows: 96}, shelter.Grid{Cell: 1, Columns: 97, Rows: 96}
	if err := newBaker(&quick, maxWork).bake(t.Context(), []Mesh{m}); err != nil {
		t.Fatal(err)
	}
	b := newBaker(&plain, maxWork)
	for i := range m.Triangles() {
		first, second, third := m.corners(m.Positions, i)
		p, q, r := b.inCells(first), b.inCells(second), b.inCells(third)
		b.cover(new(planeOf(p, q, r, 1)), p, q, r)
	}
	if !slices.Equal(quick.Heights, plain.Heights) {
		t.Error("the heights differ from those of baking every triangle")
	}
}

func TestABakePastItsBoundIsCoarser(t *testing.T) {
	s := sheets(30_000, 0)
	grid := shelter.Grid{Cell: 1, Columns: 100, Rows: 100}
	b := newBaker(&grid, 1e6)
	if err := b.bake(t.Context(), s.Meshes); !errors.Is(err, errTooMuchWork) {
		t.Errorf("the bake gave %v", err)
	}
	if err := sheets(1, 0.5).bakeCoarsely(t.Context(), &grid, maxWork); err != nil || grid.Heights[5*100+37] != 18.5 {
		t.Errorf("the slope is at %v: %v", grid.Heights[5*100+37], err)
	}
}

func TestManySmallTrianglesStayWithinTheBound(t *testing.T) {
	s := sheets(5000, 5).Scaled(0.01)
	b := newBaker(&shelter.Grid{Cell: 1, Columns: 100, Rows: 100}, 0)
	if err := b.bake(t.Context(), s.Meshes); err != nil {
		t.Error(err)
	}
}

func BenchmarkOverlappingSheets(b *testing.B) {
	for name, s := range map[string]*Scene{"1000 level": sheets(1000, 0), "1000 sloping": sheets(1000, 0.5), "100000 steep": sheets(100_000, 5)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s.derived().Shelter()
			}
		})
	}
}
