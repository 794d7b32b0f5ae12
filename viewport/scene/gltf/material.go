package gltf

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene"
)

// texturesShare is how much of the progress bar the textures take.
const texturesShare = 0.5

var (
	white      = mgl32.Vec4{1, 1, 1, 1}
	alphaModes = []string{scene.Opaque: "OPAQUE", scene.Mask: "MASK", scene.Blend: "BLEND"}
	// plaster stands in for glTF's default material, a rough metal on which weather does not show.
	plaster = scene.Material{BaseColor: mgl32.Vec4{0.8, 0.8, 0.8, 1}, Roughness: 0.8}
)

// batchFor returns the batch of a material, and makes it on first use. A nil index is no material.
func (r *reader) batchFor(l *layout, index *whole) (*batch, error) {
	key := or(index, -1)
	if b := l.byMaterial[key]; b != nil {
		return b, nil
	}
	b := &batch{index: key, material: plaster}
	if index != nil {
		source, err := item(r.doc.Materials, "materials", key)
		if err != nil {
			return nil, err
		}
		b.source = source
		b.mapping = cmp.Or(source.colorTexture(), source.EmissiveTexture)
	}
	l.byMaterial[key] = b
	l.batches = append(l.batches, b)
	return b, nil
}

func (m *material) colorTexture() *textureRef {
	if glossy := m.Extensions.Glossy; glossy != nil {
		return glossy.Texture
	}
	return m.PBR.Texture
}

// finishTexture returns the metallic-roughness map, or the specular-glossiness one.
func (m *material) finishTexture() *textureRef {
	if glossy := m.Extensions.Glossy; glossy != nil {
		return glossy.Map
	}
	return m.PBR.MetallicRoughness
}

func (r *reader) loadMaterials(batches []*batch) error {
	batches = slices.DeleteFunc(slices.Clone(batches), func(b *batch) bool { return b.source == nil })
	textures := newTextureLoader(r)
	for _, b := range batches {
		err := cmp.Or(
			textures.request(b.source.colorTexture(), true),
			textures.request(b.source.EmissiveTexture, true),
			textures.request(b.source.finishTexture(), false),
		)
		if err != nil {
			return err
		}
	}
	if err := textures.decode(); err != nil {
		return err
	}
	for _, b := range batches {
		b.material = b.source.convert(textures)
		if r.own != nil {
			b.material.Role = roleNamed(b.source.Extras.Role)
		}
		if emissive := b.source.EmissiveTexture; emissive != nil && !sameCoordinates(emissive, b.mapping) {
			r.warnf("material %q: the emissive texture is laid on with the base colour's coordinates, not its own", b.source.Name)
		}
	}
	return nil
}

func (m *material) convert(textures *textureLoader) scene.Material {
	const maxEmissive = 1000
	strength := mgl32.Clamp(or(m.Extensions.Emissive.Strength, 1), 0, maxEmissive)
	out := scene.Material{
		Name:            string(m.Name),
		BaseColor:       saturate4(or(m.PBR.BaseColor, white)),
		Texture:         textures.texture(m.colorTexture()),
		Emissive:        saturate4(m.Emissive.Vec4(1)).Vec3().Mul(strength),
		EmissiveTexture: textures.texture(m.EmissiveTexture),
		NightOnly:       m.Extras.NightOnly,
		NoShelter:       m.Extras.NoShelter,
		AlphaMode:       scene.AlphaMode(max(slices.Index(alphaModes, m.AlphaMode), 0)),
		DoubleSided:     m.DoubleSided,
	}
	if out.AlphaMode == scene.Mask {
		out.AlphaCutoff = max(or(m.AlphaCutoff, 0.5), 0)
	}
	if m.EmissiveTexture != nil && out.EmissiveTexture == nil {
		out.Emissive = mgl32.Vec3{} // Without its texture the whole wall would glow, not just its windows.
	}
	// A finish that varies over a texture is taken at its average.
	// The texture has roughness in green, metal in blue and glossiness in alpha.
	finish := white
	if ref := m.finishTexture(); ref != nil {
		finish = textures.average(ref, mgl32.Vec4{0, plaster.Roughness, plaster.Metallic, 1 - plaster.Roughness})
	}
	glossy := m.Extensions.Glossy
	switch {
	case glossy != nil:
		out.BaseColor = saturate4(or(glossy.Diffuse, white))
		out.Roughness = 1 - saturate(or(glossy.Glossiness, 1)*finish[3])
	case m.Extensions.Unlit != nil:
		out.Roughness = plaster.Roughness
	default:
		out.Roughness = saturate(or(m.PBR.Roughness, 1) * finish[1])
		out.Metallic = saturate(or(m.PBR.Metallic, 1) * finish[2])
	}
	return out
}

func sameCoordinates(a, b *textureRef) bool {
	return a.uvSet() == b.uvSet() && a.transform() == b.transform()
}

// uvSet returns which of a primitive's sets of coordinates the texture uses.
func (t *textureRef) uvSet() whole { return or(t.Extensions.Transform.TexCoord, t.TexCoord) }

func (t *textureRef) transform() mgl32.Mat3 {
	by := t.Extensions.Transform
	scale := or(by.Scale, mgl32.Vec2{1, 1})
	rotation := mgl32.HomogRotate2D(-by.Rotation) // V points down, so an anticlockwise angle is negative.
	return mgl32.Translate2D(by.Offset.Elem()).Mul3(rotation).Mul3(mgl32.Scale2D(scale.Elem()))
}

// saturate brings any number, even NaN, within 0–1.
func saturate(v float32) float32 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}

func saturate4(v mgl32.Vec4) mgl32.Vec4 {
	return mgl32.Vec4{saturate(v[0]), saturate(v[1]), saturate(v[2]), saturate(v[3])}
}
