// Screen-space reflections, marched through the geometry buffer.
#include "depth.glsl"
#include "fog.glsl"
#include "surface.glsl"

const int MIRROR_STEPS = QUALITY == 2 ? 24 : 56;

// The scene as seen from a point along a direction, roughly lit; alpha is 0 where the picture cannot tell.
// slant is the depth that one pixel of the surface spans, within which a hit is only the surface itself.
vec4 mirrored(vec3 position, vec3 direction, vec2 pixel, float slant, bool wanted) {
	float depth = viewDepth(position), toward = dot(direction, frame.forward);
	vec4 end = frame.viewProjection * vec4(position + direction * min(200.0, 0.8 * depth / max(-toward, 1e-3)), 1.0);
	// X, Y and the reciprocal of depth all run evenly across the screen.
	vec3 from = vec3(pixel, 1.0 / depth);
	vec3 line = vec3((end.xy / end.w * 0.5 + 0.5) * frame.resolution, 1.0 / end.w) - from;
	vec2 room = mix(pixel - 1.0, frame.resolution - 1.0 - pixel, step(0.0, line.xy)) / (abs(line.xy) + 1e-3);
	line *= saturate(min(room.x, room.y));

	// Stride out until the ray is behind something, then halve back to where it went in.
	float before = 0.0, after = -1.0, stride = 1.0 / float(MIRROR_STEPS);
	int halvings = 0;
	for (int i = 0; i < MIRROR_STEPS + 4; i++) {
		float along = float(i + 1) * stride;
		float t = after < 0.0 ? min(along * (0.3 + 0.7 * along), 1.0) : 0.5 * (before + after);
		vec3 p = from + line * t;
		float behind = 1.0 / p.z - sceneDepth(p.xy), slack = 1.06 / p.z - 1.0 / (from.z + line.z * before);
		bool inside = behind > 0.02 + slant && (after >= 0.0 || behind < abs(slack) * 1.5);
		if (inside) after = t; else before = t;
		if (after >= 0.0) halvings++;
		if (!wanted || halvings > 4 || (after < 0.0 && t >= 1.0)) break;
	}
	vec3 p = from + line * max(after, 0.0);
	Surface hit = unpackSurface(geometryAt(p.xy));
	vec3 color = hit.albedo * (0.75 * ambientLight(hit.normal) + 0.7 * light.key * saturate(dot(hit.normal, frame.key))) + hit.emissive * lampExposure();
	float far = abs(1.0 / p.z - depth) / max(abs(toward), 0.3);
	vec2 margin = min(p.xy, frame.resolution - p.xy) / frame.resolution;
	float sure = wanted && after >= 0.0 && dot(hit.normal, direction) < 0.2 && hit.normal.y < 0.98 ? saturate(margin.y * 14.0) * saturate(margin.x * 200.0) : 0.0;
	return vec4(mix(fogLight(direction), color, exp(-far * frame.fogDensity * 0.6)), sure);
}
