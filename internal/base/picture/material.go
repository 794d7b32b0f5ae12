package picture

import "github.com/squall/squall/viewport/scene"

// A MaterialInput is a number or a vector of a material. The viewport takes it from the scene,
// and the player from the GLB that the scene is published as.
type MaterialInput struct {
	Name string                          `json:"name"`
	Of   func(*scene.Material) []float32 `json:"-"`
	// Path leads to it from a glTF material. Default stands in where the file has nothing there.
	Path    string    `json:"path"`
	Default []float64 `json:"default"`
	// Words makes the input 1 where the file has one of them, and otherwise 0.
	Words []string `json:"words,omitempty"`
	// Present makes it 1 where the file has anything there.
	Present bool `json:"present,omitempty"`
}

// MaterialInputs lists what [MaterialUniforms] and [MaterialDefines] are made of.
var MaterialInputs = []MaterialInput{
	{
		Name: "baseColor", Path: "pbrMetallicRoughness.baseColorFactor", Default: []float64{1, 1, 1, 1},
		Of: func(m *scene.Material) []float32 { return m.BaseColor[:] },
	},
	{
		Name: "roughness", Path: "pbrMetallicRoughness.roughnessFactor", Default: []float64{1},
		Of: func(m *scene.Material) []float32 { return []float32{m.Roughness} },
	},
	{
		Name: "metallic", Path: "pbrMetallicRoughness.metallicFactor", Default: []float64{1},
		Of: func(m *scene.Material) []float32 { return []float32{m.Metallic} },
	},
	{
		Name: "alphaCutoff", Path: "alphaCutoff", Default: []float64{0.5},
		Of: func(m *scene.Material) []float32 { return []float32{m.AlphaCutoff} },
	},
	{
		Name: "emissive", Path: "emissiveFactor", Default: []float64{0, 0, 0},
		Of: func(m *scene.Material) []float32 { return m.Emissive[:] },
	},
	{
		Name: "emissiveStrength", Path: "extensions.KHR_materials_emissive_strength.emissiveStrength", Default: []float64{1},
		Of: func(*scene.Material) []float32 { return []float32{1} }, // a scene's Emissive includes it
	},
	{
		Name: "nightOnly", Path: "extras.nightOnly", Default: []float64{0},
		Of: func(m *scene.Material) []float32 { return flagged(m.NightOnly) },
	},
	{
		// No puddle stands on a grating or a leaf.
		Name: "drains", Path: "extras.role", Default: []float64{0}, Words: []string{scene.Open.String(), scene.Foliage.String()},
		Of: func(m *scene.Material) []float32 {
			return flagged(m.Role == scene.Open || m.Role == scene.Foliage)
		},
	},
	{
		Name: "foliage", Path: "extras.role", Default: []float64{0}, Words: []string{scene.Foliage.String()},
		Of: func(m *scene.Material) []float32 { return flagged(m.Role == scene.Foliage) },
	},
	{
		Name: "masked", Path: "alphaMode", Default: []float64{0}, Words: []string{"MASK"},
		Of: func(m *scene.Material) []float32 { return flagged(m.AlphaMode == scene.Mask) },
	},
	{
		Name: "blended", Path: "alphaMode", Default: []float64{0}, Words: []string{"BLEND"},
		Of: func(m *scene.Material) []float32 { return flagged(m.AlphaMode == scene.Blend) },
	},
	{
		Name: "doubleSided", Path: "doubleSided", Default: []float64{0},
		Of: func(m *scene.Material) []float32 { return flagged(m.DoubleSided) },
	},
	{
		Name: "unlit", Path: "extensions.KHR_materials_unlit", Default: []float64{0}, Present: true,
		Of: func(m *scene.Material) []float32 { return flagged(m.Unlit) },
	},
	{
		Name: "normalScale", Path: "normalTexture.scale", Default: []float64{0},
		Of: func(m *scene.Material) []float32 { return []float32{m.NormalScale} },
	},
	{
		Name: "occlusionStrength", Path: "occlusionTexture.strength", Default: []float64{0},
		Of: func(m *scene.Material) []float32 { return []float32{m.OcclusionStrength} },
	},
}

func flagged(on bool) []float32 { return []float32{float32(Flag(on))} }

// MaterialUniforms gives a mesh's shaders their uniforms, from [MaterialInputs] and the frame's nightGlow.
var MaterialUniforms = map[string]Formula{
	"baseColor":        "baseColor",
	"materialEmissive": "emissive * emissiveStrength * when(nightOnly, nightGlow, 1)",
	"materialFinish":   "vec(roughness, metallic, alphaCutoff, drains)",
	"materialDepths":   "vec(normalScale, occlusionStrength)",
}

// MaterialDefines chooses the variants of a mesh's shaders, from [MaterialInputs].
var MaterialDefines = []Define{
	{Name: "MASK", When: "masked"},
	{Name: "BLEND", When: "blended"},
	{Name: "UNLIT", When: "unlit"},
	{Name: "EMISSIVE", When: "length(emissive) > 0"},
	{Name: "FOLIAGE", When: "foliage"},
	{Name: "THIN", When: thinFoliage},
}

const thinFoliage Formula = "foliage && (masked || blended || doubleSided)"

// MaterialTraits are inputs of the frame. Each is 1 if it holds for any of the scene's materials.
var MaterialTraits = map[string]Formula{
	"hasFoliage": "foliage",
	// Without this, shading leaves out all that only such materials need.
	"hasDetail": "metallic > 0 || unlit || length(normalScale) > 0 || occlusionStrength > 0 || " + thinFoliage,
}

// A MaterialMap is a texture that a material may have. Its shaders are then given the sampler and the define,
// whose value names the coordinates that lay it on: uv or secondUV.
type MaterialMap struct {
	Sampler string                               `json:"sampler"`
	Define  string                               `json:"define"`
	Format  Format                               `json:"format"`
	Of      func(*scene.Material) *scene.Texture `json:"-"`
	// Path leads to its textureInfo from a glTF material.
	Path string `json:"path"`
}

// MaterialMaps lists them.
var MaterialMaps = []MaterialMap{
	{
		Sampler: "baseMap", Define: "BASE_MAP", Format: SRGBA8, Path: "pbrMetallicRoughness.baseColorTexture",
		Of: func(m *scene.Material) *scene.Texture { return m.Texture },
	},
	{
		Sampler: "emissiveMap", Define: "EMISSIVE_MAP", Format: SRGBA8, Path: "emissiveTexture",
		Of: func(m *scene.Material) *scene.Texture { return m.EmissiveTexture },
	},
	{
		Sampler: "finishMap", Define: "FINISH_MAP", Format: RGBA8, Path: "pbrMetallicRoughness.metallicRoughnessTexture",
		Of: func(m *scene.Material) *scene.Texture { return m.MetallicRoughnessTexture },
	},
	{
		Sampler: "normalMap", Define: "NORMAL_MAP", Format: RGBA8, Path: "normalTexture",
		Of: func(m *scene.Material) *scene.Texture { return m.NormalTexture },
	},
	{
		Sampler: "cavityMap", Define: "CAVITY_MAP", Format: RGBA8, Path: "occlusionTexture",
		Of: func(m *scene.Material) *scene.Texture { return m.OcclusionTexture },
	},
}
