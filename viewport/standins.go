package viewport

import (
	"image"
	"math"
	"slices"

	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport/internal/cull"
	"github.com/squall/squall/viewport/internal/gpu"
)

// standIns draws a model's far copies as impostors: cards that show it from the nearest of many
// directions. The views hold surfaces and not colours, so a card is lit and weathered as the mesh is.
type standIns struct {
	// pixels is the width on screen below which a copy is drawn this way.
	pixels    float32
	nightOnly bool
	atlas     *gpu.Target
	copies    *gpu.Texture
	cards     *gpu.Mesh // it has only indices
	indices   []uint32
}

func newStandIns(d *gpu.Device, m *model) *standIns {
	worthwhile := math.Sqrt(float64(picture.Culling.PixelsPerTriangle) * float64(m.triangles()))
	return &standIns{
		pixels:    float32(min(worthwhile, float64(picture.Culling.ViewSide))),
		nightOnly: slices.ContainsFunc(m.parts, func(part *mesh) bool { return part.Material.NightOnly }),
		atlas:     drawViews(d, m),
		copies:    copyTexture(d, m.copies.List),
		cards:     d.NewMesh(),
	}
}

// drawViews returns a model's atlas, with its lamps lit.
func drawViews(d *gpu.Device, m *model) *gpu.Target {
	grid := image.Pt(picture.Culling.Bearings, picture.Culling.Elevations)
	size := grid.Mul(picture.Culling.ViewSide)
	depth := gpu.NewTexture[byte](d, size, picture.Depth, gpu.Sampling{}, nil)
	atlas := d.NewTarget(size, picture.RGBA32UI, gpu.Sampling{}, depth)
	defer depth.Free()
	c := meshCall{drawCall: newDrawCall(d, &picture.StandInViews, picture.NewValues()), nightGlow: 1}
	atlas.Begin(c.State)
	atlas.Clear()
	for _, part := range m.parts {
		m.setUniforms(part.use(c), c)
		part.buffers.DrawInstances(len(part.Indices), grid.X*grid.Y)
	}
	return atlas
}

func copyTexture(d *gpu.Device, list []cull.Copy) *gpu.Texture {
	const texelsPerCopy = 3
	columns := picture.Culling.CopiesPerRow
	rows := (len(list) + columns - 1) / columns
	padded := make([]cull.Copy, columns*rows)
	copy(padded, list)
	return gpu.NewTexture(d, image.Pt(texelsPerCopy*columns, rows), picture.RGBA32F, gpu.Sampling{}, padded)
}

func (s *standIns) use(c meshCall) *gpu.Program {
	draw := *c.Draw
	draw.Vertex = "standin.vert"
	draw.State.Cull = false
	c.Draw = &draw
	gpu.Apply(draw.State)
	c.device.Share("atlas", s.atlas.Texture)
	c.device.Share("copies", s.copies)
	program := c.use("STAND_IN")
	glow := 1.0
	if s.nightOnly {
		glow = c.nightGlow
	}
	program.Set("glow", float32(glow))
	return program
}

// draw draws a card for each copy. Instancing would cost a software renderer several times as much, for so few vertices.
func (s *standIns) draw(d *gpu.Device, far []uint32) {
	s.indices = s.indices[:0]
	for _, number := range far {
		corner := 4 * number
		s.indices = append(s.indices, corner, corner+1, corner+2, corner+2, corner+1, corner+3)
	}
	s.cards.SetIndices(s.indices)
	batch := 6 * d.Driver.Batch(len(far), 2)
	for first := 0; first < len(s.indices); first += batch {
		s.cards.DrawTriangles(first, min(batch, len(s.indices)-first))
	}
}

func (s *standIns) free() {
	s.atlas.Free()
	s.copies.Free()
	s.cards.Free()
}
