// What the weather leaves on a surface: wetness and puddles here, and snow in snow.gdshaderinc.
// Find the site, and then mottle, wet, streak, stain and snow the surface, in that order. Leave out the steps that would not show.
#include "common.gdshaderinc"

struct SquallSurface {
	vec3 albedo;
	vec3 normal;
	vec3 emissive;
	float roughness;
	float metallic;
	vec3 relief;     // what a normal map adds to the normal, once the weather is done
	float occlusion; // from an occlusion map: 1 on top of a stone, and towards 0 in a crack
};

// The weather on open ground. Each runs from 0 to 1.
struct SquallGround {
	float wetness;
	float puddles;
	float snow;
	float rain; // what is falling now
};

// The ground that a volume has marked.
struct SquallFootprint {
	vec4 area;   // centre X and Z, half sizes
	vec4 ground; // in the order of SquallGround
	float top;
};

// What the steps need to know about a point of a surface.
struct SquallSite {
	vec3 position; // in the world
	vec3 point;    // from squall_patternOrigin
	vec3 view;     // the unit direction from the eye
	float span;    // metres that a pixel spans there
	float far;     // metres from the eye
	float basin;   // from squall_basinAt, if the host has a basin map, and otherwise 0
	float hollows; // this and the next two are noise, from -0.5 to 0.5
	float grain;
	float patches;
	float detail;  // falls to 0 with distance, before patterns can shimmer or be seen to repeat
	float porous;  // 1 for earth and grass
	float level;   // 1 for a floor
};

// How much of a surface is water. Each runs from 0 to 1.
struct SquallWater {
	float film;
	float puddle;
	float crest; // of a ripple or a runnel
	float glint; // of a crystal of snow. This one is a factor on the key light
};

// The ground's noise repeats in tiles, and every pattern within 256 of those.
const float SQUALL_TILE_METRES = 19.0;
const float SQUALL_PATTERN_METRES = 4864.0;

// Patterns are measured from a point near the eye, since far from the world's origin a float steps by centimetres.
vec3 squall_patternOrigin(vec3 eye) { return floor(eye / SQUALL_PATTERN_METRES + 0.5) * SQUALL_PATTERN_METRES; }

// offset leads from the eye to the surface.
SquallSite squall_site(SquallSurface surface, sampler2D noiseTexture, vec3 eye, vec3 offset, float span) {
	// The clamp changes nothing, but keeps a compiler from adding the offset to the eye first.
	vec3 point = clamp(eye - squall_patternOrigin(eye), -SQUALL_PATTERN_METRES, SQUALL_PATTERN_METRES) + offset;
	vec3 facing = abs(surface.normal);
	vec2 onWall = facing.x > facing.z ? point.zy : point.xy;
	// Patterns lean with height, so that they do not run in stripes down a cliff whose normals point up.
	vec2 spot = facing.y > 0.6 ? point.xz + point.y * vec2(0.5, -0.75) : onWall;
	vec4 pattern = textureLod(noiseTexture, spot * (1.0 / SQUALL_TILE_METRES), 0.0) - 0.5;
	SquallSite site;
	site.position = eye + offset;
	site.point = point;
	site.span = span;
	site.far = length(offset);
	site.view = offset / site.far;
	site.basin = 0.0;
	site.hollows = pattern.g;
	site.grain = pattern.b * squall_saturate(1.5 - span * 14.0);
	site.patches = pattern.a;
	site.detail = squall_saturate(1.1 - span * 3.0);
	site.porous = squall_ease(0.88, 0.96, surface.roughness);
	site.level = squall_ease(0.7, 0.95, surface.normal.y);
	return site;
}

// The ground at a site, with what a volume adds to it. The footprint's edge is ragged.
SquallGround squall_withFootprint(SquallGround ground, SquallFootprint footprint, SquallSite site) {
	vec2 inside = footprint.area.zw - abs(site.position.xz - footprint.area.xy);
	float edge = min(min(inside.x, inside.y), footprint.top - site.position.y);
	vec4 marked = footprint.ground * squall_saturate(edge * 1.5 + 0.4 + 2.0 * site.hollows);
	return SquallGround(max(ground.wetness, marked.x), max(ground.puddles, marked.y), max(ground.snow, marked.z), max(ground.rain, marked.w));
}

