// A bolt's white core in its violet glow. It only adds light.
#include "common.glsl"
in float across;
flat in vec3 look;
out vec4 result;

void main() {
	float away = abs(across), core = square(saturate(1.0 - away / (1.6 * look.x))), glow = square(1.0 - away) / (1.0 + 5.0 * away);
	result = vec4(vec3(0.9, 0.92, 1.0) * (core * look.y) + vec3(0.6, 0.6, 1.25) * (glow * look.z), 0.0);
}
