// Small helpers that depend on nothing.

const float SQUALL_PI = 3.14159265;
const float SQUALL_TAU = 6.2831853;

// Every clock that moves drops and ripples wraps at this, so that it stays exact in a float.
const float SQUALL_LOOP_SECONDS = 120.0;

float squall_saturate(float x) { return clamp(x, 0.0, 1.0); }
float squall_square(float x) { return x * x; }
float squall_luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }
vec3 squall_saturated(vec3 color, float amount) { return mix(vec3(squall_luminance(color)), color, amount); }

mat2 squall_rotation(float angle) { return mat2(vec2(cos(angle), sin(angle)), vec2(-sin(angle), cos(angle))); }

// Like smoothstep, but defined when the edges are in either order.
float squall_ease(float from, float to, float x) {
	float t = squall_saturate((x - from) / (to - from));
	return t * t * (3.0 - 2.0 * t);
}

// An integer hash, so that every GPU makes the same pattern.
uint squall_scramble(uint x) {
	x = (x ^ (x >> 16u)) * 0x7feb352du;
	x = (x ^ (x >> 15u)) * 0x846ca68bu;
	return x ^ (x >> 16u);
}

vec4 squall_unpackBytes(uint x) {
	return vec4(ivec4(uvec4(x, x >> 8u, x >> 16u, x >> 24u) & uvec4(255u))) * (1.0 / 255.0);
}

// Four numbers from 0 to 1 for a numbered thing.
vec4 squall_random4(uint id, uint salt) { return squall_unpackBytes(squall_scramble(id + salt * 0x9e3779b9u)); }

// Four numbers from 0 to 1 for a cell of a grid.
vec4 squall_cellRandom(vec2 cell, int salt) {
	ivec2 c = ivec2(cell);
	return squall_unpackBytes(squall_scramble(uint(c.x + c.y * 7919 + salt * 1299709)));
}

// The i-th of n points that fill the unit disc evenly.
vec2 squall_spiral(int i, int n) {
	float angle = float(i) * 2.3999632;
	return sqrt((float(i) + 0.5) / float(n)) * vec2(cos(angle), sin(angle));
}

// The Henyey-Greenstein phase function: how much light is scattered by this angle, against an even spread.
// g is the forward bias.
float squall_scattering(float cosine, float g) {
	float s = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
	return (1.0 - g * g) * s * s * s;
}
