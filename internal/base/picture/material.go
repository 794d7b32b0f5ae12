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
}

// MaterialInputs lists what [MaterialUniforms] are made of.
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
		Of: func(m *scene.Material) []float32 { return []float32{float32(Flag(m.NightOnly))} },
	},
	{
		// No puddle stands on a grating or a leaf.
		Name: "drains", Path: "extras.role", Default: []float64{0}, Words: []string{scene.Open.String(), scene.Foliage.String()},
		Of: func(m *scene.Material) []float32 {
			return []float32{float32(Flag(m.Role == scene.Open || m.Role == scene.Foliage))}
		},
	},
}

// MaterialUniforms gives a mesh's shaders their uniforms, from [MaterialInputs] and the frame's nightGlow.
var MaterialUniforms = map[string]Formula{
	"baseColor":        "baseColor",
	"materialEmissive": "emissive * emissiveStrength * when(nightOnly, nightGlow, 1)",
	"materialFinish":   "vec(roughness, metallic, alphaCutoff, drains)",
}

// A MaterialMap is a texture that a material may have. Its shaders are then given the sampler and the define.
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
}
