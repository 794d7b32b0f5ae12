// What falls or blows beneath a storm, as it is seen from outside: a leaning column of curtains.
#include "storm.gdshaderinc"

// A view through a shaft, in a space where the shaft stands upright about the Y axis, on Y = 0.
struct SquallShaftRay {
	vec3 from;
	vec3 direction;
	vec2 span; // metres to where it enters and leaves
};

struct SquallShaftLight {
	vec3 ambient;
	vec3 key;
	vec3 toKey;
	vec3 flashAt;
	float flash;
};

float squall_shaftRadius(SquallStorm storm) { return storm.radius + 0.6 * storm.feather; }

vec3 squall_upright(SquallStorm storm, vec3 offset) {
	vec2 level = offset.xz - storm.downwind * SQUALL_STORM_LEAN * offset.y;
	return vec3(level.x, offset.y, level.y);
}

SquallShaftRay squall_shaftRay(SquallStorm storm, vec3 eye, vec3 view) {
	vec3 from = squall_upright(storm, eye - vec3(storm.centre.x, storm.floorHeight, storm.centre.y));
	vec3 direction = squall_upright(storm, view);
	return SquallShaftRay(from, direction, squall_throughCylinder(from, direction, squall_shaftRadius(storm), -10.0, storm.shaftTop - storm.floorHeight));
}

// In alpha, the optical depth along a ray. The rest is the light of the shaft, times that depth.
vec4 squall_shaft(SquallStorm storm, SquallShaftRay ray, SquallShaftLight lit, sampler2D noiseTexture, float forward, int steps) {
	float radius = squall_shaftRadius(storm);
	float tall = storm.shaftTop - storm.floorHeight;
	float stride = max(ray.span.y - ray.span.x, 0.0) / float(steps);
	vec2 flashAt = lit.flashAt.xz - storm.centre;
	vec3 sum = vec3(0.0); // of ambient light, key light and lightning
	float weights = 1e-6;
	float depth = 0.0;
	for (int i = 0; i < steps; i++) {
		vec3 p = ray.from + ray.direction * (min(ray.span.x, 1e5) + (float(i) + 0.5) * stride);
		float rise = p.y / tall;
		vec2 across = p.xz / radius;
		// The pattern is nearly the same all the way down, which draws it out into streaks.
		vec4 pattern = textureLod(noiseTexture, across * 0.16 + storm.seed + vec2(0.012 * rise + storm.boil, 0.0), 0.0) - 0.5;
		float curtain = squall_square(max(1.0 + 3.2 * pattern.g + 1.1 * pattern.b, 0.0));
		float outward = length(across);
		// With no cloud to hang from, it is a ragged dome.
		float dome = squall_ease(1.0, 0.3, length(vec2(outward, rise * (1.25 - 1.6 * pattern.a))));
		float inside = mix(dome, squall_ease(1.0, 0.55, outward) * squall_ease(1.0, 0.85, rise), storm.cloud);
		float thickness = storm.density * stride * inside * curtain;

		// The key light reaches what the cloud does not roof, on the side that faces it.
		vec2 atBase = (p.xz + lit.toKey.xz * (tall - p.y) / max(lit.toKey.y, 0.05)) / storm.size;
		float unroofed = mix(1.0, squall_ease(1.2, 2.2, length(atBase)), storm.cloud);
		float sunlit = unroofed * squall_ease(-0.7, 1.0, dot(across, lit.toKey.xz));
		float skylit = mix(0.55 + 0.7 * rise, mix(0.72, 0.2, squall_saturate(rise)) * (0.55 + 0.55 * outward), storm.cloud);
		float flashed = 1.0 / squall_square(1.0 + dot(p.xz - flashAt, p.xz - flashAt) / (0.6 * radius * radius));
		float weight = thickness * exp(-depth);
		sum += weight * vec3(skylit, sunlit, flashed);
		weights += weight;
		depth += thickness;
		if (stride <= 0.0 || i == steps - 1) {
			break;
		}
	}
	sum /= weights;
	vec3 color = storm.tint * (lit.ambient * sum.x + lit.key * sum.y * (0.22 + 0.12 * squall_scattering(forward, 0.55)));
	return vec4(color + vec3(0.6, 0.65, 1.0) * 0.22 * lit.flash * sum.z, 1.0) * depth;
}

// The share of some fog that is nearer than a distance, if it lies evenly between the two ends of a span.
float squall_shareBefore(vec2 span, float far) { return squall_saturate((far - span.x) / (span.y - span.x + 1.0)); }
