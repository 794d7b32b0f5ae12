// Lights a corner of a streak, a splash or a flake, and hands it to drop.frag.
#include "common.glsl"
#include "fall.glsl"
#include "lamps.glsl"

flat out vec4 tint; // premultiplied
flat out vec3 picture;
out vec2 local;

vec3 viewOf(vec3 point) { return normalize(point - sceneCamera().eye); }

void emit(SquallCorner corner, vec3 color) {
	vec3 ray = corner.centre - sceneCamera().eye;
	float far = length(ray) + 1e-6;
	float opacity = corner.opacity * fogClarity(ray / far, far);
	tint = vec4(color, corner.hides) * opacity;
	picture = corner.picture;
	local = corner.local;
	gl_Position = opacity > 0.006 ? toClip(corner.centre + corner.offset) : CLIPPED;
}

void emitWater(SquallCorner corner) {
	vec3 view = viewOf(corner.centre);
	vec3 color = squall_rainLight(sceneLighting(), view, fogLight(view)) + 1.5 * lampGlow(corner.centre);
	emit(corner, color * sceneFall().rainTint);
}

void emitFlake(SquallFlake flake) {
	SquallCorner corner = squall_flakeCorner(flake, gl_VertexID % 3, sceneFall().clock, sceneCamera(), sceneShelter(), shelterHeights);
	vec3 view = viewOf(corner.centre);
	vec3 color = squall_snowLight(sceneLighting(), view, fogLight(view)) + 0.7 * lampGlow(corner.centre);
	emit(corner, squall_tintedFlake(color, sceneFall().snowTint, fogLight(view)));
}
