package viewport

import (
	"cmp"
	"slices"

	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport/internal/cull"
	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/viewport/scene"
)

// A model is the meshes that have the same instances, such as a tree's trunk and its leaves.
type model struct {
	parts    []*mesh
	shape    cull.Shape
	copies   *cull.Copies
	standIns *standIns // nil unless there is a crowd of it
	choice   cull.Choice
}

// newModels gathers instanced meshes into models, heaviest first.
func newModels(d *gpu.Device, instanced []*mesh) []*model {
	var models []*model
	for _, item := range instanced {
		index := slices.IndexFunc(models, func(m *model) bool { return m.takes(item) })
		if index < 0 {
			index = len(models)
			models = append(models, &model{})
		}
		models[index].parts = append(models[index].parts, item)
	}
	slices.SortStableFunc(models, func(a, b *model) int { return cmp.Compare(b.placedTriangles(), a.placedTriangles()) })
	crowds := 0
	for _, m := range models {
		m.place()
		if m.isCrowd() && crowds < picture.Culling.MostCrowds {
			m.standIns = newStandIns(d, m)
			crowds++
		}
	}
	return models
}

func (m *model) instances() []scene.Instance { return m.parts[0].Instances }

func (m *model) isWater() bool { return m.parts[0].shape == picture.WaterMeshes }

// takes reports whether a mesh belongs to the model. Water keeps apart, since no stand-in can show it.
func (m *model) takes(item *mesh) bool {
	return m.isWater() == (item.shape == picture.WaterMeshes) && slices.Equal(m.instances(), item.Instances)
}

// triangles counts those of one copy.
func (m *model) triangles() int {
	count := 0
	for _, part := range m.parts {
		count += part.Triangles()
	}
	return count
}

func (m *model) placedTriangles() int { return m.triangles() * len(m.instances()) }

func (m *model) isCrowd() bool {
	copies := len(m.instances())
	heavy := copies >= picture.Culling.CrowdCopies && m.placedTriangles() >= picture.Culling.CrowdTriangles
	return !m.isWater() && (heavy || copies >= picture.Culling.ManyCopies)
}

func (m *model) place() {
	var sources []*scene.Mesh
	for _, part := range m.parts {
		sources = append(sources, part.Mesh)
	}
	m.shape = cull.ShapeOf(sources)
	m.copies = cull.NewCopies(m.shape, m.instances())
}

func (m *model) free() {
	for _, part := range m.parts {
		part.buffers.Free()
	}
	if m.standIns != nil {
		m.standIns.free()
	}
}

var copyAttributes = []gpu.Attribute{
	{Location: copyAttribute, Size: 4, Offset: 0, PerInstance: true},
	{Location: copyAttribute + 1, Size: 4, Offset: 16, PerInstance: true},
	{Location: copyAttribute + 2, Size: 3, Offset: 32, PerInstance: true},
}

// drawNear chooses the copies that a call needs, and draws those that are shown as meshes.
func (m *model) drawNear(c meshCall) {
	parts := ofShape(m.parts, c.Shape)
	if len(parts) == 0 && !m.hasStandInsFor(c) {
		return
	}
	var standInPixels float32
	if m.standIns != nil {
		standInPixels = m.standIns.pixels
	}
	m.copies.Choose(c.view, standInPixels, &m.choice)
	near := m.choice.Near
	if len(near) == 0 {
		return
	}
	if c.State.Blend {
		slices.Reverse(near)
	}
	for _, part := range parts {
		m.setUniforms(part.use(c), c)
		for batch := range slices.Chunk(near, c.device.Driver.Batch(len(near), part.Triangles())) {
			gpu.SetVertices(part.buffers, copyAttribute, batch, copyAttributes...)
			part.buffers.DrawInstances(len(part.Indices), len(batch))
		}
	}
}

// hasStandInsFor reports whether a call draws stand-ins. They are solid, whatever they stand for.
func (m *model) hasStandInsFor(c meshCall) bool {
	return m.standIns != nil && c.Shape == picture.SolidMeshes
}

// drawFar draws the rest of the copies that drawNear chose.
func (m *model) drawFar(c meshCall) {
	if m.hasStandInsFor(c) && len(m.choice.Far) > 0 {
		m.setUniforms(m.standIns.use(c), c)
		m.standIns.draw(c.device, m.choice.Far)
	}
}

// setUniforms sets those of copy.glsl.
func (m *model) setUniforms(program *gpu.Program, c meshCall) {
	program.Set("modelCentre", m.shape.Centre[:]...)
	program.Set("modelSize", m.shape.Girth, m.shape.HalfHeight, m.shape.Radius)
	program.Set("views", float32(picture.Culling.Bearings), float32(picture.Culling.Elevations))
	if c.view != nil {
		program.Set("smallestRadius", picture.Culling.SmallestCopy/2/c.view.PixelsPerMetre())
	}
}
