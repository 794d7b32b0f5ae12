// What level surfaces reflect of the scene. It is kept in bytes, which software renderers read fastest.
#include "frame.glsl"
uniform sampler2D reflections;

const float BRIGHTEST_REFLECTION = 4.0;

// The square root gives dark colours finer steps.
vec3 encodeReflection(vec3 color) { return sqrt(min(color / BRIGHTEST_REFLECTION, 1.0)); }

// Whether any surface at a pixel reflects.
bool reflectsAt(vec2 pixel) {
	ivec2 size = textureSize(reflections, 0);
	return texelFetch(reflections, clamp(ivec2(pixel / frame.resolution * vec2(size)), ivec2(0), size - 1), 0).a > 0.0;
}

// The reflection at a pixel, premultiplied. Alpha is 0 where only sky is reflected, or the picture cannot tell.
vec4 reflectionAt(vec2 pixel) {
	vec4 texel = textureLod(reflections, pixel / frame.resolution, 0.0);
	return vec4(texel.rgb * texel.rgb * (BRIGHTEST_REFLECTION / max(texel.a, 0.02)), texel.a);
}
