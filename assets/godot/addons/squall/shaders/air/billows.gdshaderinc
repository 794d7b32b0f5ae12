// Billows of dust or of blown snow, on one triangle that covers the screen.
#include "../weather/drift.gdshaderinc"
#include "air.gdshaderinc"

uniform sampler2D noise_texture : filter_linear, repeat_enable;
uniform highp sampler2D scene_depth : hint_depth_texture, filter_nearest, repeat_disable;
uniform vec2 billow_strength;
uniform float dust_level;

varying flat vec4 blown;

void vertex() {
	vec2 corner = INSTANCE_ID == 0 && VERTEX_ID < 3 ? 1.5 * squall_discCorner(VERTEX_ID) : vec2(0.0);
	POSITION = vec4(corner, 0.9999, 1.0); // on the near plane
	vec2 ages = squall_billowAges(fall_motion.z);
	blown = vec4(carried_for(ages.x), carried_for(ages.y));
}

void fragment() {
	vec3 solid = seen_at(INV_PROJECTION_MATRIX, SCREEN_UV, textureLod(scene_depth, SCREEN_UV, 0.0).r);
	vec3 view = normalize((INV_VIEW_MATRIX * vec4(solid, 0.0)).xyz);
	vec3 eye = INV_VIEW_MATRIX[3].xyz + origin_offset;
	float clear = squall_throughBillows(scene_shelter(), shelter_heights, noise_texture, eye, view, length(solid), eye.y - 50.0, fall_motion.z, blown, billow_strength);
	ALBEDO = to_albedo(squall_billowLight(scene_lighting(), view, fog_color, snow_tint, dust_level));
	ALPHA = 1.0 - clear;
}
