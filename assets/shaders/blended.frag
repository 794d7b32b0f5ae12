// Blended materials, lit as they are drawn.
#include "material.glsl"
#include "shade.glsl"
in vec3 position;
out vec4 result;

void main() {
	vec4 base = materialColor();
	float far = distance(position, frame.eye);
	result = vec4(shade(materialSurface(base.rgb), position, (position - frame.eye) / far, far, gl_FragCoord.xy), 1.0) * base.a;
}
