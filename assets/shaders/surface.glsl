// What is known of a surface, and how it is packed into the geometry buffer beside its depth.
#include "common.glsl"

struct Surface {
	vec3 albedo;
	vec3 normal;
	vec3 emissive;
	float roughness;
	float metallic;
};

const float MAX_EMISSIVE = 32.0;

// Depth is kept as its reciprocal, so that a cleared buffer is infinitely far.
uvec4 packSurface(Surface s, float nearness) {
	uvec3 n = uvec3(ivec3(s.normal * 511.0 + 512.5));
	return uvec4(floatBitsToUint(nearness), packBytes(vec4(sqrt(s.albedo), s.roughness)),
		n.x | n.y << 10 | n.z << 20, packBytes(vec4(sqrt(s.emissive / MAX_EMISSIVE), s.metallic)));
}

Surface unpackSurface(uvec4 bits) {
	vec4 base = unpackBytes(bits.y), glow = unpackBytes(bits.w);
	vec3 normal = vec3(ivec3(uvec3(bits.z, bits.z >> 10, bits.z >> 20) & 1023u) - 512) * (1.0 / 511.0);
	return Surface(base.rgb * base.rgb, normal, glow.rgb * glow.rgb * MAX_EMISSIVE, base.a, glow.a);
}
