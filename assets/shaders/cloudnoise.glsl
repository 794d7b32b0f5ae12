// Two layers of noise, each of which lives for a while and fades into the next.
uniform sampler2D noiseMap;
uniform vec2 shift;
uniform float blend;

// The field is drawn this far out of place, so that whichever layer is alone in it lies
// on whole texels of the noise, and its hand-over is not seen as a change of sharpness.
vec2 fieldSlide() { return (shift - floor(shift * 512.0 + 0.5) / 512.0) * blend; }

// From about -0.5 to 0.5. p is in tiles, and the pattern repeats a whole number of times in each.
float cloudNoise(vec2 p, float repeats) {
	vec2 layers = vec2(textureLod(noiseMap, p * repeats, 0.0).r, textureLod(noiseMap, (p + shift) * repeats, 0.0).r) - 0.5;
	// Weights of unit length keep the same share of the sky covered all through a fade.
	return dot(layers, normalize(vec2(1.0 - blend, blend)));
}
