// A tube round the camera, beyond the single drops, that stands for the rest of the rain. It leans with the wind.
#include "fall.glsl"
uniform sampler2D noiseMap;

out vec4 tint;
out vec3 position;
out vec3 surface; // columns round the tube, metres up it, and metres above the roofs
flat out float clock;

const int SIDES = 32, RINGS = 4;
const float RADIUS = 22.0;

void main() {
	int quad = gl_VertexID / 6, corner = gl_VertexID % 6;
	ivec2 node = ivec2(quad % SIDES, quad / SIDES) + ivec2(corner == 1 || corner == 2 || corner == 4, corner == 2 || corner > 3);
	float turn = float(node.x) / float(SIDES), level = float(node.y) / float(RINGS) * 2.0 - 1.0, rise = 1.3 * RADIUS * level;
	vec3 outward = vec3(cos(TAU * turn), 0.0, sin(TAU * turn)), axis = normalize(vec3(-fall.wind.x, 8.0, -fall.wind.y));
	outward -= (axis + vec3(0.0, 1.0, 0.0)) * dot(outward, axis) / (1.0 + axis.y);
	position = frame.eye + outward * RADIUS + axis * rise;
	gl_Position = frame.viewProjection * vec4(position, 1.0);

	float columns = floor(TAU / (1.9 * finestPixel()));
	surface = vec3(turn * columns, rise, position.y - max(roughHeight(position.xz), frame.fogBase - 50.0));
	clock = frame.motion;
	// Gusts bunch the rain into curtains, which fall with it.
	float curtain = textureLod(noiseMap, vec2(turn, rise / 400.0 + frame.motion / 30.0), 0.0).g;
	vec3 view = normalize(position - frame.eye);
	float opacity = 0.55 * ease(1.0, 0.5, abs(level)) * saturate(0.7 + 2.5 * (curtain - 0.5));
	tint = vec4(rainLight(view), 0.7) * opacity * sqrt(frame.rain * fogClarity(view, RADIUS));
}
