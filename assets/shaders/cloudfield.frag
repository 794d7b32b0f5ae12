// The cloud field, which clouds.frag marches through.
#include "cloudnoise.glsl"
uniform vec2 lightward;
in vec2 uv;
out vec4 result;

void main() { result = vec4(squall_cloudFieldTexel(cloudLayers(), noiseMap, uv, lightward), 1.0); }
