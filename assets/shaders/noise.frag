// The tiling noise that everything else samples, drawn once.
// Red is cloud, green is puddles, blue is fine grain and alpha is broad patches.
#include "common.glsl"
in vec2 uv;
out vec4 result;

float corner(vec2 cell, vec2 offset, vec2 within, float cells, int salt) {
	return dot(cellRandom(mod(cell + offset, cells), salt).xy * 2.0 - 1.0, within - offset);
}

float gradientNoise(vec2 p, float cells, int salt) {
	vec2 cell = floor(p * cells), f = p * cells - cell;
	vec2 s = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
	return mix(
		mix(corner(cell, vec2(0, 0), f, cells, salt), corner(cell, vec2(1, 0), f, cells, salt), s.x),
		mix(corner(cell, vec2(0, 1), f, cells, salt), corner(cell, vec2(1, 1), f, cells, salt), s.x), s.y);
}

float fractal(float cells, int octaves, float falloff, int salt) {
	float sum = 0.0, weight = 1.0;
	for (int i = 0; i < octaves; i++) {
		sum += weight * gradientNoise(uv + 0.37 * float(i), cells, salt + i);
		cells *= 2.0;
		weight *= falloff;
	}
	return sum;
}

// Rounded lumps, averaging about zero.
float billows(float cells, int salt) {
	vec2 cell = floor(uv * cells), f = uv * cells - cell;
	float nearest = 2.0;
	for (int i = 0; i < 9; i++) {
		vec2 offset = vec2(i % 3 - 1, i / 3 - 1);
		vec2 to = offset + cellRandom(mod(cell + offset, cells), salt).xy - f;
		nearest = min(nearest, dot(to, to));
	}
	return 0.21 - nearest;
}

void main() {
	float cloud = 0.5 * fractal(5.0, 2, 0.7, 1) + 0.36 * billows(11.0, 10) + 0.2 * billows(26.0, 11) +
		0.08 * billows(59.0, 12) + 0.025 * billows(127.0, 13);
	result = 0.5 + vec4(cloud, 0.7 * fractal(9.0, 5, 0.48, 20), 0.6 * fractal(64.0, 3, 0.7, 30), 0.7 * fractal(4.0, 4, 0.55, 40));
}
