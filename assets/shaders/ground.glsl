// Binds the weather on the ground.
#include "local.glsl"
#include "shelter.glsl"
#include "weather/ground.gdshaderinc"
uniform sampler2D noiseMap;
uniform sampler2D localGround;

#ifdef FOOTPRINTS
layout(std140) uniform Footprints { SquallFootprint footprints[8]; };
#endif

const int RIPPLE_GRIDS = QUALITY < 2 ? 1 : 2 * QUALITY - 2;
const bool ROUGH_SHELTER = QUALITY < 2;

SquallGround groundAt(SquallSite site) {
#ifdef LOCAL
	vec4 levels = textureLod(localGround, localTexel(site.position), 0.0);
#else
	vec4 levels = vec4(frame.ground, frame.rain);
#endif
	SquallGround ground = SquallGround(levels.x, levels.y, levels.z, levels.w);
#ifdef FOOTPRINTS
	for (int i = 0; i < FOOTPRINTS; i++) ground = squall_withFootprint(ground, footprints[i], site);
#endif
	return ground;
}

// offset leads from the eye to the surface, and span is the size of a pixel there, in metres.
SquallSite siteAt(SquallSurface surface, vec3 offset, float span) { return squall_site(surface, noiseMap, frame.eye, offset, span); }

// Weathers a surface. One that drains holds no puddles.
SquallWater weather(inout SquallSurface surface, bool drains, vec3 offset, float span) {
	SquallSite site = siteAt(surface, offset, span);
	squall_mottle(surface, site);
	SquallWater water = SquallWater(0.0, 0.0, 0.0);
#if defined(WET) || defined(SNOW)
	float open = squall_openness(sceneShelter(), shelterHeights, site.position, surface.normal, ROUGH_SHELTER);
	SquallGround ground = groundAt(site);
	if (drains) ground.puddles = 0.0;
#endif
#ifdef WET
	float grass = squall_grassiness(surface, site);
	water = squall_wet(surface, site, ground, open, frame.motion, RIPPLE_GRIDS);
#ifdef TINTED_WATER
	squall_stain(surface, water, site, ground, open, frame.wetnessTint);
#endif
	// A roof's shade would darken dry ground as much as water darkens the rest, so the dry is made paler.
	float paler = 1.3 * ground.wetness * (1.0 - open) * site.level * (1.0 - grass);
	surface.albedo += surface.albedo * (1.0 - surface.albedo) * paler;
#ifdef LOCAL
	// From far off only its darkness shows that ground is wet, so a storm's trail is drawn darker still.
	// Grass has no shine to show it, so that is darkened from nearer.
	float afar = max(1.0 - site.detail, grass * squall_saturate(12.0 * site.span - 0.3));
	surface.albedo *= 1.0 - vec3(0.62, 0.55, 0.5) * max(ground.wetness, 0.8 * ground.puddles) * open * afar;
#endif
#endif
#if defined(SNOW) && defined(TINTED_SNOW)
	squall_snow(surface, water, site, ground, open, frame.snowCoverTint);
#elif defined(SNOW)
	squall_snow(surface, water, site, ground, open, vec3(1.0));
#endif
	return water;
}
