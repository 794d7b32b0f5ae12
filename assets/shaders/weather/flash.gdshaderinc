// The light that a bolt throws on the scene, from where it stands.
#include "shelter.gdshaderinc"

const vec3 SQUALL_FLASH_COLOR = vec3(0.8, 0.85, 1.15);

// The light on a surface, and the unit direction to it. foot is where the bolt strikes.
vec3 squall_flashLight(vec3 foot, float flash, vec3 point, vec3 normal, out vec3 toward) {
	// The channel is a tall line of light, so from further off a higher part of it counts.
	float aside = length(foot.xz - point.xz);
	vec3 source = vec3(foot.x, max(foot.y, point.y) + 0.45 * aside + 1.0, foot.z);
	float far = length(source - point);
	toward = (source - point) / far;
	// Close by, the air glows too, which lights the flanks of what is struck.
	float facing = squall_saturate(dot(normal, toward) + 0.9 * squall_ease(12.0, 0.0, length(foot - point)));
	return SQUALL_FLASH_COLOR * flash * facing * (1.3 + 50.0 / (far + 4.0));
}

// The share of that light which gets past what stands nearby, going by the shelter's heights. jitter runs from 0 to 1.
float squall_flashReaches(SquallShelter cover, sampler2D heightMap, vec3 foot, vec3 point, vec3 normal, vec3 toward, float jitter, int steps) {
	// The heights make a solid block of each roof, so a wall looks from beyond its eaves.
	vec3 from = point + normal * vec3(0.9, 0.3, 0.9);
	// What the bolt strikes casts no shadow.
	float reach = min(0.85 * length(foot.xz - point.xz), 24.0);
	float clear = 1.0;
	for (int i = 0; i < steps; i++) {
		float along = reach * squall_square((float(i) + 0.5 + 0.5 * jitter) / float(steps));
		vec3 p = from + toward * along;
		clear = min(clear, 1.0 + (p.y - squall_roughHeight(cover, heightMap, p.xz)) / (0.6 + 0.1 * along));
	}
	return squall_saturate(clear);
}