// Varies the colour, since nothing outdoors is one flat shade.
void squall_mottle(inout SquallSurface surface, SquallSite site) {
	float variation = 0.45 * site.patches * site.detail + 0.3 * site.grain;
	surface.albedo *= 1.0 + variation * (0.15 + site.level * site.porous);
}

// In xy, the slope of water that rain is falling on. In z, the brightness of its crests.
// There is one ring to a cell, in so many staggered grids.
vec3 squall_ripples(vec2 spot, float rain, float clock, int grids) {
	vec3 sum = vec3(0.0);
	vec2 p = spot * 1.5;
	for (int i = 0; i < grids; i++) {
		p = mat2(vec2(0.88, 0.66), vec2(-0.66, 0.88)) * p + 0.37;
		vec2 cell = floor(p);
		vec4 random = squall_cellRandom(cell, i);
		float rings = clock * 1.25 + random.z;
		float age = fract(rings);
		// Each ring of a cell starts somewhere else; the 150 rings in two minutes close the loop.
		vec3 drop = fract(random.xyw + floor(rings) * vec3(0.62, 0.38, 0.74));
		vec2 fromCentre = p - cell - 0.38 - 0.24 * drop.xy;
		float away = length(fromCentre) + 1e-4;
		float radius = age * (0.45 - 0.14 * age);
		float across = clamp((away - radius) * 15.0, -1.0, 1.0);
		float profile = squall_square(1.0 - across * across);
		float crest = profile * (1.0 - age) * step(drop.z, 0.2 + rain * 1.4);
		sum += vec3(fromCentre / away * across, profile) * crest;
	}
	return sum;
}

// How much a surface looks like grass: green, and rougher than paint. Water drains through that, but stands on bare earth.
float squall_grassiness(SquallSurface surface) {
	float greenness = squall_saturate(4.0 * (surface.albedo.g / (max(surface.albedo.r, surface.albedo.b) + 1e-3) - 1.0));
	return greenness * squall_saturate(8.0 * surface.roughness - 5.0);
}

// How far a site is below the water of its puddles, in the units of the noise. It is negative where the ground is above.
// The level's own basins fill first, and noise stands for the dips in a floor that is modelled flat.
float squall_puddleDepth(SquallSite site, float puddles) {
	float dips = site.hollows + 0.7 * site.patches + 0.05 * site.grain;
	return dips * (0.85 - 0.6 * abs(site.basin)) + 0.52 * site.basin + mix(-0.4, 0.05, sqrt(puddles));
}

// Darkens and polishes a surface, and lays puddles on it. open is its openness, and clock is in seconds.
SquallWater squall_wet(inout SquallSurface surface, SquallSite site, SquallGround ground, float open, float clock, int rippleGrids) {
	float grass = squall_grassiness(surface);
	float porous = max(site.porous, grass);
	float soaked = squall_saturate(ground.wetness * (1.25 + 1.5 * site.patches * (1.0 - ground.wetness)));
	float crack = 1.0 - surface.occlusion;
	float depth = squall_puddleDepth(site, ground.puddles * open) + 0.25 * crack;
	float holdsWater = squall_saturate(30.0 * surface.normal.y - 28.5) * squall_saturate(ground.puddles * 20.0) * open * squall_saturate(1.0 - 1.5 * grass);
	// With distance the shores of the noise's puddles widen, until the ground has an even sheen and no pattern.
	float shoreWidth = 0.03 + squall_square(0.019 * site.far) * squall_saturate(1.0 - 2.0 * site.basin);
	float flooded = depth / shoreWidth;
	float puddle = squall_saturate(flooded + min(shoreWidth, 0.2 * ground.puddles)) * holdsWater;
	float shore = squall_saturate(0.2 * flooded + 0.8) * holdsWater;
	surface.occlusion = mix(surface.occlusion, 1.0, 0.8 * puddle);
	// Cracks are the first to fill, and the last to dry. Their water stays in their shade.
	puddle = max(puddle, 0.85 * squall_saturate(5.0 * crack * sqrt(soaked) - 1.2) * open * site.level * (1.0 - grass));
	float wet = max(max(soaked * open * squall_saturate(0.55 + 0.9 * surface.normal.y), shore), puddle);

	float darkened = wet * (1.0 - surface.metallic) * (1.0 - 0.6 * grass);
	surface.albedo *= mix(vec3(1.0), 0.55 + 0.5 * surface.albedo, darkened) * (1.0 - 0.25 * shore - 0.25 * puddle);

	float film = max(wet * (1.0 - 0.85 * porous) * (0.8 + 0.6 * site.grain), puddle);
	surface.roughness = mix(surface.roughness, min(surface.roughness, 0.34), film);
	surface.roughness = mix(surface.roughness, 0.07, puddle);

	float rippling = 0.2 * site.level * wet * (1.0 - porous) + 0.8 * puddle;
	rippling *= squall_saturate(ground.rain * 20.0) * squall_saturate(1.3 - site.span * 16.0);
	vec3 rings = squall_ripples(site.point.xz, ground.rain, clock, rippleGrids) * rippling;
	vec2 tilt = rings.xy * 0.2 * squall_saturate(1.1 - site.span * 28.0);
	tilt += site.grain * vec2(0.03, 0.1) * film * (1.0 - 0.93 * puddle);
	surface.normal = normalize(mix(surface.normal, vec3(0.0, 1.0, 0.0), puddle) + vec3(tilt.x, 0.0, tilt.y));
	surface.relief *= 1.0 - puddle;
	return SquallWater(film, puddle, rings.z, 0.0);
}

