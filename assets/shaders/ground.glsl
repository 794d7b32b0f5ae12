// What the weather leaves on a surface: wetness, puddles and snow.
#include "frame.glsl"
#include "surface.glsl"
#include "shelter.glsl"
uniform sampler2D noiseMap;

#ifdef FOOTPRINTS
struct Footprint {
	vec4 area;   // centre X and Z, half sizes
	vec3 ground; // wetness, puddles, snow
	float top;
};

layout(std140) uniform Footprints { Footprint footprints[8]; };
#endif

// Wetness, puddles and snow in the open at a point.
vec3 groundAt(vec3 position, float ragged) {
	vec3 ground = frame.ground;
#ifdef FOOTPRINTS
	for (int i = 0; i < FOOTPRINTS; i++) {
		vec2 inside = footprints[i].area.zw - abs(position.xz - footprints[i].area.xy);
		float edge = min(min(inside.x, inside.y), footprints[i].top - position.y);
		ground = max(ground, footprints[i].ground * saturate(edge * 1.5 + ragged));
	}
#endif
	return ground;
}

// The slope of water that rain is falling on: one ring to a cell, in a few staggered grids.
vec2 ripples(vec2 p, float rain) {
	const int LAYERS = QUALITY == 0 ? 1 : QUALITY == 1 ? 2 : 3;
	vec2 slope = vec2(0.0);
	for (int i = 0; i < LAYERS; i++) {
		p = mat2(0.8, 0.6, -0.6, 0.8) * p + 0.37;
		vec2 cell = floor(p * 1.9);
		vec4 random = cellRandom(cell, i);
		float clock = frame.motion * 1.25 + random.z, age = fract(clock);
		// Each ring of a cell starts somewhere else; the 150 rings in two minutes close the loop.
		vec3 drop = fract(random.xyw + floor(clock) * vec3(0.62, 0.38, 0.74));
		vec2 from = p * 1.9 - cell - 0.35 - 0.3 * drop.xy;
		float away = length(from) + 1e-4, ring = clamp((away - age * 0.28) * 14.0, -1.0, 1.0);
		slope += from / away * ring * square(1.0 - ring * ring) * square(1.0 - age) * step(drop.z, 0.15 + rain * 1.3);
	}
	return slope;
}

// Weathers a surface, and returns how much of it is a film of water and how much a puddle.
// span is the size of a pixel there, in metres.
vec2 weather(inout Surface s, vec3 position, float span) {
	vec4 noise = textureLod(noiseMap, (position.xz + position.y * 0.3) * (1.0 / 23.0), 0.0) - 0.5;
	float sharp = saturate(1.5 - span * 14.0);
	noise.b *= sharp;
#if defined(WET) || defined(SNOW)
	float open = openness(position, s.normal);
	vec3 ground = groundAt(position, 0.4 + 2.0 * noise.g);
#endif
	// Dry or wet, nothing outdoors is one flat colour.
	float porous = ease(0.88, 0.96, s.roughness), level = ease(0.7, 0.95, s.normal.y);
	s.albedo *= 1.0 + (0.3 * noise.a + 0.14 * noise.b) * (0.3 + level * porous);
	vec2 water = vec2(0.0);
#ifdef WET
	float wet = saturate(ground.x * (1.25 + 1.5 * noise.a * (1.0 - ground.x))) * open * saturate(0.65 + 0.9 * s.normal.y);
	float depth = noise.g + 0.06 * noise.b + mix(-0.42, 0.03, sqrt(ground.y * open)) - 0.5 * porous;
	float flat_ = ease(0.985, 0.997, s.normal.y) * saturate(ground.y * 20.0) * open;
	float puddle = ease(0.0, 0.035, depth) * flat_;
	wet = max(wet, ease(-0.1, 0.0, depth) * flat_);
	s.albedo *= mix(vec3(1.0), 0.52 + 0.4 * s.albedo, wet * (1.0 - s.metallic) * (1.0 - 0.3 * porous)) * (1.0 - 0.35 * puddle);
	water = vec2(wet * (1.0 - 0.85 * porous) * (0.8 + noise.b), puddle);
	s.roughness = mix(mix(s.roughness, min(s.roughness, 0.3), water.x), 0.07, puddle);
	vec2 slope = ripples(position.xz, frame.rain) * saturate(frame.rain * 20.0) * saturate(1.3 - span * 22.0);
	vec2 tilt = slope * (0.06 * level * wet + 0.5 * puddle) + noise.bb * vec2(0.05, 0.09) * water.x * (1.0 - 0.9 * puddle);
	s.normal = normalize(mix(s.normal, vec3(0.0, 1.0, 0.0), puddle) + vec3(tilt.x, 0.0, tilt.y));
#endif
#ifdef SNOW
	float lying = ground.z * 1.45 * open * ease(0.15, 0.7, s.normal.y) - 0.5 + 0.7 * noise.g + 0.45 * noise.b + 0.12 * porous;
	float snow = ease(-0.2, 0.25, lying) * saturate(ground.z * 12.0 * open) * saturate(s.normal.y * 8.0);
	s.albedo = mix(s.albedo, vec3(0.82, 0.85, 0.9) * (1.0 + 0.1 * noise.g), snow);
	s.normal = normalize(s.normal + snow * (vec3(0.0, 0.3, 0.0) + vec3(noise.g + 0.4 * noise.b, 0.0, noise.a - 0.3 * noise.b) * 0.3));
	s.roughness = mix(s.roughness, 0.8, snow);
	s.metallic *= 1.0 - snow;
	s.emissive *= 1.0 - snow;
	water *= 1.0 - snow;
#endif
	return water;
}
