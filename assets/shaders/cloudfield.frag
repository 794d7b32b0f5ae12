// The cloud field: two layers of noise, each of which lives for a while and fades into the next.
// Red is its height here, and green and blue are its height a step and a stride towards the light.
uniform sampler2D noiseMap;
uniform vec2 shift;
uniform float blend;
uniform vec2 lightward;
in vec2 uv;
out vec4 result;

float field(vec2 p) {
	vec2 layers = vec2(textureLod(noiseMap, p, 0.0).r, textureLod(noiseMap, p + shift, 0.0).r) - 0.5;
	// Weights of unit length keep the same share of the sky covered all through a fade.
	return 0.5 + dot(layers, normalize(vec2(1.0 - blend, blend)));
}

void main() { result = vec4(field(uv), field(uv + lightward * 0.006), field(uv + lightward * 0.02), 1.0); }
