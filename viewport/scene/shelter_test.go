package scene_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/go-cmp/cmp"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather/shelter"
)

type vec = mgl32.Vec3

// meshOf fans each polygon into triangles, placed by a matrix.
func meshOf(place mgl32.Mat4, polygons ...[]vec) scene.Mesh {
	var m scene.Mesh
	for _, corners := range polygons {
		first := uint32(len(m.Positions))
		for i, c := range corners {
			m.Positions = append(m.Positions, mgl32.TransformCoordinate(c, place))
			if i >= 2 {
				m.Indices = append(m.Indices, first, first+uint32(i-1), first+uint32(i))
			}
		}
	}
	return m
}

func field(half float32) scene.Mesh {
	return meshOf(mgl32.Ident4(), []vec{{-half, 0, half}, {half, 0, half}, {half, 0, -half}, {-half, 0, -half}})
}

// The house is 6 × 4 m with eaves at 3 m. Its walls and roof have no thickness, and nothing overhangs.
func walls(place mgl32.Mat4, rise float32) scene.Mesh {
	return meshOf(place,
		[]vec{{-3, 0, 2}, {3, 0, 2}, {3, 3, 2}, {-3, 3, 2}},
		[]vec{{3, 0, -2}, {-3, 0, -2}, {-3, 3, -2}, {3, 3, -2}},
		[]vec{{3, 0, 2}, {3, 0, -2}, {3, 3, -2}, {3, 3 + rise, 0}, {3, 3, 2}},
		[]vec{{-3, 0, -2}, {-3, 0, 2}, {-3, 3, 2}, {-3, 3 + rise, 0}, {-3, 3, -2}})
}

func roof(place mgl32.Mat4, rise float32) scene.Mesh {
	return meshOf(place,
		[]vec{{-3, 3, 2}, {3, 3, 2}, {3, 3 + rise, 0}, {-3, 3 + rise, 0}},
		[]vec{{3, 3, -2}, {-3, 3, -2}, {-3, 3 + rise, 0}, {3, 3 + rise, 0}})
}

func at(p vec) [3]float64 { return [3]float64{float64(p[0]), float64(p[1]), float64(p[2])} }

var calm [2]float64

func TestClosedHouseIsDryAtFullWind(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 40 {
		place := mgl32.Translate3D(random.Float32(), 0, random.Float32()).Mul4(mgl32.HomogRotate3DY(7 * random.Float32()))
		if round == 0 {
			place = mgl32.Ident4() // walls exactly on the grid's lines
		}
		rise := 8 * random.Float32()
		house := scene.New([]scene.Mesh{field(10), walls(place, rise), roof(place, rise)}, nil)
		coarse := &shelter.Map{Grids: []shelter.Grid{house.ShelterAround(0, 0, 1.7, 16)}}
		// Cubing crowds the points against the walls and the roof.
		nearOne := func() float32 { return 0.9999 - 0.9999*float32(math.Pow(random.Float64(), 3)) }
		either := func() float32 { return nearOne() * float32(2*random.IntN(2)-1) }
		for range 1000 {
			x, z := either(), either()
			ceiling := 3 + rise*(1-max(z, -z)) - 1.5*shelter.Skin
			p := at(mgl32.TransformCoordinate(vec{3 * x, ceiling * nearOne(), 2 * z}, place))
			slant := shelter.Slant(40*float64(either()), 40*float64(either()), 1)
			if fine, coarse := house.Shelter().Openness(p, slant, nil), coarse.Openness(p, slant, nil); fine+coarse != 0 {
				t.Fatalf("round %d: %v is inside the house, but its openness is %v, or %v on a coarse grid", round, p, fine, coarse)
			}
		}
	}
}

func TestOpenness(t *testing.T) {
	place := mgl32.Ident4()
	house := scene.New([]scene.Mesh{field(20), walls(place, 2), roof(place, 2)}, nil)
	roofless := scene.New([]scene.Mesh{field(20), walls(place, 2)}, nil)
	net := roof(place, 2)
	net.Material.NoShelter = true
	netted := scene.New([]scene.Mesh{field(20), net}, nil)
	fromNorth := shelter.Slant(0, 7, 7)
	for name, c := range map[string]struct {
		scene *scene.Scene
		point vec
		slant [2]float64
		want  float64
	}{
		"indoors":                {house, vec{0, 1, 0}, calm, 0},
		"with the roof off":      {roofless, vec{0, 1, 0}, calm, 1},
		"under a net":            {netted, vec{0, 1, 0}, calm, 1},
		"on the ground":          {house, vec{8, 0, 8}, fromNorth, 1},
		"underground":            {house, vec{8, -0.1, 8}, calm, 0},
		"on the roof":            {house, vec{0.3, 3.93, 1.07}, calm, 1},
		"just under the roof":    {house, vec{0.3, 3.9, 1.07}, calm, 0},
		"by a wall in a calm":    {house, vec{0, 0, 2.3}, calm, 1},
		"by the windward wall":   {house, vec{0, 0, -2.3}, fromNorth, 1},
		"by the leeward wall":    {house, vec{0, 0, 2.3}, fromNorth, 0},
		"at the end of the lee":  {house, vec{0, 0, 4}, fromNorth, 0.5},
		"beyond the scene's end": {house, vec{90, -50, 0}, calm, 1},
	} {
		if got := c.scene.Shelter().Openness(at(c.point), c.slant, nil); got != c.want {
			t.Errorf("%s: openness is %v, want %v", name, got, c.want)
		}
	}
}

