// The key light's shadow.
#include "frame.glsl"
uniform highp sampler2DShadow shadowMap;

// A shadow is blurred by rings of taps.
#ifdef FAINT_SHADOW
const int RING_TAPS = QUALITY < 2 ? 1 : 2 * QUALITY - 2; // its grain is too faint to see
const int RINGS = 1;
#else
const int RING_TAPS = QUALITY < 2 ? 2 : QUALITY + 1;
const int RINGS = QUALITY + 1;
#endif

// Points are measured from the eye, which keeps them exact far from the world's origin.
vec3 shadowSpace(vec3 offset) { return (frame.shadowMatrix * vec4(offset, 1.0)).xyz; }

// Nothing is drawn beyond the map's far end, so ground that lies further is looked up just short of it.
vec3 withinShadowMap(vec3 p) { return vec3(p.xy, min(p.z, 0.99)); }

// Shadows fade out towards the edge of their map.
float shadowReach(vec3 p) { return squall_saturate(10.0 - 20.0 * max(abs(p.x - 0.5), abs(p.y - 0.5))); }

// As sunlit, but from one tap, so a shadow's edge is sharp.
float roughlySunlit(vec3 offset, vec3 normal) {
	vec3 p = withinShadowMap(shadowSpace(offset + (1.5 * normal + frame.key) * frame.shadowTexel));
	return 1.0 - (1.0 - textureLod(shadowMap, p, 0.0)) * squall_saturate(frame.shadowStrength) * shadowReach(p);
}

// The share of the key light that reaches a surface.
float sunlit(vec3 offset, vec3 normal, vec2 pixel) {
	float radius = 0.7 * frame.shadowTexel + frame.shadowBlur;
	vec3 p = withinShadowMap(shadowSpace(offset + normal * (1.5 * frame.shadowTexel + 0.25 * radius) + frame.key * frame.shadowTexel));
	// The taps lie in the surface's own plane, so that a wide blur does not shadow itself.
	vec3 tangent = normalize(cross(normal, frame.key) + 1e-4) * radius;
	vec3 a = mat3(frame.shadowMatrix) * tangent;
	vec3 b = mat3(frame.shadowMatrix) * cross(normal, tangent);
	float angle = SQUALL_TAU * pixelNoise(pixel);
	float sum = 0.0;
	float rings = float(RINGS);
	vec2 way = vec2(cos(angle), sin(angle));
	for (float ring = 1.0; ; ring++) {
		vec2 tap = way * sqrt(1.0 - (ring - 0.5) / float(RINGS));
		for (int i = 0; i < RING_TAPS; i++) {
			sum += textureLod(shadowMap, p + a * tap.x + b * tap.y, 0.0) / float(RING_TAPS);
			tap = squall_rotation(SQUALL_TAU / float(RING_TAPS)) * tap;
		}
		// Most of a sharp shadow is settled by the outer ring, where that is all light or all dark.
		if (ring == 1.0 && abs(sum - 0.5) > 0.499 && radius < 2.5 * frame.shadowTexel) rings = 1.0;
		if (RINGS == 1 || ring >= rings) break;
		way = squall_rotation(SQUALL_TAU / float(RING_TAPS * min(RINGS, 3))) * way;
	}
	float shadowed = 1.0 - sum / rings;
	return 1.0 - shadowed * squall_saturate(frame.shadowStrength) * shadowReach(p);
}
