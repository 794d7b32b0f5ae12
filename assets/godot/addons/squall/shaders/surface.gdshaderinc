// Puts the weather on a game's own spatial shader. Include this before declaring anything, and end fragment() with
//   squall_weatherMaterial(ALBEDO, NORMAL, ROUGHNESS, METALLIC, EMISSION, VERTEX, INV_VIEW_MATRIX);
// parts/ground.gd sets the uniforms. Positions are in the weather's coordinates, and colours are linear.

// In Mobile and Forward+, Godot takes a function's variable for a game's uniform of the same name.
// So the likeliest names are avoided, or are renamed until the end of this file.
#define color squall_color
#define tint squall_tint

#include "weather/basins.gdshaderinc"
#include "weather/map.gdshaderinc"
#include "weather/snow.gdshaderinc"

global uniform vec4 squall_ground;      // wetness, puddles, snow and rain on open ground at the camera, each from 0 to 1
global uniform vec4 squall_ground_wind; // downwind along X and Z, how much snow it lifts, and 1 unless all is dry
global uniform float squall_ground_clock;
global uniform vec3 squall_ground_origin;
global uniform bool squall_ground_srgb; // whether ALBEDO is sRGB, as it is in the Compatibility renderer
global uniform vec3 squall_ground_sky;
global uniform vec3 squall_ground_to_key;
global uniform vec3 squall_ground_water_tint;
global uniform vec3 squall_ground_snow_tint;
global uniform float squall_ground_snow_gain; // below 1 where the game's light would burn snow to a blank white
global uniform sampler2D squall_ground_noise : filter_linear, repeat_enable;

global uniform sampler2D squall_map : filter_linear, repeat_disable; // the ground across the level: an older map above a newer
global uniform vec4 squall_map_area; // a SquallMap, which has no nodes where the weather is the same everywhere
global uniform float squall_map_fade;

global uniform highp sampler2D squall_roof_heights : filter_nearest, repeat_disable;
global uniform sampler2D squall_roof_basins : filter_linear, repeat_disable;
// The columns are the near grid, the far grid, their cells, and the texel size with the rain's slant.
global uniform mat4 squall_roof_grids;

// A global uniform cannot be an array, so each of these has a column for each of the four nearest.
global uniform mat4 squall_box_centres; // in w, 1 if it is open
global uniform mat4 squall_box_bounds;
global uniform mat4 squall_footprint_areas;
global uniform mat4 squall_footprint_grounds;
global uniform vec4 squall_footprint_tops;

// What the weather did to a surface.
struct SquallWeathering {
	SquallWater water;
	float mirror;  // how much of the sky its water should reflect
	float covered; // how far snow hides it
	float amount;  // 0 on dry ground, where nothing has changed
};

vec3 squall_fromAlbedo(vec3 color) { return squall_ground_srgb ? pow(max(color, 1e-6), vec3(2.2)) : color; }
vec3 squall_toAlbedo(vec3 color) { return squall_ground_srgb ? pow(max(color, 1e-13), vec3(1.0 / 2.2)) : color; }

SquallShelter squall_sceneRoofs() {
	mat4 grids = squall_roof_grids;
	SquallShelter cover;
	cover.near = SquallShelterGrid(grids[0].xy, grids[0].z, grids[0].w, grids[2].xy, grids[3].xy);
	cover.far = SquallShelterGrid(grids[1].xy, grids[1].z, grids[1].w, grids[2].zw, grids[3].xy);
	cover.slant = grids[3].zw;
	cover.roofs = 1.0;
	return cover;
}

// Applies the place's shelter boxes to an openness. A later box overrides an earlier.
float squall_inSceneBoxes(float open, vec3 point) {
	mat4 centres = squall_box_centres;
	mat4 bounds = squall_box_bounds;
	for (int i = 0; i < 4; i++) {
		vec3 outside = abs(point - centres[i].xyz) - bounds[i].xyz;
		open = max(outside.x, max(outside.y, outside.z)) <= 0.02 ? centres[i].w : open;
	}
	return open;
}

