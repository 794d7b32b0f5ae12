package viewport

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/shelter"
)

// shelterMap gives the shaders the heights of the scene's cover.
type shelterMap struct {
	key     shelterKey
	heights *gpu.Texture
	grids   [2]shelterGrid

	farKey shelterKey
	far    shelter.Grid
}

type shelterKey struct {
	scene *scene.Scene
	focus mgl32.Vec2
}

// shelterBlock is the Shelter block.
type shelterBlock struct {
	Near, Far shelterGrid
	Slant     [2]float64
	Roofs     bool
	Boxes     []shelterBox
}

type shelterGrid struct {
	Corner, Cells, TexelSize [2]float64
	Cell, FirstRow           float64
}

type shelterBox struct {
	Centre, HalfSize weather.Vec3
	Open             bool
}

// load bakes and uploads the heights that a shot needs. A dry level is never baked: whatever is loaded will do.
func (m *shelterMap) load(d *gpu.Device, s *shot) {
	key := m.key
	if s.needsShelter() {
		key = shelterKey{s.Scene, shelterFocus(s)}
	} else if m.heights == nil {
		key = shelterKey{scene: noScene}
	}
	if key != m.key {
		m.key = key
		m.upload(d, m.bake())
	}
	s.values.Set("shelterSize", float64(m.heights.Size.X), float64(m.heights.Size.Y))
}

func (m *shelterMap) block(s *shot) shelterBlock {
	wind := s.carryingWind()
	block := shelterBlock{
		Near:  m.grids[0],
		Far:   m.grids[1],
		Slant: shelter.Slant(wind[0], wind[1], s.values.Number("rainSpeed")),
		Roofs: s.place.Shelter.Enabled,
		Boxes: make([]shelterBox, picture.MaxShelterBoxes),
	}
	for i := range block.Boxes {
		block.Boxes[i].HalfSize[0] = -1 // it holds nothing
	}
	for i, box := range s.boxes {
		block.Boxes[i] = shelterBox{Centre: box.Position, HalfSize: box.Bounds, Open: box.Open}
	}
	return block
}

func (s *shot) needsShelter() bool {
	falling := s.look.Rain+s.look.Snow+s.look.Hail+s.look.Dust > 0 || len(s.place.Volumes) > 0
	return falling || s.ShowShelter || s.values.Holds("wet || snowy || flash > 0")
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
	ahead := s.Camera.Eye.Add(s.vector("forward").Mul(step))
	if s.eyeIsAloft() {
		ahead = s.Camera.Target // nothing is over the eye, and orbiting from up there would bake at every frame
	}
	return mgl32.Vec2{rounded(ahead.X(), step), rounded(ahead.Z(), step)}
}

// eyeIsAloft reports whether the eye is above the whole level, or in the air well off to one side of it.
func (s *shot) eyeIsAloft() bool {
	const justAbove, wellAway = 16, 100 // metres
	level, height := s.Scene.Framing, s.Camera.Eye.Y()
	away := s.distanceToBox(graphics.Widen(level.Center()), graphics.Widen(level.Size().Mul(0.5)))
	return height > level.Max.Y()+justAbove || (away > wellAway && height > level.Min.Y()+wellAway)
}

// bake returns a near grid and perhaps a far one.
func (m *shelterMap) bake() []shelter.Grid {
	level, focus := m.key.scene, m.key.focus
	if smallLevel(level) {
		return level.Shelter().Grids
	}
	const (
		nodes             = 640      // along each side of a grid
		nearCell, farCell = 0.125, 1 // metres
		farStep           = 128      // metres that the far grid moves at a time
	)
	farFocus := mgl32.Vec2{rounded(focus[0], farStep), rounded(focus[1], farStep)}
	if key := (shelterKey{level, farFocus}); key != m.farKey {
		m.farKey = key
		m.far = level.ShelterAround(float64(farFocus[0]), float64(farFocus[1]), farCell, nodes)
	}
	near := level.ShelterAround(float64(focus[0]), float64(focus[1]), nearCell, nodes)
	return []shelter.Grid{near, m.far}
}

// upload stacks the grids in one texture.
func (m *shelterMap) upload(d *gpu.Device, grids []shelter.Grid) {
	var size image.Point
	for _, g := range grids {
		size = image.Pt(max(size.X, g.Columns), size.Y+g.Rows)
	}
	heights := make([]float32, size.X*size.Y)
	row := 0
	m.grids = [2]shelterGrid{{Cell: 1}, {Cell: 1}}
	for i, g := range grids {
		m.grids[i] = shelterGrid{
			Corner:    [2]float64{g.X, g.Z},
			Cells:     [2]float64{float64(g.Columns - 1), float64(g.Rows - 1)},
			TexelSize: [2]float64{1 / float64(size.X), 1 / float64(size.Y)},
			Cell:      g.Cell,
			FirstRow:  float64(row),
		}
		for nodes := range slices.Chunk(g.Heights, g.Columns) {
			copy(heights[row*size.X:], nodes)
			row++
		}
	}
	m.heights.Free()
	m.heights = gpu.NewTexture(d, size, picture.R32F, gpu.Sampling{}, heights)
	d.Share("shelterHeights", m.heights)
}

// coverNumbers lists all that the boxes and the footprints do to lying snow, for the key of a cached pass.
func (s *shot) coverNumbers() []float64 {
	numbers := []float64{picture.Flag(s.place.Shelter.Enabled)}
	for _, box := range s.boxes {
		numbers = slices.Concat(numbers, box.Position[:], box.Bounds[:], []float64{picture.Flag(box.Open)})
	}
	for _, f := range s.footprints {
		numbers = slices.Concat(numbers, f.Area[:], []float64{f.Ground[2], f.Top})
	}
	return numbers
}

// chooseShelterBoxes returns the boxes that are nearest to the eye, still in their order.
func (s *shot) chooseShelterBoxes() []weather.ShelterBox {
	if !s.place.Shelter.Enabled {
		return nil
	}
	boxes := s.place.Shelter.Boxes
	distance := func(i int) float32 { return s.distanceToBox(boxes[i].Position, boxes[i].Bounds) }
	kept := nearest(indices(len(boxes)), picture.MaxShelterBoxes, distance)
	slices.Sort(kept)
	chosen := make([]weather.ShelterBox, len(kept))
	for i, index := range kept {
		chosen[i] = boxes[index]
	}
	return chosen
}
