// The light on things in the air. Each view is the unit direction from the eye, and fogColor the fog's light that way.
#include "common.gdshaderinc"

// A white surface that faces a light has its colour.
struct SquallLighting {
	vec3 key; // the sun or the moon
	vec3 toKey;
	vec3 above; // ambient light
	vec3 below;
	vec3 nightSky;
	float exposure;     // a factor, not stops
	float lampExposure; // the factor for what gives its own light
};

// The light on a drop, a flake or a puff of smoke.
vec3 squall_particleLight(SquallLighting lighting, vec3 view) {
	float keyShare = 0.35 + 0.2 * squall_scattering(dot(view, lighting.toKey), 0.5);
	return mix(lighting.below, lighting.above, 0.8) + lighting.key * keyShare;
}

// Each drop of rain is a lens that shows the whole sky.
vec3 squall_rainLight(SquallLighting lighting, vec3 view, vec3 fogColor) {
	return 0.9 * squall_particleLight(lighting, view) + 0.75 * fogColor + 1.6 * lighting.nightSky;
}

vec3 squall_snowLight(SquallLighting lighting, vec3 view, vec3 fogColor) {
	return 1.2 * squall_particleLight(lighting, view) + 0.6 * fogColor + 1.2 * lighting.nightSky;
}

// A flake's colour under a tint. A dark one is dull, and takes its hue from the air rather than from the sky.
vec3 squall_tintedFlake(vec3 color, vec3 tint, vec3 fogColor) {
	vec3 dull = squall_saturated(fogColor + 1e-4, 0.5) * squall_luminance(color) / (squall_luminance(fogColor) + 1e-4);
	return mix(dull, color, squall_saturate(squall_luminance(tint))) * tint;
}

vec3 squall_dustLight(SquallLighting lighting, vec3 view, vec3 fogColor) {
	vec3 sand = vec3(1.0, 0.72, 0.42);
	return sand * (0.5 * fogColor + 0.6 * squall_luminance(squall_particleLight(lighting, view)));
}

// The light that a lamp throws on a point, and the unit direction to the lamp. falloff is 1 / range².
float squall_lampStrength(vec3 lamp, float falloff, vec3 point, out vec3 toward) {
	toward = lamp - point;
	float squaredDistance = dot(toward, toward);
	float nearness = inversesqrt(squaredDistance + 0.05);
	toward *= nearness;
	return squall_square(squall_saturate(1.0 - squall_square(squaredDistance * falloff)) * nearness);
}

// The glow of a thing in the air, from the sum of the lamps' light. Close to a lamp it levels off, and keeps its hue.
vec3 squall_lampGlow(vec3 sum) { return sum / (1.0 + 0.6 * squall_luminance(sum)); }
