package viewport

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/viewport/scene"
)

// meshes is a scene on the GPU.
type meshes struct {
	scene    *scene.Scene
	solid    []mesh
	blended  []mesh
	textures map[textureKey]*gpu.Texture
}

// A textureKey has the format too, since one image may serve both as colours and as plain numbers.
type textureKey struct {
	texture *scene.Texture
	format  picture.Format
}

type mesh struct {
	*scene.Mesh
	buffers *gpu.Mesh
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
)

// load uploads a scene, unless it is the one already there.
func (m *meshes) load(d *gpu.Device, s *scene.Scene) {
	if m.scene == s {
		return
	}
	for _, old := range slices.Concat(m.solid, m.blended) {
		old.buffers.Free()
	}
	for _, old := range m.textures {
		old.Free()
	}
	*m = meshes{scene: s, textures: map[textureKey]*gpu.Texture{}}
	for i := range s.Meshes {
		uploaded := m.upload(d, &s.Meshes[i])
		if uploaded.Material.AlphaMode == scene.Blend {
			m.blended = append(m.blended, uploaded)
		} else {
			m.solid = append(m.solid, uploaded)
		}
	}
}

func (m *meshes) upload(d *gpu.Device, source *scene.Mesh) mesh {
	item := mesh{Mesh: source, buffers: d.NewMesh(), inputs: picture.NewValues(), maps: map[string]*gpu.Texture{}}
	item.buffers.SetIndices(source.Indices)
	setAttribute(item.buffers, positionAttribute, 3, source.Positions)
	setAttribute(item.buffers, normalAttribute, 3, source.Normals)
	setAttribute(item.buffers, colorAttribute, 4, source.Colors)
	setAttribute(item.buffers, uvAttribute, 2, source.UVs)
	for _, input := range picture.MaterialInputs {
		item.inputs.Set32(input.Name, input.Of(&source.Material)...)
	}
	for _, slot := range picture.MaterialMaps {
		if texture := slot.Of(&source.Material); texture != nil {
			item.maps[slot.Sampler] = m.uploadTexture(d, textureKey{texture, slot.Format})
			item.defines = append(item.defines, slot.Define)
		}
	}
	if source.Material.AlphaMode == scene.Mask {
		item.defines = append(item.defines, "MASK")
	}
	return item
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
		sampling := gpu.Sampling{Linear: !t.Nearest, Mipmaps: true, WrapS: wrapModes[t.WrapU], WrapT: wrapModes[t.WrapV]}
		m.textures[key] = gpu.NewTexture(d, t.Image.Rect.Size(), key.format, sampling, t.Image.Pix)
	}
	return m.textures[key]
}

func (m *meshes) draw(call drawCall, list []mesh, s *shot) {
	const indicesPerFlush = 3 * 1000
	unflushed := 0
	nightGlow := s.values.Number("nightGlow")
	for _, item := range list {
		state := call.State
		state.Cull = state.Cull && !item.Material.DoubleSided
		gpu.Apply(state)
		for sampler, texture := range item.maps {
			call.device.Share(sampler, texture)
		}
		program := call.use(item.defines...)
		item.inputs.Set("nightGlow", nightGlow)
		for name, formula := range picture.MaterialUniforms {
			program.Set(name, item.inputs.Floats(formula)...)
		}
		item.buffers.Bind()
		gl.VertexAttrib4f(colorAttribute, 1, 1, 1, 1) // for meshes without colours
		gl.DrawElementsWithOffset(gl.TRIANGLES, int32(len(item.Indices)), gl.UNSIGNED_INT, 0)
		unflushed += len(item.Indices)
		if unflushed > indicesPerFlush {
			call.device.Driver.Flush()
			unflushed = 0
		}
	}
}

// blendedFarToNear orders the blended meshes by their first corners.
func (m *meshes) blendedFarToNear(eye mgl32.Vec3) []mesh {
	away := func(item mesh) float32 {
		if len(item.Positions) == 0 {
			return 0
		}
		return item.Positions[0].Sub(eye).LenSqr()
	}
	return slices.SortedStableFunc(slices.Values(m.blended), func(a, b mesh) int { return cmp.Compare(away(b), away(a)) })
}