// Runs rain down a wall in runnels, which keep their places while beads of water slide along them.
void squall_streak(inout SquallSurface surface, inout SquallWater water, SquallSite site, SquallGround ground, float open, sampler2D noiseTexture, float clock) {
	float along = abs(surface.normal.x) > abs(surface.normal.z) ? site.point.z : site.point.x;
	vec2 spot = vec2(along + 0.1 * site.hollows, 0.03 * site.point.y);
	vec4 pattern = textureLod(noiseTexture, spot * (2.0 / SQUALL_TILE_METRES), 0.0) - 0.5;
	float onWall = squall_saturate(2.0 - 4.0 * abs(surface.normal.y));
	float running = squall_saturate(2.5 * ground.rain) * ground.wetness * open * onWall * squall_saturate(1.6 - 22.0 * site.span);
	float runnel = squall_saturate(9.0 * (0.8 * pattern.b + pattern.g) - 0.1) * running;

	// The beads come round a whole number of times in the clock's loop.
	float slid = fract(0.7 * site.point.y + 0.75 * clock + 9.0 * pattern.g);
	float bead = squall_square(squall_square(1.0 - slid)) * squall_saturate(25.0 * slid) * runnel;
	surface.albedo *= 1.0 - 0.5 * runnel * (1.0 - surface.metallic);
	surface.roughness = mix(surface.roughness, 0.14, runnel);
	surface.normal = normalize(surface.normal + vec3(0.0, 0.35 * bead, 0.0));
	water.film = max(water.film, runnel);
	water.crest += 0.6 * bead * runnel;
}

// How far a tint is from clear water: 0 for one that only brightens it, and 1 for a strong or a dark colour.
float squall_cloudiness(vec3 tint) {
	float most = max(max(tint.r, tint.g), max(tint.b, 1.0));
	return squall_ease(0.05, 0.6, 1.0 - min(tint.r, min(tint.g, tint.b)) / most);
}

// Gives a wet surface the tint of its water. Tinted water is cloudy, so a puddle shows its own colour and not its bed's.
void squall_stain(inout SquallSurface surface, SquallWater water, SquallSite site, SquallGround ground, float open, vec3 tint) {
	float soaked = ground.wetness * open * squall_saturate(0.4 + 0.6 * surface.normal.y) * squall_saturate(0.45 - 2.0 * site.hollows);
	float cloudy = squall_cloudiness(tint);
	surface.albedo *= mix(vec3(1.0), tint, 0.5 * soaked * cloudy);
	surface.albedo = mix(surface.albedo, min(0.3 * tint, 1.0), cloudy * (0.85 * water.puddle + 0.08 * water.film));
}

// The tint of what a wet surface reflects.
vec3 squall_sheenTint(SquallWater water, vec3 tint) {
	return mix(vec3(1.0), tint, (0.4 * water.film + 0.45 * water.puddle) * squall_cloudiness(tint));
}
