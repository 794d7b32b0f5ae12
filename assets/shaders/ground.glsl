// Binds the weather on the ground.
#include "eyelevel.glsl"
#include "face.glsl"
#include "kind.glsl"
#include "local.glsl"
#include "shelter.glsl"
#include "weather/basins.gdshaderinc"
#include "weather/snow.gdshaderinc"
uniform sampler2D basinMap;
uniform sampler2D noiseMap;
uniform sampler2D localGround;

#ifdef FOOTPRINTS
layout(std140) uniform Footprints { SquallFootprint footprints[8]; };
#endif

const int RIPPLE_GRIDS = QUALITY < 2 ? 1 : 2 * QUALITY - 2;
const int SNOW_TAPS = QUALITY < 2 ? 6 : 4 * QUALITY + 2;
const bool ROUGH_SHELTER = QUALITY < 2;

// The ground at a site. everywhere is the ground of a place whose weather does not vary.
SquallGround groundAmid(SquallSite site, vec4 everywhere) {
#ifdef LOCAL
	vec4 levels = textureLod(localGround, localTexel(site.position), 0.0);
#else
	vec4 levels = everywhere;
#endif
	SquallGround ground = SquallGround(levels.x, levels.y, levels.z, levels.w);
#ifdef FOOTPRINTS
	for (int i = 0; i < FOOTPRINTS; i++) ground = squall_withFootprint(ground, footprints[i], site);
#endif
	return ground;
}

SquallGround groundAt(SquallSite site) { return groundAmid(site, vec4(frame.ground, frame.rain)); }

// offset leads from the eye to the surface, and span is the size of a pixel there, in metres.
SquallSite siteAt(SquallSurface surface, vec3 offset, float span) { return squall_site(surface, noiseMap, frame.eye, offset, span); }

// Blended surfaces gather no snow in the lee. Their shader has no room in the relay for the wind's direction.
vec2 leeward() {
#ifdef DEFERRED
	return frame.downwind;
#else
	return vec2(0.0);
#endif
}

void wet(inout SquallSurface surface, inout SquallWater water, SquallSite site, SquallGround ground, out float open) {
	vec3 point = squall_nearerEye(sceneShelter(), site.position, surface.normal, site.view);
	open = squall_openness(sceneShelter(), shelterHeights, point, surface.normal, ROUGH_SHELTER);
	float grass = squall_grassiness(surface);
#ifdef BASINS
	site.basin = squall_basinAt(sceneShelter(), basinMap, point.xz);
#endif
	float seen = puddleSeen(site.view);
	SquallGround pooling = SquallGround(ground.wetness, ground.puddles * seen, ground.snow, ground.rain * seen);
	water = squall_wet(surface, site, pooling, open, frame.motion, RIPPLE_GRIDS);
#ifdef RUNNELS
	float streaked = max(open, squall_belowEave(sceneShelter(), shelterHeights, site.position, surface.normal));
	squall_streak(surface, water, site, ground, streaked, noiseMap, frame.motion);
#endif
#ifdef TINTED_WATER
	squall_stain(surface, water, site, ground, open, frame.wetnessTint);
#endif
#ifdef LOCAL
	// From far off only its darkness shows that ground is wet, so a storm's trail is drawn darker still.
	// Grass has no shine to show it, so that is darkened from nearer.
	float afar = max(1.0 - site.detail, grass * squall_saturate(12.0 * site.span - 0.3));
	surface.albedo *= 1.0 - vec3(0.62, 0.55, 0.5) * max(ground.wetness, 0.8 * ground.puddles) * open * afar;
#endif
}

// In a large level, the geometry buffer knows what is submerged only within frame.area. Beyond it, the shelter's heights give a fair guess.
bool inFarShallows(SquallSite site, vec3 normal) {
#ifdef LARGE_LEVEL
	vec2 fromMiddle = abs(site.position.xz - frame.area.xy) * frame.area.z;
	return max(fromMiddle.x, fromMiddle.y) > 0.49 && squall_inShallows(sceneShelter(), shelterHeights, site.position, normal, site.view);
#else
	return false;
#endif
}

// Weathers a surface. open becomes its openness, or 1 if nothing is wet.
SquallWater weather(inout SquallSurface surface, Kind kind, vec3 offset, float span, out float open) {
	open = 1.0;
	SquallSite site = siteAt(surface, offset, span);
	squall_mottle(surface, site);
	SquallWater water = SquallWater(0.0, 0.0, 0.0, 0.0);
#if defined(WET) || defined(SNOW)
	SquallGround ground = groundAt(site);
	if (kind.drains) ground.puddles = 0.0;
#ifdef SHALLOWS
	if (kind.submerged || inFarShallows(site, surface.normal)) ground = SquallGround(ground.wetness, 0.0, 0.0, 0.0);
#endif
#endif
#ifdef SNOW
	SquallSnow snow = squall_snowAt(surface, site, noiseMap, faceNormal(offset));
	squall_shelterSnow(snow, surface, site, kind.drains, sceneShelter(), shelterHeights, leeward(), SNOW_TAPS);
#endif
#ifdef WET
	wet(surface, water, site, ground, open);
#endif
#ifdef SNOW
#ifdef TINTED_SNOW
	vec3 tint = frame.snowCoverTint;
#else
	vec3 tint = vec3(1.0);
#endif
	float covered = squall_snow(surface, water, site, snow, ground.snow, tint);
#ifndef OVERCAST
	water.glint = covered * squall_snowGlint(site, frame.key, tint);
#endif
#ifdef STREAMERS
	float lifted = frame.snowLifted * snow.open * squall_saturate(3.0 * ground.snow);
	squall_streamers(surface, site, noiseMap, frame.downwind, frame.motion, lifted, tint);
#endif
#endif
	return water;
}
