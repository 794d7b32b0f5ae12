// The lamps that matter most to this view. LAMPS says how many, and may be 0.
#include "frame.glsl"

struct Lamp {
	vec3 position;  float falloff;  // 1 / range²
	vec3 color;     float coneBias;
	vec3 cone;      float unused;   // the spot's direction, scaled so that its edge runs from 0 to 1
};

layout(std140) uniform Lamps { Lamp lamps[16]; };

// The light that a lamp throws on a point, and the unit direction to the lamp.
vec3 lampLight(Lamp lamp, vec3 position, out vec3 toward) {
	toward = lamp.position - position;
	float away = dot(toward, toward), scale = inversesqrt(away + 0.05);
	toward *= scale;
	float within = saturate(1.0 - square(away * lamp.falloff));
#ifdef SPOTS
	within *= saturate(lamp.coneBias - dot(lamp.cone, toward));
#endif
	return lamp.color * square(within * scale);
}

// The lamps' light on a drop, a flake or a puff of smoke.
vec3 lampGlow(vec3 position) {
	vec3 sum = vec3(0.0), toward;
	for (int i = 0; i < LAMPS; i++) sum += lampLight(lamps[i], position, toward);
	// Close to a lamp it levels off, and keeps its hue.
	return sum / (1.0 + 0.6 * luminance(sum));
}
