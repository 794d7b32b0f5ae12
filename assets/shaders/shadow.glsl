// The key light's shadow.
#include "frame.glsl"
uniform highp sampler2DShadow shadowMap;

#ifdef FAINT_SHADOW
const int SHADOW_TAPS = QUALITY < 2 ? 1 : 2 * QUALITY - 2; // its grain is too faint to see
#else
const int SHADOW_TAPS = 2 << QUALITY;
#endif

vec3 shadowSpace(vec3 position) { return (frame.shadowMatrix * vec4(position, 1.0)).xyz; }

// Shadows fade out towards the edge of their map.
float shadowReach(vec3 p) { return saturate(10.0 - 20.0 * max(abs(p.x - 0.5), abs(p.y - 0.5))); }

// The share of the key light that reaches a surface.
float sunlit(vec3 position, vec3 normal, vec2 pixel) {
	float radius = 0.7 * frame.shadowTexel + frame.shadowBlur;
	vec3 p = shadowSpace(position + normal * (1.5 * frame.shadowTexel + 0.25 * radius) + frame.key * frame.shadowTexel);
	// The taps lie in the surface's own plane, so that a wide blur does not shadow itself.
	vec3 tangent = normalize(cross(normal, frame.key) + 1e-4) * radius;
	vec3 a = mat3(frame.shadowMatrix) * tangent, b = mat3(frame.shadowMatrix) * cross(normal, tangent);
	float angle = TAU * pixelNoise(pixel), c = cos(angle), s = sin(angle), sum = 0.0;
	vec3 u = a * c + b * s, v = b * c - a * s;
	for (int i = 0; i < SHADOW_TAPS; i++) {
		vec2 tap = spiral(i, SHADOW_TAPS);
		sum += textureLod(shadowMap, p + u * tap.x + v * tap.y, 0.0);
	}
	return 1.0 - (1.0 - sum / float(SHADOW_TAPS)) * saturate(frame.shadowStrength) * shadowReach(p);
}
