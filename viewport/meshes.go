package viewport

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport/internal/cull"
	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/viewport/scene"
)

// meshes is a scene on the GPU.
type meshes struct {
	scene    *scene.Scene
	plain    []*mesh // those that have no instances
	models   []*model
	textures map[textureKey]*gpu.Texture
	traits   map[string]bool // of picture.MaterialTraits
}

// A textureKey has the format too, since one image may serve both as colours and as plain numbers.
type textureKey struct {
	texture *scene.Texture
	format  picture.Format
}

type mesh struct {
	*scene.Mesh
	// shape says which passes draw it.
	shape   picture.Shape
	buffers *gpu.Mesh
	patches cull.Patches // of a plain mesh
	inputs  *picture.Values
	maps    map[string]*gpu.Texture // by sampler
	defines []string
}

// The attribute locations of mesh.vert.
const (
	positionAttribute = iota
	normalAttribute
	colorAttribute
	uvAttribute
	copyAttribute     // and the next two
	secondUVAttribute = copyAttribute + 3
)

// load uploads a scene, unless it is the one already there.
func (m *meshes) load(d *gpu.Device, s *scene.Scene) {
	if m.scene == s {
		return
	}
	m.free()
	*m = meshes{scene: s, textures: map[textureKey]*gpu.Texture{}, traits: map[string]bool{}}
	var instanced []*mesh
	for i := range s.Meshes {
		item := m.upload(d, &s.Meshes[i])
		for name, formula := range picture.MaterialTraits {
			m.traits[name] = m.traits[name] || item.inputs.Holds(formula)
		}
		if len(item.Instances) > 0 {
			instanced = append(instanced, item)
		} else {
			m.plain = append(m.plain, item)
		}
	}
	m.models = newModels(d, instanced)
}

func (m *meshes) free() {
	for _, item := range m.plain {
		item.buffers.Free()
	}
	for _, model := range m.models {
		model.free()
	}
	for _, texture := range m.textures {
		texture.Free()
	}
}

func shapeOf(material *scene.Material) picture.Shape {
	switch {
	case material.Role == scene.Water:
		return picture.WaterMeshes
	case material.AlphaMode == scene.Blend:
		return picture.BlendedMeshes
	}
	return picture.SolidMeshes
}

func (m *meshes) upload(d *gpu.Device, source *scene.Mesh) *mesh {
	item := &mesh{Mesh: source, shape: shapeOf(&source.Material), buffers: d.NewMesh(), inputs: inputsOf(&source.Material), maps: map[string]*gpu.Texture{}}
	indices := source.Indices
	if len(source.Instances) > 0 {
		item.defines = append(item.defines, "INSTANCED")
	} else if item.shape == picture.BlendedMeshes {
		item.patches = cull.Whole(source.Positions, indices) // the order of its triangles shows
	} else {
		item.patches, indices = cull.Divide(source.Positions, indices)
	}
	item.buffers.SetIndices(indices)
	setAttribute(item.buffers, positionAttribute, 3, source.Positions)
	setAttribute(item.buffers, normalAttribute, 3, source.Normals)
	setAttribute(item.buffers, colorAttribute, 4, source.Colors)
	setAttribute(item.buffers, uvAttribute, 2, source.UVs)
	setAttribute(item.buffers, secondUVAttribute, 2, source.SecondUVs)
	if source.SecondUVs != nil {
		item.defines = append(item.defines, "SECOND_UV")
	}
	for _, slot := range picture.MaterialMaps {
		if texture := slot.Of(&source.Material); texture != nil {
			item.maps[slot.Sampler] = m.uploadTexture(d, textureKey{texture, slot.Format})
			coordinates := "uv"
			if texture.SecondUVs && source.SecondUVs != nil {
				coordinates = "secondUV"
			}
			item.defines = append(item.defines, slot.Define+" "+coordinates)
		}
	}
	for _, define := range picture.MaterialDefines {
		if item.inputs.Holds(define.When) {
			item.defines = append(item.defines, define.Name)
		}
	}
	return item
}

