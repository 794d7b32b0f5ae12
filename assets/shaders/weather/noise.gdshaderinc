// The tiling noise texture, which a host draws once and everything else samples.
#include "common.gdshaderinc"

// What one corner of a cell gives to gradient noise.
float squall_cornerSlope(vec2 cell, vec2 corner, vec2 within, float cells, int salt) {
	vec2 gradient = squall_cellRandom(mod(cell + corner, cells), salt).xy * 2.0 - 1.0;
	return dot(gradient, within - corner);
}

float squall_gradientNoise(vec2 at, float cells, int salt) {
	vec2 cell = floor(at * cells);
	vec2 f = at * cells - cell;
	vec2 weight = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
	float upper = mix(squall_cornerSlope(cell, vec2(0.0, 0.0), f, cells, salt), squall_cornerSlope(cell, vec2(1.0, 0.0), f, cells, salt), weight.x);
	float lower = mix(squall_cornerSlope(cell, vec2(0.0, 1.0), f, cells, salt), squall_cornerSlope(cell, vec2(1.0, 1.0), f, cells, salt), weight.x);
	return mix(upper, lower, weight.y);
}

float squall_fractalNoise(vec2 at, float cells, int octaves, float falloff, int salt) {
	float sum = 0.0;
	float weight = 1.0;
	for (int i = 0; i < octaves; i++) {
		sum += weight * squall_gradientNoise(at + 0.37 * float(i), cells, salt + i);
		cells *= 2.0;
		weight *= falloff;
	}
	return sum;
}

// Worley noise: rounded lumps, averaging about zero.
float squall_billows(vec2 at, float cells, int salt) {
	vec2 cell = floor(at * cells);
	vec2 within = at * cells - cell;
	float nearest = 2.0;
	for (int i = 0; i < 9; i++) {
		vec2 neighbour = vec2(float(i % 3 - 1), float(i / 3 - 1));
		vec2 to = neighbour + squall_cellRandom(mod(cell + neighbour, cells), salt).xy - within;
		nearest = min(nearest, dot(to, to));
	}
	return 0.21 - nearest;
}

vec4 squall_noiseTexel(vec2 at) {
	float cloud = 0.5 * squall_fractalNoise(at, 5.0, 2, 0.7, 1) + 0.36 * squall_billows(at, 11.0, 10) + 0.2 * squall_billows(at, 26.0, 11) +
		0.08 * squall_billows(at, 59.0, 12) + 0.025 * squall_billows(at, 127.0, 13);
	float hollows = 0.7 * squall_fractalNoise(at, 9.0, 5, 0.48, 20);
	float grain = 0.6 * squall_fractalNoise(at, 64.0, 3, 0.7, 30);
	float patches = 0.7 * squall_fractalNoise(at, 4.0, 4, 0.55, 40);
	return 0.5 + vec4(cloud, hollows, grain, patches);
}
