// Banks of fog: where the weather map has thicker air than the camera's own.
#include "map.gdshaderinc"

struct SquallBanks {
	vec3 low; // the corners of a box that holds them all
	vec3 high;
	float base;     // the height from which the map's own are measured
	float ownFog;   // the density that is drawn everywhere already
	vec2 drift;     // of their wisps, in tiles of the noise
};

// Seen from outside, fog is drawn this much thicker than it is, or a shallow bank would not show from above.
const float SQUALL_BANK_BOOST = 3.0;

// The banks along a view: their optical depth, and that times each of where they start, where they end (both in km) and how bright they are.
// A texel of fogTexture has the density for each km, the height of the fog's top, the ground's height, and how much is falling.
// In green, the wide texture lightTexture has half the share of the sky's light.
vec4 squall_banks(SquallBanks banks, SquallMap map, sampler2D fogTexture, sampler2D lightTexture, sampler2D noiseTexture, vec3 eye, vec3 view, int steps) {
	vec3 slowness = 1.0 / (view + 1e-7);
	vec3 first = min((banks.low - eye) * slowness, (banks.high - eye) * slowness);
	vec3 last = max((banks.low - eye) * slowness, (banks.high - eye) * slowness);
	float from = clamp(max(first.x, max(first.y, first.z)), 0.0, 1e5);
	float stride = max(min(last.x, min(last.y, last.z)) - from, 0.0) / float(steps);
	float depth = 0.0;
	vec2 moments = vec2(0.0);
	vec2 bright = vec2(0.0, 1e-6);
	for (int i = 0; i < steps; i++) {
		float t = (float(i) + 0.5) * stride;
		vec3 p = eye + view * (from + t);
		vec4 node = textureLod(fogTexture, squall_mapTexel(map, p.xz), 0.0);
		float wisps = textureLod(noiseTexture, p.xz / 1500.0 - banks.drift, 0.0).a - 0.5;
		float deep = max(node.y - node.z, 1.0);
		// Heights are blurred by the rise of one step, so that the steps do not show.
		float blur = 0.5 * abs(view.y) * stride;
		float above = p.y - banks.base - node.z;
		float inside = squall_ease(1.15 * deep + blur, 0.3 * deep - blur, above - 1.3 * wisps * deep) * squall_ease(-6.0 - blur, blur, above);
		inside *= squall_ease(0.0, -0.1 * map.halfSide, squall_beyondMap(map, p.xz));
		float thickness = SQUALL_BANK_BOOST * max(0.001 * node.x - banks.ownFog, 0.0) * inside * max(1.0 + 2.0 * wisps, 0.1) * stride;

		float sky = 2.0 * textureLod(lightTexture, squall_wideTexel(map.centre, map.halfSide, p.xz), 0.0).g;
		float lit = sky * sky * (0.85 + 0.45 * squall_saturate(above / deep)) * (1.0 - 0.55 * squall_saturate(2.0 * node.w));
		bright += thickness * exp(-depth) * vec2(lit, 1.0);
		moments += thickness * vec2(t, t * t);
		depth += thickness;
		if (stride <= 0.0) {
			break;
		}
	}
	moments /= depth + 1e-9;
	float spread = sqrt(3.0 * max(moments.y - moments.x * moments.x, 0.0) + 0.25 * stride * stride);
	vec2 span = max(from + moments.x + vec2(-spread, spread), 0.0);
	return vec4(1.0, 0.001 * span, bright.x / bright.y) * min(depth, 50.0);
}