func TestShelterStaysSharpAboutACameraInALargeLevel(t *testing.T) {
	far := mgl32.Translate3D(3000, 0, 3000)
	level := scene.New([]scene.Mesh{field(4000), roof(far.Inv(), 2), roof(far, 2)}, nil)
	near := &shelter.Map{Grids: []shelter.Grid{level.ShelterAround(3010, 2990, 0.125, 256)}}
	moved := &shelter.Map{Grids: []shelter.Grid{level.ShelterAround(2993.3, 3001.7, 0.125, 256)}}
	under, beside := [3]float64{3000, 1, 3001.9}, [3]float64{3000, 1, 3002.3}
	for _, m := range []*shelter.Map{near, moved} {
		if under, beside := m.Openness(under, calm, nil), m.Openness(beside, calm, nil); under != 0 || beside != 1 {
			t.Errorf("openness is %v under the eaves and %v beside them", under, beside)
		}
	}
	if got := level.Shelter().Openness(under, calm, nil); got != 0 {
		t.Errorf("the whole level's map has openness %v under the roof", got)
	}
}

func TestVillageShelter(t *testing.T) {
	baked := scene.Village().Shelter()
	for point, want := range map[vec]float64{
		{0, 0, 0}: 1, {0, 1.7, 12}: 1, {200, 80, 0}: 1,
		{-6.5, 1.2, -4.3}: 0, {-9, 1, -7.5}: 0, {200, 0, 0}: 0,
	} {
		if got := baked.Openness(at(point), calm, nil); got != want {
			t.Errorf("openness at %v is %v, want %v", point, got, want)
		}
	}
	read, err := shelter.Decode(baked.Encode())
	if err != nil {
		t.Fatal(err)
	}
	for i := range baked.Grids {
		if !slices.Equal(read.Grids[i].Heights, baked.Grids[i].Heights) {
			t.Errorf("grid %d changed on its way through a file", i)
		}
	}
}

func TestCast(t *testing.T) {
	house := scene.New([]scene.Mesh{field(20), walls(mgl32.Ident4(), 2), roof(mgl32.Ident4(), 2)}, nil)
	for name, c := range map[string]struct {
		origin, direction vec
		want              scene.Hit
	}{
		"the nearer wall":    {vec{0, 1, 10}, vec{0, 0, -5}, scene.Hit{Position: vec{0, 1, 2}, Normal: vec{0, 0, 1}, Distance: 8}},
		"a wall's back":      {vec{0, 1, 0}, vec{0, 0, 1}, scene.Hit{Position: vec{0, 1, 2}, Normal: vec{0, 0, -1}, Distance: 2}},
		"a shared edge":      {vec{9, 4, -9}, vec{0, -1, 0}, scene.Hit{Position: vec{9, 0, -9}, Normal: vec{0, 1, 0}, Distance: 4}},
		"the sky":            {origin: vec{9, 4, 0}, direction: vec{0, 1, 0}},
		"with no direction ": {origin: vec{0, 1, 0}},
	} {
		got, ok := house.Cast(c.origin, c.direction)
		if diff := cmp.Diff(c.want, got); diff != "" || ok != (c.want != scene.Hit{}) {
			t.Errorf("%s: ok is %v\n%s", name, ok, diff)
		}
	}
	for from, want := range map[vec]float32{{0, 9, 1}: 4, {0, 2, 1}: 0, {0, -5, 1}: 0} {
		if got, ok := house.Ground(from); !ok || math.Abs(float64(got-want)) > 1e-5 {
			t.Errorf("the ground for %v is at %v (%v), want %v", from, got, ok, want)
		}
	}
}

func BenchmarkShelterAround(b *testing.B) {
	village := scene.Village()
	for b.Loop() {
		village.ShelterAround(0, 0, 0.125, 512)
	}
}

func TestACancelledBakeIsNotKept(t *testing.T) {
	meshes := []scene.Mesh{field(10), roof(mgl32.Ident4(), 2)}
	house := scene.New(meshes, nil)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if baked, err := house.ShelterContext(ctx); baked != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled bake gave a map, or the error %v", err)
	}
	if !slices.Equal(house.Shelter().Encode(), scene.New(meshes, nil).Shelter().Encode()) {
		t.Error("the bake after a cancelled one differs from a first one")
	}
}
