shader_type spatial;
#include "res://addons/squall/shaders/surface.gdshaderinc"

// Games often give their uniforms these names.
uniform vec4 albedo : source_color;
uniform float roughness = 0.8;
uniform float metallic;
uniform vec4 emission = vec4(0.0);
uniform vec4 color = vec4(1.0);
uniform vec4 tint = vec4(1.0);

void fragment() {
	ALBEDO = albedo.rgb * color.rgb * tint.rgb;
	EMISSION = emission.rgb;
	ROUGHNESS = roughness;
	METALLIC = metallic;
	squall_weatherMaterial(ALBEDO, NORMAL, ROUGHNESS, METALLIC, EMISSION, VERTEX, INV_VIEW_MATRIX);
}
