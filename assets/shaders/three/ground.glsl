// Weathers a game's own material.
#include "../weather/basins.gdshaderinc"
#include "../weather/flash.gdshaderinc"
#include "../weather/snow.gdshaderinc"
#ifdef SQUALL_SHEET
#include "../weather/snowsheet.gdshaderinc"
#endif

uniform sampler2D squallBasins;
uniform vec3 squallWetnessTint;
uniform vec3 squallSnowCoverTint;
uniform vec3 squallWind; // downwind along X and Z, and how much snow it lifts
uniform vec3 squallToKey;
uniform vec4 squallFlash; // where the bolt strikes, and how bright its flash is
#if SQUALL_FOOTPRINTS > 0
uniform SquallFootprint squallFootprints[SQUALL_FOOTPRINTS];
#endif

#ifdef SQUALL_DRAINS
const bool SQUALL_PLANT = true;
#else
const bool SQUALL_PLANT = false;
#endif

// The light that a surface gives back from the bolt that is flashing.
vec3 squall_flashOn(SquallSurface surface, vec3 point) {
	vec3 toward;
	vec3 flash = squall_flashLight(squallFlash.xyz, squallFlash.w, point, surface.normal, toward);
	return surface.albedo * flash * squall_flashReaches(squallShelter, squallShelterHeights, squallFlash.xyz, point, surface.normal, toward, 0.5, 12);
}

// Lays snow over a surface that has been wetted. dry is the surface as it was before, and face the normal of its triangle.
void squall_snowOn(inout SquallSurface surface, inout SquallWater water, SquallSurface dry, SquallSite site, float amount, vec3 face) {
#if defined(SQUALL_THIN) && defined(DOUBLE_SIDED) && !defined(FLAT_SHADED)
	// Artists bend the normals of cards to the shape of a crown, so snow goes by those from either side.
	if (!gl_FrontFacing) dry.normal = -dry.normal;
#endif
	SquallSnow snow = squall_snowAt(dry, site, squallNoise, face);
	squall_shelterSnow(snow, dry, site, SQUALL_PLANT, squallShelter, squallShelterHeights, squallWind.xy, 10);
	float covered = squall_snow(surface, water, site, snow, amount, squallSnowCoverTint);
#ifdef SQUALL_THIN
	surface.normal = normalize(mix(surface.normal, vec3(0.0, 1.0, 0.0), 0.7 * covered));
#endif
	if (squallWind.z > 0.0) {
		squall_streamers(surface, site, squallNoise, squallWind.xy, squallClock, squallWind.z * snow.open * squall_saturate(3.0 * amount), squallSnowCoverTint);
	}
	// The game lights the surface, so a glint is a speck that is whiter than white.
	surface.albedo *= 1.0 + 0.4 * covered * squall_snowGlint(site, squallToKey, squallSnowCoverTint);
}

// Normals and the position are in view space, as three.js has them, and smoothed is the normal without its map.
// Returns how much of the occlusion map still shows. On dry ground nothing changes.
float squall_weatherMaterial(inout vec3 albedo, inout vec3 normal, inout vec3 emissive, inout float roughness, inout float metallic, float occlusion, vec3 smoothed, vec3 viewPosition) {
	vec3 offset = viewPosition * mat3(viewMatrix);
	vec3 eye = -viewMatrix[3].xyz * mat3(viewMatrix);
#ifdef SQUALL_SHEET
	SquallSurface surface = squall_sheetSurface(normal * mat3(viewMatrix), squallSnowCoverTint);
	albedo = surface.albedo;
	roughness = surface.roughness;
#else
	SquallSurface surface = SquallSurface(albedo, smoothed * mat3(viewMatrix), emissive, roughness, metallic, (normal - smoothed) * mat3(viewMatrix), occlusion);
#endif
	if (squallFlash.w > 0.0) {
		emissive += squall_flashOn(surface, eye + offset);
		surface.emissive = emissive;
	}
	SquallSite site = squall_site(surface, squallNoise, eye, offset, squall_spanOf(offset));
#ifdef SQUALL_THIN
	// A card stands for many leaves, which face every way.
	vec3 face = vec3(0.0, 1.0, 0.0);
	site.position.y += SQUALL_CROWN_METRES;
#else
	vec3 face = normalize(cross(dFdx(offset), dFdy(offset)));
#endif
	SquallGround ground = squallGround;
#if SQUALL_FOOTPRINTS > 0
	for (int i = 0; i < SQUALL_FOOTPRINTS; i++) ground = squall_withFootprint(ground, squallFootprints[i], site);
#endif
	if (SQUALL_PLANT) ground.puddles = 0.0;
	float amount = squall_saturate(10.0 * (ground.wetness + ground.puddles + ground.snow));
	if (amount == 0.0) return 1.0;

	if (squall_inShallows(squallShelter, squallShelterHeights, site.position, surface.normal, site.view)) {
		ground = SquallGround(ground.wetness, 0.0, 0.0, 0.0);
	}
	float open = squall_openness(squallShelter, squallShelterHeights, squall_nearerEye(squallShelter, site.position, surface.normal, site.view), surface.normal, false);
	site.basin = squall_basinAt(squallShelter, squallBasins, site.position.xz);
	squall_mottle(surface, site);
	SquallSurface dry = surface;
	SquallWater water = squall_wet(surface, site, ground, open, squallClock, 2);
	if (ground.rain > 0.0) {
		float streaked = max(open, squall_belowEave(squallShelter, squallShelterHeights, site.position, surface.normal));
		squall_streak(surface, water, site, ground, streaked, squallNoise, squallClock);
	}
	squall_stain(surface, water, site, ground, open, squallWetnessTint);
	if (ground.snow > 0.0) squall_snowOn(surface, water, dry, site, ground.snow, face);
	vec3 sky = squallSky * squall_sheenTint(water, squallWetnessTint);

	albedo = mix(albedo, surface.albedo, amount);
	normal = normalize(mat3(viewMatrix) * (surface.normal + surface.relief));
	roughness = surface.roughness;
	metallic = surface.metallic;
	emissive = surface.emissive + 0.25 * water.crest * sky;
	emissive += sky * squall_skyShown(normal, viewPosition) * (0.3 * water.film + 0.7 * water.puddle) * squall_saturate(surface.normal.y + 0.2);
	return occlusion < 1.0 ? (1.0 - surface.occlusion) / (1.0 - occlusion) : 1.0;
}