// The ground at a site: the camera's own nearby, the map's further off, and what volumes add.
SquallGround squall_sceneGround(SquallSite site) {
	vec4 levels = squall_ground;
	if (squall_map_area.w > 0.0) {
		SquallMap map = SquallMap(squall_map_area.xy, squall_map_area.z, squall_map_area.w);
		float cell = 2.0 * map.halfSide / map.nodes;
		// The noise hides the map's grid.
		vec2 ragged = textureLod(squall_ground_noise, site.position.xz / (24.0 * cell), 0.0).ga - 0.5;
		vec2 at = clamp(squall_mapTexel(map, site.position.xz + 2.0 * cell * ragged), 0.5 / map.nodes, 1.0 - 0.5 / map.nodes) * vec2(1.0, 0.5);
		vec4 mapped = mix(textureLod(squall_map, at, 0.0), textureLod(squall_map, at + vec2(0.0, 0.5), 0.0), squall_map_fade);
		levels = mix(levels, mapped, squall_ease(0.2 * cell, cell, site.far));
	}
	SquallGround ground = SquallGround(levels.x, levels.y, levels.z, levels.w);
	mat4 areas = squall_footprint_areas;
	mat4 grounds = squall_footprint_grounds;
	vec4 tops = squall_footprint_tops;
	for (int i = 0; i < 4; i++) {
		ground = squall_withFootprint(ground, SquallFootprint(areas[i], grounds[i], tops[i]), site);
	}
	return ground;
}

// Lays snow over a surface that has been wetted, and returns how far it hides it. dry is the surface as it was before.
float squall_snowOn(inout SquallSurface surface, inout SquallWater water, SquallSurface dry, SquallSite site, float amount, vec3 face, bool plant) {
	vec2 downwind = squall_ground_wind.xy;
	SquallSnow snow = squall_snowAt(dry, site, squall_ground_noise, face);
	squall_shelterSnow(snow, dry, site, plant, squall_sceneRoofs(), squall_roof_heights, downwind, 10);
	snow.open = squall_inSceneBoxes(snow.open, site.position);
	float covered = squall_snow(surface, water, site, snow, amount, squall_ground_snow_tint);
	if (squall_ground_wind.z > 0.0) {
		float lifted = squall_ground_wind.z * snow.open * squall_saturate(3.0 * amount);
		squall_streamers(surface, site, squall_ground_noise, downwind, squall_ground_clock, lifted, squall_ground_snow_tint);
	}
	surface.albedo *= mix(1.0, squall_ground_snow_gain, covered);
	// The game lights the surface, so a glint is a speck that is whiter than white.
	surface.albedo *= 1.0 + 0.4 * covered * squall_snowGlint(site, squall_ground_to_key, squall_ground_snow_tint);
	return covered;
}

// The share of the sky that the water on a surface reflects. As in Squall's own picture, it is more than is true from above,
// or a puddle would be only a dark stain. It is less at a glance, where a true puddle would mirror walls and hills.
float squall_mirrorShare(SquallSurface surface, SquallWater water, vec3 view) {
	float grazing = 1.0 - squall_saturate(-dot(view, surface.normal));
	float gloss = 1.0 - surface.roughness;
	float upward = squall_saturate(surface.normal.y);
	return mix(0.2, 0.4, grazing * grazing) * gloss * max(0.7 * water.film, water.puddle) * upward * surface.occlusion;
}

