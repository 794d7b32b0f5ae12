// A slice of drift.vert's billows.
#include "air.glsl"
#include "../common.glsl"
#include "../weather/drift.gdshaderinc"
uniform sampler2D noiseMap;
uniform vec2 strength; // of those in the air, and of those that hug the ground
uniform float dust;
in vec3 ray;
flat in vec2 slice;
flat in vec2 depthTerms;
flat in vec4 blown;
out vec4 result;

void main() {
	vec3 view = normalize(ray);
	vec3 position = cameraPosition + view * slice.x;
	// Where the shelter knows of no ground, that is taken to be at a height of 0.
	float lowest = squall_roughHeight(squallShelter, shelterHeights, position.xz) > SQUALL_NO_SURFACE ? SQUALL_NO_SURFACE : 0.0;
	float density = squall_billowDensity(squallShelter, shelterHeights, noiseMap, position, slice.x, lowest, fall.clock, blown, strength);
	float opacity = 1.0 - pow(1.0 - density, 1.0 / float(SLICES));
	result = vec4(squall_billowLight(lighting, view, fogLight(view), fall.snowTint, dust), 1.0) * opacity;

	// Each pixel has its own depth within the slice, so that no line shows where that meets a surface.
	float far = slice.x * (1.0 + SQUALL_BILLOW_DEPTH * (slice.y + pixelNoise(gl_FragCoord.xy)) / float(SLICES));
	gl_FragDepth = 0.5 + 0.5 * (depthTerms.y * length(ray) / far - depthTerms.x);
}
