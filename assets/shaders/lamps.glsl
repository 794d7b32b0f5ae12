// The lamps that matter most to this view. LAMPS says how many, and may be 0.
#include "frame.glsl"
#include "weather/lighting.gdshaderinc"

struct Lamp {
	vec3 position;  float falloff;  // 1 / range²
	vec3 color;     float coneBias;
	vec3 cone;      float unused;   // the spot's direction, scaled so that its edge runs from 0 to 1
};

layout(std140) uniform Lamps { Lamp lamps[16]; };

// The light that a lamp throws on a point, and the unit direction to the lamp.
vec3 lampLight(Lamp lamp, vec3 position, out vec3 toward) {
	float strength = squall_lampStrength(lamp.position, lamp.falloff, position, toward);
#ifdef SPOTS
	strength *= squall_square(squall_saturate(lamp.coneBias - dot(lamp.cone, toward)));
#endif
	return lamp.color * strength;
}

// The lamps' light on a drop, a flake or a puff of smoke.
vec3 lampGlow(vec3 position) {
	vec3 sum = vec3(0.0);
	vec3 toward;
	for (int i = 0; i < LAMPS; i++) sum += lampLight(lamps[i], position, toward);
	return squall_lampGlow(sum);
}
