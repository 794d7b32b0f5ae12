// What the weather leaves on a surface: wetness, puddles and snow.
#include "frame.glsl"
#include "surface.glsl"
#if QUALITY < 2
#define ROUGH_SHELTER // one height for each pixel instead of four
#endif
#include "shelter.glsl"
uniform sampler2D noiseMap;

#ifdef FOOTPRINTS
struct Footprint {
	vec4 area;   // centre X and Z, half sizes
	vec4 ground; // as groundAt returns it
	float top;
};

layout(std140) uniform Footprints { Footprint footprints[8]; };
#endif

// Wetness, puddles and snow in the open at a point, and the rain that is falling there.
vec4 groundAt(vec3 position, float ragged) {
	vec4 ground = vec4(frame.ground, frame.rain);
#ifdef FOOTPRINTS
	for (int i = 0; i < FOOTPRINTS; i++) {
		vec2 inside = footprints[i].area.zw - abs(position.xz - footprints[i].area.xy);
		float edge = min(min(inside.x, inside.y), footprints[i].top - position.y);
		ground = max(ground, footprints[i].ground * saturate(edge * 1.5 + ragged));
	}
#endif
	return ground;
}

// The slope of water that rain is falling on, and the brightness of its crests.
// There is one ring to a cell, in a few staggered grids.
vec3 ripples(vec2 p, float rain) {
	const int LAYERS = QUALITY < 2 ? 1 : 2 * QUALITY - 2;
	vec3 sum = vec3(0.0);
	p *= 1.5;
	for (int i = 0; i < LAYERS; i++) {
		p = mat2(0.88, 0.66, -0.66, 0.88) * p + 0.37;
		vec2 cell = floor(p);
		vec4 random = cellRandom(cell, i);
		float clock = frame.motion * 1.25 + random.z, age = fract(clock);
		// Each ring of a cell starts somewhere else; the 150 rings in two minutes close the loop.
		vec3 drop = fract(random.xyw + floor(clock) * vec3(0.62, 0.38, 0.74));
		vec2 from = p - cell - 0.38 - 0.24 * drop.xy;
		float away = length(from) + 1e-4, ring = clamp((away - age * (0.45 - 0.14 * age)) * 15.0, -1.0, 1.0);
		float crest = square(1.0 - ring * ring) * (1.0 - age) * step(drop.z, 0.2 + rain * 1.4);
		sum += vec3(from / away * ring, square(1.0 - ring * ring)) * crest;
	}
	return sum;
}

// Weathers a surface. It returns how much of it is a film of water, how much a puddle and how much a ripple's crest.
// span is the size of a pixel there, in metres.
vec3 weather(inout Surface s, vec3 position, float span) {
	vec2 spot = abs(s.normal.y) > 0.6 ? position.xz : abs(s.normal.x) > abs(s.normal.z) ? position.zy : position.xy;
	vec4 noise = textureLod(noiseMap, spot * (1.0 / 19.0), 0.0) - 0.5;
	// Patterns fade with distance, before they can shimmer or be seen to repeat.
	float near = saturate(1.1 - span * 3.0);
	noise.b *= saturate(1.5 - span * 14.0);
#if defined(WET) || defined(SNOW)
	float open = openness(position, s.normal);
	vec4 ground = groundAt(position, 0.4 + 2.0 * noise.g);
#endif
	// Dry or wet, nothing outdoors is one flat colour.
	float porous = ease(0.88, 0.96, s.roughness), level = ease(0.7, 0.95, s.normal.y);
	s.albedo *= 1.0 + (0.45 * noise.a * near + 0.3 * noise.b) * (0.15 + level * porous);
	vec3 water = vec3(0.0);
#ifdef WET
	// Water drains through grass, but stands on bare earth.
	float grass = porous * saturate(4.0 * (s.albedo.g / (s.albedo.r + 1e-3) - 1.0));
	float wet = saturate(ground.x * (1.25 + 1.5 * noise.a * (1.0 - ground.x))) * open * saturate(0.55 + 0.9 * s.normal.y);
	float depth = noise.g + 0.05 * noise.b + mix(-0.36, 0.085, sqrt(ground.y * open)) - 0.6 * grass;
	float even = ease(0.985, 0.997, s.normal.y) * saturate(ground.y * 20.0) * open;
	float puddle = ease(0.0, 0.03, depth) * even, shore = ease(-0.09, 0.0, depth) * even;
	wet = max(wet, shore);
	s.albedo *= mix(vec3(1.0), 0.55 + 0.5 * s.albedo, wet * (1.0 - s.metallic) * (1.0 - 0.6 * grass)) * (1.0 - 0.3 * shore - 0.25 * puddle);
#ifndef UNSHADED_ROOFS
	// A roof's shade would darken dry ground as much as water darkens the rest, so the dry is made paler.
	s.albedo += s.albedo * (1.0 - s.albedo) * (1.3 * ground.x * (1.0 - open) * level * (1.0 - grass));
#endif
	vec3 rings = ripples(position.xz, ground.w) * saturate(ground.w * 20.0) * saturate(1.3 - span * 16.0) * (0.2 * level * wet * (1.0 - porous) + 0.8 * puddle);
	water = vec3(max(wet * (1.0 - 0.85 * porous) * (0.8 + 0.6 * noise.b), puddle), puddle, rings.z);
	s.roughness = mix(mix(s.roughness, min(s.roughness, 0.34), water.x), 0.07, puddle);
	vec2 tilt = rings.xy * 0.2 * saturate(1.1 - span * 28.0) + noise.bb * vec2(0.03, 0.1) * water.x * (1.0 - 0.93 * puddle);
	s.normal = normalize(mix(s.normal, vec3(0.0, 1.0, 0.0), puddle) + vec3(tilt.x, 0.0, tilt.y));
#endif
#ifdef SNOW
	float lying = ground.z * 1.3 * open * ease(0.05, 0.6, s.normal.y) - 0.62 + 0.75 * noise.g + 0.25 * noise.b + 0.2 * porous;
	float snow = ease(-0.16, 0.14, lying) * saturate(ground.z * 12.0 * open) * saturate(s.normal.y * 8.0);
	s.albedo = mix(s.albedo, mix(vec3(0.66, 0.73, 0.86), vec3(0.9, 0.91, 0.93), saturate(0.65 + (1.3 * noise.g + 0.5 * noise.b) * near)), snow);
	s.normal = normalize(s.normal + snow * (vec3(0.0, 0.3, 0.0) + vec3(noise.g + 0.4 * noise.b, 0.0, noise.a - 0.3 * noise.b) * 0.3 * near));
	s.roughness = mix(s.roughness, 0.8, snow);
	s.metallic *= 1.0 - snow;
	s.emissive *= 1.0 - snow;
	water *= 1.0 - snow;
#endif
	return water;
}
