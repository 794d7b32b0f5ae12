// Small helpers that depend on nothing.

const float PI = 3.14159265;
const float TAU = 6.2831853;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }
vec3 saturated(vec3 color, float amount) { return mix(vec3(luminance(color)), color, amount); }

// Like smoothstep, but defined when the edges are in either order.
float ease(float from, float to, float x) {
	float t = saturate((x - from) / (to - from));
	return t * t * (3.0 - 2.0 * t);
}

// An integer hash, so that every GPU makes the same pattern.
uint scramble(uint x) {
	x = (x ^ (x >> 16)) * 0x7feb352du;
	x = (x ^ (x >> 15)) * 0x846ca68bu;
	return x ^ (x >> 16);
}

vec4 unpackBytes(uint x) {
	return vec4(ivec4(uvec4(x, x >> 8, x >> 16, x >> 24) & 255u)) * (1.0 / 255.0);
}

uint packBytes(vec4 v) {
	uvec4 b = uvec4(ivec4(clamp(v, 0.0, 1.0) * 255.0 + 0.5));
	return b.x | b.y << 8 | b.z << 16 | b.w << 24;
}

// Four numbers from 0 to 1 for a cell of a grid.
vec4 cellRandom(vec2 cell, int salt) {
	ivec2 c = ivec2(cell);
	return unpackBytes(scramble(uint(c.x + c.y * 7919 + salt * 1299709)));
}

// A number from 0 to 1 that differs as much as it can between neighbouring pixels.
float pixelNoise(vec2 pixel) { return fract(dot(pixel, vec2(0.75487767, 0.56984029))); }

// The i-th of n points that fill the unit disc evenly.
vec2 spiral(int i, int n) {
	float angle = float(i) * 2.3999632;
	return sqrt((float(i) + 0.5) / float(n)) * vec2(cos(angle), sin(angle));
}

// How much light is scattered by this angle, against an even spread; g is the forward bias.
float scattering(float cosine, float g) {
	float s = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
	return (1.0 - g * g) * s * s * s;
}