func inputsOf(material *scene.Material) *picture.Values {
	inputs := picture.NewValues()
	for _, input := range picture.MaterialInputs {
		inputs.Set32(input.Name, input.Of(material)...)
	}
	return inputs
}

// setTraits tells a frame what kinds of material the scene has.
func (m *meshes) setTraits(values *picture.Values) {
	for name := range picture.MaterialTraits {
		values.SetFlag(name, m.traits[name])
	}
}

func setAttribute[T any](b *gpu.Mesh, location, size int, values []T) {
	if len(values) > 0 {
		gpu.SetVertices(b, location, values, gpu.Attribute{Location: uint32(location), Size: size})
	}
}

var wrapModes = map[scene.Wrap]int32{scene.Repeat: gl.REPEAT, scene.Clamp: gl.CLAMP_TO_EDGE, scene.Mirror: gl.MIRRORED_REPEAT}

// uploadTexture uploads a texture once, however many materials have it.
func (m *meshes) uploadTexture(d *gpu.Device, key textureKey) *gpu.Texture {
	if m.textures[key] == nil {
		t := key.texture
		sampling := gpu.Sampling{Linear: !t.Nearest, WrapS: wrapModes[t.WrapU], WrapT: wrapModes[t.WrapV]}
		m.textures[key] = d.NewPicture(t.Image, key.format, sampling)
	}
	return m.textures[key]
}

// A meshCall is a draw call of meshes, with what it sees.
type meshCall struct {
	drawCall
	view      *cull.View
	nightGlow float64
}

// draw draws what a call's target, which has so many rows, shows of the meshes of the call's shape.
func (m *meshes) draw(call drawCall, rows int, s *shot) {
	view := cull.NewView(mgl32.Mat4(call.uniforms["transform"]), mgl32.Vec3(call.uniforms["origin"]), rows)
	c := meshCall{drawCall: call, view: view, nightGlow: s.values.Number("nightGlow")}
	for _, item := range m.plainInOrder(call.Shape, s.Camera.Eye) {
		item.drawPatches(c)
	}
	// Near copies go first, since they hide most.
	for _, model := range m.models {
		model.drawNear(c)
	}
	for _, model := range m.models {
		model.drawFar(c)
	}
}

// plainInOrder returns the plain meshes of a shape. Those that blend go from far to near, by their first corners.
func (m *meshes) plainInOrder(shape picture.Shape, eye mgl32.Vec3) []*mesh {
	list := ofShape(m.plain, shape)
	if shape == picture.SolidMeshes {
		return list
	}
	away := func(item *mesh) float32 { return item.Positions[0].Sub(eye).LenSqr() }
	slices.SortStableFunc(list, func(a, b *mesh) int { return cmp.Compare(away(b), away(a)) })
	return list
}

func ofShape(all []*mesh, shape picture.Shape) []*mesh {
	return slices.DeleteFunc(slices.Clone(all), func(item *mesh) bool { return item.shape != shape || len(item.Indices) == 0 })
}

func (item *mesh) drawPatches(c meshCall) {
	spans := item.patches.Visible(c.view)
	if len(spans) == 0 {
		return
	}
	if c.State.Blend {
		slices.Reverse(spans)
	}
	item.use(c)
	for _, span := range spans {
		item.buffers.DrawTriangles(span.First, span.Count)
	}
}

// use makes the mesh's material current.
func (item *mesh) use(c meshCall) *gpu.Program {
	state := c.State
	state.Cull = state.Cull && !item.Material.DoubleSided
	gpu.Apply(state)
	for sampler, texture := range item.maps {
		c.device.Share(sampler, texture)
	}
	program := c.use(item.defines...)
	item.inputs.Set("nightGlow", c.nightGlow)
	for name, formula := range picture.MaterialUniforms {
		program.Set(name, item.inputs.Floats(formula)...)
	}
	gl.VertexAttrib4f(colorAttribute, 1, 1, 1, 1) // for meshes without colours
	return program
}

func hasWater(s *scene.Scene) bool {
	return slices.ContainsFunc(s.Meshes, func(m scene.Mesh) bool { return m.Material.Role == scene.Water })
}
