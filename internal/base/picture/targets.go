package picture

// A Target is a texture that passes draw into. Shaders read it through a sampler of its name.
// It is made when a pass first needs it, and again when its size changes.
type Target struct {
	Name   string  `json:"name"`
	Size   Formula `json:"size"`
	Format Format  `json:"format"`
	// Depth names the target that holds its depth, if it is drawn with a depth test.
	Depth string `json:"depth,omitempty"`

	// With none of these it is read from the nearest texel, clamped to its edges.
	Linear  bool `json:"linear,omitempty"`
	Tiled   bool `json:"tiled,omitempty"`
	Mipmaps bool `json:"mipmaps,omitempty"`
	// Compare makes a depth texture a sampler2DShadow.
	Compare bool `json:"compare,omitempty"`
}

// A Format is how a texture stores its texels, by OpenGL's name for that.
type Format string

// The formats in use. The host chooses those for Light and Display, to suit its driver.
const (
	R8       Format = "R8"
	RGBA8    Format = "RGBA8"
	SRGBA8   Format = "SRGB8_ALPHA8"
	R16F     Format = "R16F"
	R32F     Format = "R32F"
	RGBA16F  Format = "RGBA16F"
	RGBA32F  Format = "RGBA32F"
	RGBA32UI Format = "RGBA32UI"
	Depth    Format = "DEPTH_COMPONENT32F"
	Light    Format = "light"
	Display  Format = "display"
)

// Final is the target that holds the finished picture.
const Final = "final"

// Targets lists every target.
var Targets = []Target{
	{Name: "noiseMap", Size: "vec(512, 512)", Format: RGBA8, Linear: true, Tiled: true},
	{Name: "flakes", Size: "64 * vec(8, 4)", Format: RGBA8, Linear: true, Mipmaps: true},
	{Name: "sprites", Size: "spriteSide * vec(spriteVariants, spriteRows)", Format: RGBA8, Linear: true, Mipmaps: true},

	{Name: "heightMap", Size: "vec(768, 768)", Format: Depth},
	{Name: "bareHeights", Size: "vec(512, 512)", Format: Depth},
	{Name: "lampShadows", Size: "lampFaceSide * vec(6, lampRows)", Format: Depth, Linear: true, Compare: true},
	{Name: "occlusionMap", Size: "vec(384, 384)", Format: RGBA16F, Linear: true},
	{Name: "shadowMap", Size: "vec(shadowSide, shadowSide)", Format: Depth, Linear: true, Compare: true},

	{Name: "skyTable", Size: "vec(64, 48)", Format: RGBA16F, Linear: true},
	{Name: "probe", Size: "vec(16, 1)", Format: RGBA32F}, // a texel for each row of the Light block
	{Name: "cloudField", Size: "vec(256, 256)", Format: R16F, Linear: true, Tiled: true},
	{Name: "cloudShadows", Size: "vec(cloudShadowSide, cloudShadowSide)", Format: R16F, Linear: true, Tiled: true},
	{Name: "cloudPicture", Size: "ceil(size / cloudShrink)", Format: Light, Linear: true},

	{Name: "billows", Size: "66 * vec(8, 8)", Format: RGBA8, Linear: true},
	{Name: "localGround", Size: "4 * vec(mapNodes, mapNodes)", Format: RGBA8, Linear: true},
	{Name: "localSky", Size: "2 * vec(mapNodes, mapNodes)", Format: RGBA16F},
	{Name: "localLight", Size: "2 * vec(mapNodes, mapNodes)", Format: RGBA8, Linear: true},
	{Name: "bankPicture", Size: "bankPixels", Format: Light, Linear: true},
	{Name: "stormClouds", Size: "stormPixels", Format: Light, Linear: true},
	{Name: "shafts", Size: "shaftPixels", Format: Light, Linear: true},
	{Name: "shaftSpans", Size: "shaftPixels", Format: Light, Linear: true},

	{Name: "basinMap", Size: "ceil(shelterSize / 2)", Format: R8, Linear: true},
	{Name: "waterHeights", Size: "vec(768, 768)", Format: Depth, Linear: true, Compare: true},
	{Name: "solidFromAbove", Size: "sheetSize", Format: Depth},
	{Name: "waterFromAbove", Size: "sheetSize", Format: Depth},
	{Name: "snowBed", Size: "sheetSize", Format: RGBA32F},
	{Name: "snowTops", Size: "sheetSize", Format: RGBA32F},
	{Name: "snowFacings", Size: "sheetSize", Format: RGBA32F},

	{Name: "depth", Size: "resolution", Format: Depth},
	{Name: "geometry", Size: "resolution", Format: RGBA32UI, Depth: "depth"}, // packed surfaces
	{Name: "ssao", Size: "ssaoSize", Format: R8, Linear: true},
	{Name: "ssaoSpare", Size: "ssaoSize", Format: R8, Linear: true},
	{Name: "reflectedRays", Size: "reflectionSize", Format: RGBA8},
	{Name: "reflections", Size: "reflectionSize", Format: RGBA8, Linear: true},
	{Name: "picture", Size: "resolution", Format: Light, Depth: "depth"}, // linear light

	{Name: "glow", Size: "glowSize", Format: RGBA16F, Linear: true},
	{Name: "glowSpare", Size: "glowSize", Format: RGBA16F, Linear: true},
	{Name: "graded", Size: "gradedSize", Format: Display},
	{Name: "gradedSmall", Size: "gradedSize", Format: Display, Linear: true},
	{Name: Final, Size: "size", Format: Display},
}
