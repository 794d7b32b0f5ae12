// Package village models the sample village from code, alone or on its island: flat-shaded shapes
// in vertex colours, few enough for software GL. The same call always builds the same model.
package village

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A Surface is one of the village's materials. They are listed from front to
// back, so that drawing them in order leaves the fewest pixels to shade twice.
type Surface int

// The surfaces, and their number.
const (
	Roofs Surface = iota
	Windows
	Lamps
	Slender // too thin to shelter the ground
	Walls
	Leaves
	Paving
	Land
	Surfaces
)

// A Part is the indexed triangles of one surface.
type Part struct {
	Positions, Normals []mgl32.Vec3
	Colors             []mgl32.Vec4
	Indices            []uint32
}

func (p *Part) addVertex(position, normal, color vec) {
	p.Positions = append(p.Positions, position)
	p.Normals = append(p.Normals, normal)
	p.Colors = append(p.Colors, color.Vec4(1))
}

// A Model is the whole village.
type Model struct {
	Parts [Surfaces]Part
	// Lamps are the positions of the lanterns' flames.
	Lamps []mgl32.Vec3

	random     *rand.Rand
	footprints []footprint
}

var (
	timber    = rgb(0x60422f)
	planks    = rgb(0x94704a)
	stone     = rgb(0x9c978c)
	iron      = rgb(0x2e3036)
	cream     = rgb(0xeadfc4)
	ochre     = rgb(0xe2b56e)
	rose      = rgb(0xdca892)
	whitewash = rgb(0xe6e4da)
	clay      = rgb(0xb0583a)
	russet    = rgb(0x9c5e40)
	slate     = rgb(0x5a6a7e)
	thatch    = rgb(0xb0904e)
	teal      = rgb(0x3f7c78)
	blue      = rgb(0x46689c)
	red       = rgb(0x9c3c34)
	green     = rgb(0x56793f)
)

// Build models the village.
func Build() *Model {
	m, origin := newModel()
	p := origin.at(0, earthLevel, 0)
	buildings(p)
	furniture(p)
	planting(p)
	woods(p)
	paving(p.on(Paving).at(0, -earthLevel, 0))
	land(&m.Parts[Land], slices.Concat(flatRings, hillRings))
	m.bakeOcclusion()
	return m
}

// newModel returns an empty model, and a pen at its origin.
func newModel() (*Model, pen) {
	m := &Model{random: rand.New(rand.NewPCG(7, 11))}
	return m, pen{model: m, frame: mgl32.Ident4(), surface: Walls}
}

func buildings(p pen) {
	inn := p.at(-9, 0, -7.5).yaw(38)
	house{width: 9, depth: 6, storeys: 2, rise: 3.1, plaster: cream, tiles: clay, paint: teal, timbered: true, chimneyAt: -2.6}.build(inn)
	porch(inn.at(0, 0, 3), 7.6, 2.7, clay)
	dormer(inn.at(1.4, 5.9, 2.2), cream, clay, teal)

	house{width: 7, depth: 5.4, storeys: 2, rise: 3.5, plaster: ochre, tiles: slate, paint: blue, timbered: true, doorSide: 3, chimneyAt: 1.6}.
		build(p.at(4.6, 0, -11.6).yaw(78))
	house{width: 7.2, depth: 5, storeys: 1, rise: 2.9, plaster: whitewash, tiles: thatch, paint: red, timbered: true, chimneyAt: 2.2}.
		build(p.at(12, 0, -4).yaw(-58))
	house{width: 6.6, depth: 5, storeys: 1, rise: 2.6, plaster: rose, tiles: russet, paint: green, chimneyAt: 1.9}.
		build(p.at(-14, 0, 3.6).yaw(82))
	house{width: 6.4, depth: 4.8, storeys: 1, rise: 2.5, plaster: cream, tiles: clay, paint: green, chimneyAt: -1.7}.
		build(p.at(6, 0, -21.5).yaw(-80))
	chapel(p.at(-4.2, 0, -28).yaw(8))
}

func furniture(p pen) {
	well(p.at(-6.6, 0, 3.9).yaw(62))
	signpost(p.on(Slender).at(3.6, 0, 24).yaw(-15))
	firePit(p.at(5, 0, 2))
	for _, at := range [][2]float32{{-2.5, 7.2}, {6.6, -3.4}, {-3.6, -15}} {
		streetLamp(p.on(Slender).at(at[0], 0, at[1]))
	}
	for _, at := range [][2]float32{{-2.9, -7.6}, {-2.6, -8.5}, {7.9, -7.6}, {-10.7, 0.2}} {
		barrel(p.at(at[0], 0, at[1]))
	}
	crate(p.at(8.4, 0, -8.5).yaw(20))
	crate(p.at(-3.2, 0, -9.5).yaw(40).scaled(0.8))
	fence(p, [][2]float32{{-11.4, 7.6}, {-9.2, 8}, {-7, 8.3}, {-4.9, 8.9}, {-3, 10.2}, {-2, 12.2}, {-1.4, 14.4}})
	fence(p, [][2]float32{{12.4, 1}, {10.9, 2.8}, {9.6, 4.7}, {8.2, 6.5}, {6.8, 8.3}, {6.2, 10.5}})
}

func planting(p pen) {
	leaf, lime, amber := rgb(0x5c8a3c), rgb(0x7c9c42), rgb(0xcc8c34)
	for _, t := range []struct {
		x, z, size float32
		color      vec
	}{
		{-17.5, -4.5, 1.35, leaf}, {11.8, -12.5, 1.4, amber}, {14, 4.5, 1.1, lime}, {-9.5, -19, 1.45, leaf},
		{-12.5, 12, 1.1, amber}, {19.5, -8, 1.25, leaf}, {12, 17, 1.2, leaf},
	} {
		broadleaf(p.at(t.x, 0, t.z).yaw(p.jitter(180)).scaled(t.size), t.color)
	}
	for _, at := range [][3]float32{{-10.6, 6.6, 0.8}, {-13.2, -1.2, 1}, {10.6, 0.6, 0.7}, {9.2, -9.4, 1}, {1.5, -9.2, 0.6}, {-6, 9.6, 0.55}, {8.8, 7.2, 0.6}} {
		p.on(Leaves).in(leaf).mottled(0.2).at(at[0], 0.45*at[2], at[1]).clump(at[2])
	}
	for _, at := range [][3]float32{{-16, -15, 1.3}, {-21, -11, 1}, {3, -31, 1.25}, {16, -20, 1.2}, {-22, 6, 1.1}, {22, 2, 1}} {
		fir(p.at(at[0], 0, at[1]).scaled(at[2]))
	}
	for _, at := range [][2]float32{{-1.3, 8.4}, {-3.4, 8.2}, {4.2, 7.6}, {6.2, 6.4}, {7.6, 4.2}, {-8.6, 1.2}, {9, -1}} {
		wildflowers(p.at(at[0], 0, at[1]))
	}
}
