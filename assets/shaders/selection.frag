// Tints the selected meshes, where nothing solid is in front of them.
#include "depth.glsl"
#include "surface.glsl"
uniform vec2 size;
uniform vec4 tint;
out vec4 result;

#ifdef STAND_IN
#include "standin.glsl"
float nearness() { return standInNearness(standInTexel()); }
#else
#include "material.glsl"
float nearness() {
	materialColor();
	return gl_FragCoord.w;
}
#endif

void main() {
	float here = nearness();
	// The scene may be drawn smaller than the picture, so a slope's depth is known only to within a pixel or two.
	float slack = 0.002 * here + 1.5 * fwidth(gl_FragCoord.w);
	if (sceneDepth(gl_FragCoord.xy * frame.resolution / size) * (here + slack) < 1.0) discard;
	result = vec4(tint.rgb, 1.0) * tint.a;
#ifdef BLUE_FIRST
	result = result.bgra;
#endif
}
