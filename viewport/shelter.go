package viewport

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/shelter"
)

// shelterPass gives the shaders what shelter.glsl reads.
type shelterPass struct {
	key     shelterKey
	heights *gpu.Texture
	grids   [2]gridBlock

	farKey shelterKey
	far    shelter.Grid
}

type shelterKey struct {
	scene *scene.Scene
	focus mgl32.Vec2
}

// shelterBlock is the Shelter block of shelter.glsl.
type shelterBlock struct {
	Grids    [2]gridBlock
	Slant    mgl32.Vec2
	Roofs, _ float32
	Boxes    [maxShelterBoxes]boxBlock
}

type gridBlock struct {
	Corner           mgl32.Vec2
	Cell, FirstRow   float32
	Cells, TexelSize mgl32.Vec2
}

type boxBlock struct {
	Centre   mgl32.Vec3
	Open     float32
	HalfSize mgl32.Vec3
	_        float32
}

const maxShelterBoxes = 16

func (p *shelterPass) prepare(d *gpu.Device, s *shot) {
	key := cmp.Or(p.key, shelterKey{scene: noScene})
	if s.needsShelter() { // or else whatever is loaded will do, and a dry level is never baked
		key = shelterKey{s.Scene, shelterFocus(s)}
	}
	if changed(&p.key, key) {
		p.load(d, p.bake())
	}
	const rainSpeed = 7 // m/s
	wind := s.carryingWind()
	slant := shelter.Slant(wind[0], wind[1], rainSpeed)
	block := shelterBlock{Grids: p.grids, Slant: vec2(slant)}
	if s.place.Shelter.Enabled {
		block.Roofs = 1
	}
	for i := range block.Boxes {
		block.Boxes[i].HalfSize[0] = -1 // it holds nothing
	}
	for i, b := range s.shelterBoxes() {
		block.Boxes[i] = boxBlock{Centre: vec3(b.Position), HalfSize: vec3(b.Bounds)}
		if b.Open {
			block.Boxes[i].Open = 1
		}
	}
	gpu.SetBlock(d, "Shelter", block)
}

// showShelter draws the overlay on the solid scene, if the frame asks for it.
func showShelter(d *gpu.Device, s *shot, t *targets) {
	if s.ShowShelter {
		t.hdr.Begin(gpu.State{DepthFunc: gl.GREATER, Blend: true})
		d.Fill("sheltered.frag", nil, s.boxesDefine())
	}
}

func (s *shot) needsShelter() bool {
	return s.ShowShelter || s.look.Rain+s.look.Snow+s.look.Dust > 0 || s.deepest() != mgl32.Vec3{} || len(s.place.Volumes) > 0
}

// smallLevel reports whether a scene's own map is sharp all over, and small enough to upload whole.
func smallLevel(s *scene.Scene) bool {
	const widest = 128 // metres
	size := s.Framing.Size()
	return max(size.X(), size.Z()) <= widest
}

// shelterFocus is where a large level's shelter is sharp. It moves in steps, so that it is seldom baked again.
func shelterFocus(s *shot) mgl32.Vec2 {
	if smallLevel(s.Scene) {
		return mgl32.Vec2{}
	}
	const step = 16 // metres
	ahead := s.Camera.Eye.Add(s.uniforms.Forward.Mul(step))
	if s.Camera.Eye.Y() > s.Scene.Framing.Max.Y()+step {
		ahead = s.Camera.Target // nothing is over the eye, and orbiting from up there would bake at every frame
	}
	return mgl32.Vec2{rounded(ahead.X(), step), rounded(ahead.Z(), step)}
}

// bake returns a near grid and perhaps a far one.
func (p *shelterPass) bake() []shelter.Grid {
	s, focus := p.key.scene, p.key.focus
	if smallLevel(s) {
		return s.Shelter().Grids
	}
	const nodes, farStep = 640, 128
	if changed(&p.farKey, shelterKey{s, mgl32.Vec2{rounded(focus[0], farStep), rounded(focus[1], farStep)}}) {
		p.far = s.ShelterAround(float64(p.farKey.focus[0]), float64(p.farKey.focus[1]), 1, nodes)
	}
	return []shelter.Grid{s.ShelterAround(float64(focus[0]), float64(focus[1]), 0.125, nodes), p.far}
}

// load stacks the grids in one texture.
func (p *shelterPass) load(d *gpu.Device, grids []shelter.Grid) {
	var size image.Point
	for _, g := range grids {
		size = image.Pt(max(size.X, g.Columns), size.Y+g.Rows)
	}
	heights, row := make([]float32, size.X*size.Y), 0
	p.grids = [2]gridBlock{{Cell: 1}, {Cell: 1}}
	for i, g := range grids {
		p.grids[i] = gridBlock{
			Corner: vec2([2]float64{g.X, g.Z}), Cell: float32(g.Cell), FirstRow: float32(row),
			Cells: mgl32.Vec2{float32(g.Columns - 1), float32(g.Rows - 1)}, TexelSize: mgl32.Vec2{1 / float32(size.X), 1 / float32(size.Y)},
		}
		for nodes := range slices.Chunk(g.Heights, g.Columns) {
			copy(heights[row*size.X:], nodes)
			row++
		}
	}
	p.heights.Free()
	p.heights = gpu.NewTexture(d, size, gpu.R32F, gpu.Sampling{}, heights)
	d.Share("shelterHeights", p.heights)
}

// shelterBoxes returns the boxes that are nearest to the eye, still in their order.
func (s *shot) shelterBoxes() []weather.ShelterBox {
	if !s.place.Shelter.Enabled {
		return nil
	}
	boxes := s.place.Shelter.Boxes
	if len(boxes) <= maxShelterBoxes {
		return boxes
	}
	kept := nearest(indices(len(boxes)), maxShelterBoxes, func(i int) float32 { return s.distanceToBox(boxes[i].Position, boxes[i].Bounds) })
	slices.Sort(kept)
	chosen := make([]weather.ShelterBox, len(kept))
	for i, index := range kept {
		chosen[i] = boxes[index]
	}
	return chosen
}

func (s *shot) boxesDefine() string { return fmt.Sprint("BOXES ", (len(s.shelterBoxes())+3)/4*4) }

// distanceToBox is 0 while the eye is inside the box.
func (s *shot) distanceToBox(centre, halfSize weather.Vec3) float32 {
	var outside mgl32.Vec3
	for i := range outside {
		outside[i] = max(0, mgl32.Abs(s.Camera.Eye[i]-float32(centre[i]))-float32(halfSize[i]))
	}
	return outside.Len()
}

func indices(n int) []int {
	list := make([]int, n)
	for i := range list {
		list[i] = i
	}
	return list
}

func vec2(v [2]float64) mgl32.Vec2 { return mgl32.Vec2{float32(v[0]), float32(v[1])} }
