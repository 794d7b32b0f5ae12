// Blended materials, lit as they are drawn.
#include "material.glsl"
#include "shade.glsl"
in vec3 offset;
out vec4 result;

void main() {
	vec4 base = materialColor();
	float far = length(offset);
	result = vec4(shade(materialSurface(base.rgb), materialDrains(), offset, offset / far, far, gl_FragCoord.xy), 1.0) * base.a;
}
