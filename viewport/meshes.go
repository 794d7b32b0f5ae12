package viewport

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/viewport/scene"
)

// meshes is a scene on the GPU.
type meshes struct {
	scene    *scene.Scene
	solid    []mesh
	blended  []mesh
	textures map[*scene.Texture]*gpu.Texture
}

type mesh struct {
	*scene.Mesh
	buffers *gpu.Mesh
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
	*m = meshes{scene: s, textures: map[*scene.Texture]*gpu.Texture{}}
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
	b, material := d.NewMesh(), source.Material
	b.SetIndices(source.Indices)
	setAttribute(b, positionAttribute, 3, source.Positions)
	setAttribute(b, normalAttribute, 3, source.Normals)
	setAttribute(b, colorAttribute, 4, source.Colors)
	setAttribute(b, uvAttribute, 2, source.UVs)
	for _, t := range []*scene.Texture{material.Texture, material.EmissiveTexture} {
		if t != nil && m.textures[t] == nil {
			m.textures[t] = uploadTexture(d, t)
		}
	}
	return mesh{source, b, []string{
		defineIf(material.Texture != nil, "BASE_MAP"),
		defineIf(material.EmissiveTexture != nil, "EMISSIVE_MAP"),
		defineIf(material.AlphaMode == scene.Mask, "MASK"),
	}}
}

func setAttribute[T any](b *gpu.Mesh, location, size int, values []T) {
	if len(values) > 0 {
		gpu.SetVertices(b, location, values, gpu.Attribute{Location: uint32(location), Size: size})
	}
}

func uploadTexture(d *gpu.Device, t *scene.Texture) *gpu.Texture {
	wraps := map[scene.Wrap]int32{scene.Repeat: gl.REPEAT, scene.Clamp: gl.CLAMP_TO_EDGE, scene.Mirror: gl.MIRRORED_REPEAT}
	sampling := gpu.Sampling{Linear: !t.Nearest, Mipmaps: true, WrapS: wraps[t.WrapU], WrapT: wraps[t.WrapV]}
	return gpu.NewTexture(d, t.Image.Rect.Size(), gpu.SRGBA8, sampling, t.Image.Pix)
}

// A meshStyle says how to draw meshes.
type meshStyle struct {
	fragment  string
	defines   []string
	transform mgl32.Mat4
	state     gpu.State
	// nightGlow scales the emission of materials that shine only at night.
	nightGlow float32
}

func (m *meshes) draw(d *gpu.Device, list []mesh, style meshStyle) {
	const batch = 3 * 1000 // indices
	waiting := 0
	for _, item := range list {
		material := &item.Material
		state, emissive := style.state, material.Emissive
		state.Cull = state.Cull && !material.DoubleSided
		state.Apply()
		if material.NightOnly {
			emissive = emissive.Mul(style.nightGlow)
		}
		d.Share("baseMap", m.textures[material.Texture])
		d.Share("emissiveMap", m.textures[material.EmissiveTexture])
		p := d.Use("mesh.vert", style.fragment, slices.Concat(item.defines, style.defines)...)
		p.Set("transform", style.transform[:]...)
		p.Set("baseColor", material.BaseColor[:]...)
		p.Set("materialEmissive", emissive[:]...)
		p.Set("materialFinish", material.Roughness, material.Metallic, material.AlphaCutoff)
		item.buffers.Bind()
		gl.VertexAttrib4f(colorAttribute, 1, 1, 1, 1) // for meshes without colours
		gl.DrawElementsWithOffset(gl.TRIANGLES, int32(len(item.Indices)), gl.UNSIGNED_INT, 0)
		if waiting += len(item.Indices); waiting > batch {
			d.Flush()
			waiting = 0
		}
	}
}

// drawDepth fills a depth-only target with the solid meshes, both sides of them.
func (m *meshes) drawDepth(d *gpu.Device, target *gpu.Target, transform mgl32.Mat4) {
	state := gpu.State{DepthFunc: gl.LESS, DepthWrite: true}
	target.ClearDepth(state)
	m.draw(d, m.solid, meshStyle{fragment: "caster.frag", transform: transform, state: state})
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

func square(side int) image.Point { return image.Pt(side, side) }
