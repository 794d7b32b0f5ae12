// Ambient occlusion baked from the scene's height map. For each column: the height of the lowest and
// highest things near it, and how much sky is seen from the lowest and from half way up.
#include "common.glsl"
uniform sampler2D heightMap;
uniform vec2 extent; // the map's side and its range of heights, in metres
in vec2 uv;
out vec4 result;

const int SPOKES = 10;
const int STEPS = 4;

// How far out along its spoke a tap is, as a share of the radius.
float tapReach(int tap) { return squall_square(float(tap % STEPS + 1) / float(STEPS)); }

float heightAt(vec2 p) { return (1.0 - textureLod(heightMap, p, 0.0).r) * extent.y; }

void main() {
	float radius = max(4.5, extent.x / 64.0);
	float here = heightAt(uv);
	float low = here;
	float high = here;
	float heights[SPOKES * STEPS];
	for (int i = 0; i < SPOKES * STEPS; i++) {
		float angle = SQUALL_TAU * (float(i / STEPS) + 0.38 * float(i % STEPS)) / float(SPOKES);
		heights[i] = heightAt(uv + vec2(cos(angle), sin(angle)) * radius * tapReach(i) / extent.x);
		low = min(low, heights[i]);
		high = max(high, heights[i]);
	}
	vec2 from = vec2(low, 0.5 * (low + high));
	vec2 hidden = vec2(0.0);
	for (int i = 0; i < SPOKES * STEPS; i++) {
		vec2 rise = max(heights[i] - from, 0.0);
		float away = radius * tapReach(i);
		hidden += rise * rise / (rise * rise + away * away + 0.1);
	}
	result = vec4(low, high, 1.0 - hidden / float(SPOKES * STEPS));
}