// Weathers a surface whose normal is in world space. viewPosition is VERTEX, and toWorld is INV_VIEW_MATRIX.
// A plant holds no puddles.
SquallWeathering squall_weatherSurface(inout SquallSurface surface, bool plant, vec3 viewPosition, mat4 toWorld) {
	vec3 offset = mat3(toWorld) * viewPosition;
	SquallSite site = squall_site(surface, squall_ground_noise, toWorld[3].xyz + squall_ground_origin, offset, 0.3 * length(fwidth(offset)));
	vec3 face = normalize(cross(dFdx(offset), dFdy(offset)));
	SquallGround ground = squall_sceneGround(site);
	float amount = squall_saturate(10.0 * (ground.wetness + ground.puddles + ground.snow));
	SquallWater water = SquallWater(0.0, 0.0, 0.0, 0.0);
	float covered = 0.0;
	if (amount > 0.0) {
		SquallShelter cover = squall_sceneRoofs();
		if (squall_inShallows(cover, squall_roof_heights, site.position, surface.normal, site.view)) {
			ground = SquallGround(ground.wetness, 0.0, 0.0, 0.0);
		}
		ground.puddles *= plant ? 0.0 : 1.0;
		vec3 point = squall_nearerEye(cover, site.position, surface.normal, site.view);
		float open = squall_inSceneBoxes(squall_openness(cover, squall_roof_heights, point, surface.normal, false), site.position);
		site.basin = squall_basinAt(cover, squall_roof_basins, point.xz);
		SquallSurface dry = surface;
		water = squall_wet(surface, site, ground, open, squall_ground_clock, 2);
		if (ground.rain > 0.0) {
			float belowEave = squall_inSceneBoxes(squall_belowEave(cover, squall_roof_heights, site.position, surface.normal), site.position);
			squall_streak(surface, water, site, ground, max(open, belowEave), squall_ground_noise, squall_ground_clock);
		}
		squall_stain(surface, water, site, ground, open, squall_ground_water_tint);
		if (squall_map_area.w > 0.0) {
			// From far off only its darkness shows that ground is wet, so a storm's trail is drawn darker still.
			surface.albedo *= 1.0 - vec3(0.62, 0.55, 0.5) * max(ground.wetness, 0.8 * ground.puddles) * open * (1.0 - site.detail);
		}
		if (ground.snow > 0.0) {
			covered = squall_snowOn(surface, water, dry, site, ground.snow, face, plant);
		}
		surface.albedo = mix(dry.albedo, surface.albedo, amount);
	}
	float mirror = amount * squall_mirrorShare(surface, water, site.view);
	surface.albedo *= 1.0 - mirror;
	return SquallWeathering(water, mirror, covered, amount);
}

// The sky's light on water: on the crests of ripples and runnels, and whatever Godot's own reflection falls short by.
// atGlance is the share that Godot reflects along a smooth surface.
vec3 squall_waterLight(SquallSurface surface, SquallWeathering done, vec3 toEye, float atGlance) {
	float grazing = 1.0 - squall_saturate(dot(toEye, surface.normal));
	float fresnel = 0.02 + squall_square(squall_square(grazing)) * grazing;
	float reflected = atGlance * fresnel * squall_square(1.0 - surface.roughness);
	float share = 0.25 * done.water.crest + max(done.mirror - reflected, 0.0);
	return share * squall_ground_sky * squall_sheenTint(done.water, squall_ground_water_tint);
}

// Wets a material, and lays puddles and snow on it. On dry ground nothing changes.
void squall_weatherMaterial(inout vec3 ownAlbedo, inout vec3 ownNormal, inout float ownRoughness, inout float ownMetallic, inout vec3 ownEmission, vec3 viewPosition, mat4 toWorld) {
	if (squall_ground_wind.w > 0.0) {
		SquallSurface surface = SquallSurface(squall_fromAlbedo(ownAlbedo), mat3(toWorld) * ownNormal, squall_fromAlbedo(ownEmission), ownRoughness, ownMetallic, vec3(0.0), 1.0);
		SquallWeathering done = squall_weatherSurface(surface, false, viewPosition, toWorld);
		vec3 toEye = mat3(toWorld) * normalize(-viewPosition);
		// SPECULAR is the game's, so only roughness can keep a puddle from turning white at a glance.
		float glance = squall_saturate(1.0 - 2.0 * dot(toEye, surface.normal));
		surface.roughness = max(surface.roughness, 0.4 * glance * done.water.puddle);
		ownAlbedo = squall_toAlbedo(surface.albedo);
		ownNormal = normalize(surface.normal * mat3(toWorld));
		ownRoughness = surface.roughness;
		ownMetallic = surface.metallic;
		ownEmission = squall_toAlbedo(surface.emissive + squall_waterLight(surface, done, toEye, 1.0));
	}
}

#undef color
#undef tint
