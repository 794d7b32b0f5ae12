// The pictures of snow, drawn once.
#include "weather/flakes.gdshaderinc"
in vec2 uv;
out vec4 result;

void main() { result = vec4(squall_flakesTexel(uv)); }
