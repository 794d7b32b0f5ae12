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

func (r *reader) batchFor(l *layout, index *whole) (*batch, error) {
	key := or(index, -1)
	if l.byMaterial[key] == nil {
		b := &batch{material: plaster}
		if index != nil {
			var err error
			if b.source, err = item(r.doc.Materials, "materials", key); err != nil {
				return nil, err
			}
			b.mapping = cmp.Or(b.source.colorTexture(), b.source.EmissiveTexture)
		}
		l.byMaterial[key] = b
	}
	return l.byMaterial[key], nil
}

func (m *material) colorTexture() *textureRef {
	if glossy := m.Extensions.Glossy; glossy != nil {
		return glossy.Texture
	}
	return m.PBR.Texture
}

func (m *material) finishTexture() *textureRef {
	if glossy := m.Extensions.Glossy; glossy != nil {
		return glossy.Map
	}
	return m.PBR.MetallicRoughness
}

func (r *reader) loadMaterials(batches []*batch) error {
	batches = slices.DeleteFunc(slices.Clone(batches), func(b *batch) bool { return b.source == nil })
	album := newAlbum(r)
	for _, b := range batches {
		m := b.source
		if err := cmp.Or(album.want(m.colorTexture(), true), album.want(m.EmissiveTexture, true), album.want(m.finishTexture(), false)); err != nil {
			return err
		}
	}
	if err := album.decode(); err != nil {
		return err
	}
	for _, b := range batches {
		b.material = b.source.convert(album)
		if glow := b.source.EmissiveTexture; glow != nil && (glow.set() != b.mapping.set() || glow.transform() != b.mapping.transform()) {
			r.warnf("material %q: the emissive texture is laid on with the base colour's coordinates, not its own", b.source.Name)
		}
	}
	return nil
}

func (m *material) convert(album *album) scene.Material {
	const maxEmissive = 1000
	out := scene.Material{
		Name:            m.Name,
		BaseColor:       level4(or(m.PBR.BaseColor, white)),
		Texture:         album.texture(m.colorTexture()),
		Emissive:        level4(m.Emissive.Vec4(1)).Vec3().Mul(mgl32.Clamp(or(m.Extensions.Emissive.Strength, 1), 0, maxEmissive)),
		EmissiveTexture: album.texture(m.EmissiveTexture),
		NightOnly:       m.Extras.NightOnly,
		NoShelter:       m.Extras.NoShelter,
		AlphaMode:       scene.AlphaMode(max(slices.Index(alphaModes, m.AlphaMode), 0)),
		DoubleSided:     m.DoubleSided,
	}
	if out.AlphaMode == scene.Mask {
		out.AlphaCutoff = max(or(m.AlphaCutoff, 0.5), 0)
	}
	if m.EmissiveTexture != nil && out.EmissiveTexture == nil {
		out.Emissive = mgl32.Vec3{} // or a whole wall would glow for want of its windows
	}
	// A finish that varies over a texture is taken at its average.
	finish := white
	if ref := m.finishTexture(); ref != nil {
		finish = album.average(ref, mgl32.Vec4{0, plaster.Roughness, plaster.Metallic, 1 - plaster.Roughness})
	}
	switch glossy := m.Extensions.Glossy; {
	case glossy != nil:
		out.BaseColor, out.Roughness = level4(or(glossy.Diffuse, white)), 1-level(or(glossy.Glossiness, 1)*finish[3])
	case m.Extensions.Unlit != nil:
		out.Roughness = plaster.Roughness
	default:
		out.Roughness, out.Metallic = level(or(m.PBR.Roughness, 1)*finish[1]), level(or(m.PBR.Metallic, 1)*finish[2])
	}
	return out
}

// set returns which of a primitive's sets of coordinates the texture uses.
func (t *textureRef) set() whole { return or(t.Extensions.Transform.TexCoord, t.TexCoord) }

func (t *textureRef) transform() mgl32.Mat3 {
	by := t.Extensions.Transform
	scale := or(by.Scale, mgl32.Vec2{1, 1})
	// V points down, so an anticlockwise turn is a negative one.
	return mgl32.Translate2D(by.Offset.Elem()).Mul3(mgl32.HomogRotate2D(-by.Rotation)).Mul3(mgl32.Scale2D(scale.Elem()))
}

// level brings any number, even NaN, within 0–1.
func level(v float32) float32 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}

func level4(v mgl32.Vec4) mgl32.Vec4 {
	return mgl32.Vec4{level(v[0]), level(v[1]), level(v[2]), level(v[3])}
}
