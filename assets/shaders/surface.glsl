// How a surface is packed into the geometry buffer beside its depth. DETAIL says that the scene has materials that need more than a plain one.
//
//	x  the reciprocal of depth, so that a cleared buffer is infinitely far; its last bit says if it is submerged
//	y  albedo and roughness
//	z  the mesh's normal; then a bit if it drains, and a bit if w holds detail
//	w  emission, or detail: relief and occlusion in 7 bits each, and 4 bits of metalness or of a kind that is no metal
//
// So a point that glows has no detail.
#include "common.glsl"
#include "kind.glsl"
#include "weather/ground.gdshaderinc"

const float MAX_EMISSIVE = 32.0;
const float FAINTEST_EMISSIVE = 0.02;
const uint ALL_METAL = 13u;
const uint LEAF_CODE = 14u;
const uint UNLIT_CODE = 15u;

uint packDetail(SquallSurface s, Kind kind) {
	// The square root keeps gentle relief smooth.
	vec3 relief = sign(s.relief) * sqrt(min(abs(s.relief), 1.0));
	uvec4 b = uvec4(ivec4(vec4(relief * 63.0 + 64.5, s.occlusion * 127.0 + 0.5)));
	uint code = kind.unlit ? UNLIT_CODE : kind.leaf ? LEAF_CODE : uint(s.metallic * float(ALL_METAL) + 0.5);
	return b.x | b.y << 7 | b.z << 14 | b.w << 21 | code << 28;
}

uvec4 packSurface(SquallSurface s, Kind kind, float nearness) {
	uvec3 n = uvec3(ivec3(s.normal * 511.0 + 512.5));
	uvec4 bits = uvec4(floatBitsToUint(nearness) & ~1u | uint(kind.submerged), packBytes(vec4(sqrt(s.albedo), s.roughness)),
		n.x | n.y << 10 | n.z << 20 | uint(kind.drains) << 30, packBytes(vec4(sqrt(s.emissive / MAX_EMISSIVE), s.metallic)));
#ifdef DETAIL
	if (kind.unlit || max(s.emissive.r, max(s.emissive.g, s.emissive.b)) < FAINTEST_EMISSIVE) {
		bits.z |= 1u << 31;
		bits.w = packDetail(s, kind);
	}
#endif
	return bits;
}

bool holdsDetail(uvec4 bits) { return bits.z >> 31 != 0u; }

Kind unpackKind(uvec4 bits) {
#ifdef DETAIL
	uint code = holdsDetail(bits) ? bits.w >> 28 : 0u;
#else
	uint code = 0u;
#endif
	return Kind((bits.z & 1u << 30) != 0u, code == LEAF_CODE, code == UNLIT_CODE, (bits.x & 1u) != 0u);
}

// Without DETAIL it leaves the detail out.
SquallSurface unpackSurface(uvec4 bits) {
	vec4 base = squall_unpackBytes(bits.y);
	vec4 glow = squall_unpackBytes(holdsDetail(bits) ? 0u : bits.w);
	vec3 normal = vec3(ivec3(uvec3(bits.z, bits.z >> 10, bits.z >> 20) & 1023u) - 512) * (1.0 / 511.0);
	SquallSurface s = SquallSurface(base.rgb * base.rgb, normal, glow.rgb * glow.rgb * MAX_EMISSIVE, base.a, 0.0, vec3(0.0), 1.0);
#ifdef DETAIL
	s.metallic = glow.a;
	if (holdsDetail(bits)) {
		vec4 detail = vec4(ivec4(uvec4(bits.w, bits.w >> 7, bits.w >> 14, bits.w >> 21) & 127u));
		vec3 relief = (detail.xyz - 64.0) * (1.0 / 63.0);
		uint code = bits.w >> 28;
		s.relief = relief * abs(relief);
		s.occlusion = detail.w * (1.0 / 127.0);
		s.metallic = code > ALL_METAL ? 0.0 : float(int(code)) / float(ALL_METAL);
	}
#endif
	return s;
}
