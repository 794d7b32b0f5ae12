// The cloud field. Red is its height here, and green and blue are its height a step and a stride towards the light.
#include "cloudnoise.glsl"
uniform vec2 lightward;
in vec2 uv;
out vec4 result;

void main() {
	vec2 p = uv - fieldSlide();
	result = 0.5 + vec4(cloudNoise(p, 1.0), cloudNoise(p + lightward * 0.006, 1.0), cloudNoise(p + lightward * 0.02, 1.0), 0.5);
}
