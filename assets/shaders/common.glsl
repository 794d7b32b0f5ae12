// Small helpers that only the viewport's own passes need.
#include "weather/common.gdshaderinc"

// Where a vertex goes so that its triangle is not drawn.
const vec4 CLIPPED = vec4(2.0, 2.0, 2.0, 1.0);

uint packBytes(vec4 v) {
	uvec4 b = uvec4(ivec4(clamp(v, 0.0, 1.0) * 255.0 + 0.5));
	return b.x | b.y << 8 | b.z << 16 | b.w << 24;
}

// A number from 0 to 1 that differs as much as it can between neighbouring pixels.
float pixelNoise(vec2 pixel) { return fract(dot(pixel, vec2(0.75487767, 0.56984029))); }

// Turns a vector by a unit quaternion.
vec3 rotated(vec3 v, vec4 rotation) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }
