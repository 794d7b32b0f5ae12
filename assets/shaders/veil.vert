// A tube round the camera, beyond the single drops, that stands for the rest of them.
// For rain it leans with the wind. With DRIFT it carries billows of dust or of blown snow.
#include "fall.glsl"
uniform float radius;
uniform float strength;
uniform sampler2D noiseMap;

out vec4 tint;
out vec3 position;
out vec3 surface; // turns round the tube, metres up it, and metres above the roofs

const int SIDES = 48, RINGS = 6;

void main() {
	int quad = gl_VertexID / 6, corner = gl_VertexID % 6;
	ivec2 node = ivec2(quad % SIDES, quad / SIDES) + ivec2(corner == 1 || corner == 2 || corner == 4, corner == 2 || corner > 3);
	float turn = float(node.x) / float(SIDES), level = float(node.y) / float(RINGS) * 2.0 - 1.0;
	float rise = radius * level * (0.6 + 1.2 * level * level);
	vec3 outward = vec3(cos(TAU * turn), 0.0, sin(TAU * turn)), axis = vec3(0.0, 1.0, 0.0);
#ifndef DRIFT
	axis = normalize(vec3(-fall.wind.x, 8.0, -fall.wind.y));
	outward -= (axis + vec3(0.0, 1.0, 0.0)) * dot(outward, axis) / (1.0 + axis.y);
#endif
	position = frame.eye + outward * radius + axis * rise;
	surface = vec3(turn, rise, position.y - max(roughHeight(position.xz), frame.fogBase - 50.0));
	vec3 view = normalize(position - frame.eye);
	float opacity = strength * ease(1.0, 0.5, abs(level));
#ifdef DRIFT
	vec3 snow = 0.7 * particleLight(view) + 0.55 * fogLight(view);
	tint = vec4(mix(snow, dustLight(view), saturate(4.0 * frame.dust)), 1.0) * opacity;
#else
	// Gusts bunch the rain into curtains, which fall with it.
	float curtain = textureLod(noiseMap, vec2(turn, rise / 400.0 + frame.motion / 30.0), 0.0).g;
	tint = vec4(rainLight(view), 0.7) * opacity * saturate(0.65 + 2.5 * (curtain - 0.5)) * sqrt(fogClarity(view, radius));
#endif
	gl_Position = frame.viewProjection * vec4(position, 1.0);
}
