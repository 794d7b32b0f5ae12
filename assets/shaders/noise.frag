// The tiling noise that everything else samples, drawn once.
#include "weather/noise.gdshaderinc"
in vec2 uv;
out vec4 result;

void main() { result = squall_noiseTexel(uv); }
