// A mesh's material, for the fragment shaders of mesh.vert. The value of each map's define names its coordinates.
#include "surface.glsl"
uniform sampler2D baseMap;
uniform sampler2D emissiveMap;
uniform sampler2D finishMap;
uniform sampler2D normalMap;
uniform sampler2D cavityMap;
in vec3 offset;
in vec3 normal;
in vec4 color;
in vec2 uv;
#ifdef SECOND_UV
in vec2 secondUV;
#endif
flat in vec3 emissive;
flat in vec4 finish; // roughness, metallic, alpha cutoff, and 1 if it drains
flat in vec2 depths; // the normal map's scale and the occlusion map's strength

// Drivers each guess a mipmap level in their own way, from a pixel's longer side, which blurs a floor.
// This goes by the pixel's area, and is at most 1.25 levels sharper than the longer side asks for.
vec4 mapAt(sampler2D map, vec2 at) {
	vec2 size = vec2(textureSize(map, 0));
	vec2 across = dFdx(at) * size;
	vec2 down = dFdy(at) * size;
	float area = abs(across.x * down.y - across.y * down.x);
	float longer = max(dot(across, across), dot(down, down));
	return textureLod(map, at, 0.5 * log2(max(area, exp2(-2.5) * longer) + 1e-20));
}

// The base colour and alpha. A masked material's holes end here.
vec4 materialColor() {
	vec4 base = color;
#ifdef BASE_MAP
	base *= mapAt(baseMap, BASE_MAP);
#endif
#if defined(MASK) && defined(BASE_MAP) && defined(THIN)
	// Mipmaps average leaves with the holes between them, which would strip a far tree bare.
	vec2 texels = fwidth(BASE_MAP) * vec2(textureSize(baseMap, 0));
	base.a *= 1.0 + 0.12 * log2(clamp(max(texels.x, texels.y), 1.0, 64.0));
#endif
#ifdef MASK
	if (base.a < finish.z) discard;
#endif
	return base;
}

Kind materialKind(vec3 albedo) {
	Kind kind = Kind(finish.w > 0.0, false, false, false);
#if defined(THIN) && (defined(MASK) || defined(BLEND))
	kind.leaf = true;
#elif defined(THIN)
	kind.leaf = albedo.g > albedo.r; // Exporters make trunks two-sided too.
#endif
#ifdef UNLIT
	kind.unlit = true;
#endif
	return kind;
}

// The mesh's normal, on the side that is seen.
vec3 seenNormal() {
	vec3 front = normalize(normal);
#if defined(THIN) && (defined(MASK) || defined(BLEND))
	// Artists bend the normals of cards, to light a crown or a lawn as one body. Mirroring one in its card keeps more of that than reversing it.
	vec3 seen = normalize(cross(dFdy(offset), dFdx(offset)));
	return front - 2.0 * min(dot(front, seen), 0.0) * seen;
#else
	return gl_FrontFacing ? front : -front;
#endif
}

// What a tangent-space normal adds to the mesh's. The tangents follow from how the coordinates change across the pixel.
vec3 reliefOf(vec3 mapped, vec3 smoothed, vec2 at) {
	vec3 across = dFdx(offset);
	vec3 down = dFdy(offset);
	vec2 atAcross = dFdx(at);
	vec2 atDown = dFdy(at);
	float winding = sign(atAcross.x * atDown.y - atAcross.y * atDown.x) * (gl_FrontFacing ? 1.0 : -1.0);
	vec3 right = across * atDown.y - down * atAcross.y;
	vec3 up = across * atDown.x - down * atAcross.x;
	right -= smoothed * dot(right, smoothed);
	up -= smoothed * dot(up, smoothed);
	vec3 slope = mapped.x * right * inversesqrt(dot(right, right) + 1e-36) + mapped.y * up * inversesqrt(dot(up, up) + 1e-36);
	return normalize(slope * winding * depths.x + smoothed * max(mapped.z, 0.01)) - smoothed;
}

// FEW_MAPS leaves out the maps that a pass has no texture units for: at 1 occlusion, at 2 the normal map too, and at 3 the finish as well.
#ifndef FEW_MAPS
#define FEW_MAPS 0
#endif

SquallSurface materialSurface(vec3 albedo) {
	SquallSurface s = SquallSurface(albedo, seenNormal(), vec3(0.0), finish.x, finish.y, vec3(0.0), 1.0);
#ifdef EMISSIVE
	s.emissive = emissive;
#endif
#ifdef EMISSIVE_MAP
	s.emissive *= mapAt(emissiveMap, EMISSIVE_MAP).rgb;
#endif
#if defined(FINISH_MAP) && FEW_MAPS < 3
	vec4 finishTexel = mapAt(finishMap, FINISH_MAP);
	s.roughness *= finishTexel.g;
	s.metallic *= finishTexel.b;
#endif
#if defined(NORMAL_MAP) && FEW_MAPS < 2
	vec3 mapped = 2.0 * mapAt(normalMap, NORMAL_MAP).xyz - 256.0 / 255.0;
	s.relief = reliefOf(mapped, s.normal, NORMAL_MAP);
	// Bumps that are too small to see have averaged to a shorter normal, and they roughen the surface.
	s.roughness = min(sqrt(s.roughness * s.roughness + 2.0 * max(0.985 - length(mapped), 0.0)), max(s.roughness, 0.85));
#endif
#if defined(CAVITY_MAP) && FEW_MAPS < 1
	s.occlusion = mix(1.0, mapAt(cavityMap, CAVITY_MAP).r, depths.y);
#endif
	return s;
}
