// The sky table: the clear sky's light by direction, for the sun's present height.
#include "frame.glsl"
#include "weather/atmosphere.gdshaderinc"
uniform float sunRise; // the sine of the sun's elevation
in vec2 uv;
out vec4 result;

void main() { result = vec4(squall_skyTableTexel(uv, sunRise, frame.skyHaze), 1.0); }
