// A second pass over a stock material, which blends the weather on to it. parts/coat.gd copies the material's settings here.
// It is as clear as it can be, so that what it cannot copy, such as a detail map or a light map, still shows.
#include "../surface.gdshaderinc"

// The share of the sky that Godot is asked to reflect along water. It gives 8 times the square of SPECULAR.
const float WATER_AT_GLANCE = 0.4;

uniform vec4 base_color : source_color = vec4(1.0);
uniform sampler2D base_texture : source_color, hint_default_white, FILTER, repeat_enable;
uniform sampler2D roughness_texture : hint_default_white, FILTER, repeat_enable;
uniform sampler2D occlusion_texture : hint_default_white, FILTER, repeat_enable;
uniform vec4 uv_transform = vec4(1.0, 1.0, 0.0, 0.0);
uniform bool has_vertex_color;
uniform bool vertex_color_is_srgb;
uniform float alpha_cutoff;
uniform vec4 roughness_channel; // each of these is scaled by the material's own factor
uniform vec4 metallic_channel;
uniform vec4 occlusion_channel;
uniform bool is_plant;
#ifdef NORMAL_MAPPED
uniform sampler2D normal_texture : hint_normal, FILTER, repeat_enable;
uniform float normal_depth;
#endif
#ifdef EMISSIVE
uniform sampler2D emission_texture : source_color, hint_default_black, FILTER, repeat_enable;
uniform vec3 emission_added : source_color;
uniform vec3 emission_factor : source_color;
uniform float emission_energy;
#endif

void fragment() {
	vec2 at = UV * uv_transform.xy + uv_transform.zw;
	vec4 base = base_color * texture(base_texture, at);
	if (has_vertex_color) {
		base *= vertex_color_is_srgb && !squall_ground_srgb ? vec4(pow(COLOR.rgb, vec3(2.2)), COLOR.a) : COLOR;
	}
	vec4 finish = texture(roughness_texture, at);
	mat3 to_world = mat3(INV_VIEW_MATRIX);
	SquallSurface surface = SquallSurface(squall_fromAlbedo(base.rgb), to_world * NORMAL, vec3(0.0),
		dot(finish, roughness_channel), dot(finish, metallic_channel), vec3(0.0), dot(texture(occlusion_texture, at), occlusion_channel));
#ifdef NORMAL_MAPPED
	vec2 tilt = normal_depth * (2.0 * texture(normal_texture, at).xy - 1.0);
	surface.relief = to_world * (TANGENT * tilt.x + BINORMAL * tilt.y);
#endif
#ifdef EMISSIVE
	surface.emissive = squall_fromAlbedo((emission_added + emission_factor * texture(emission_texture, at).rgb) * emission_energy);
#endif
	SquallWeathering done = squall_weatherSurface(surface, is_plant, VERTEX, INV_VIEW_MATRIX);

	// The least opacity that can darken the material enough, hide it under snow, and carry the water's shine.
	vec3 wanted = squall_toAlbedo(surface.albedo);
	vec3 change = abs(wanted - base.rgb) / max(max(wanted, base.rgb), 1e-3);
	float shine = max(0.7 * done.water.film, 0.95 * done.water.puddle);
	float opacity = max(max(change.r, max(change.g, change.b)), max(done.covered, shine));
	if (opacity < 0.004 || base.a < alpha_cutoff) {
		discard;
	}
	ALPHA = opacity;
	ALBEDO = max(base.rgb + (wanted - base.rgb) / opacity, 0.0);
	NORMAL = normalize((surface.normal + surface.relief) * to_world);
	ROUGHNESS = surface.roughness;
	METALLIC = surface.metallic;
	// A puddle shines no more than the wet ground round it, so that the two do not make a pattern of pale and dark.
	float at_glance = WATER_AT_GLANCE * done.water.film;
	SPECULAR = sqrt(at_glance / (8.0 * opacity)) + 0.3 * done.covered / opacity;
	vec3 water_light = squall_waterLight(surface, done, to_world * VIEW, at_glance);
	EMISSION = squall_toAlbedo(surface.emissive + water_light / opacity);
	AO = surface.occlusion;
}
