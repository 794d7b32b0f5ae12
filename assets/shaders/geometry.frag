// Solid surfaces into the geometry buffer, so that each pixel is lit only once. With VIEWS, into a model's atlas.
#ifdef VIEWS
#define DETAIL
#endif
#include "surface.glsl"
out uvec4 result;

#ifdef STAND_IN
#include "standin.glsl"
void main() {
	uvec4 bits = standInTexel();
	result = packSurface(standInSurface(bits), unpackKind(bits), standInNearness(bits));
}
#else
#include "material.glsl"

#ifdef SHALLOWS
uniform highp sampler2DShadow waterHeights;
in vec3 inWaterHeights;

bool isSubmerged() {
	vec2 fromMiddle = abs(inWaterHeights.xy - 0.5);
	// Water in any of the four nearest texels counts, or the edge of a pool would have teeth.
	float clear = textureLod(waterHeights, vec3(inWaterHeights.xy, min(inWaterHeights.z, 1.0)), 0.0);
	return max(fromMiddle.x, fromMiddle.y) < 0.5 && clear < 0.99;
}
#else
bool isSubmerged() { return false; }
#endif

void main() {
	vec4 base = materialColor();
	float nearness = gl_FragCoord.w;
#ifdef VIEWS
	nearness = 3.0 - 2.0 * gl_FragCoord.z;
#ifdef BLEND
	if (base.a < 0.5) discard;
#endif
#endif
	Kind kind = materialKind(base.rgb);
	kind.submerged = isSubmerged();
	result = packSurface(materialSurface(base.rgb), kind, nearness);
}
#endif
