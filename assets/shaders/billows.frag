// The billows' texture.
#include "weather/billows.gdshaderinc"
in vec2 uv;
out vec4 result;

void main() { result = vec4(squall_billowTexel(uv), 0.0, 1.0); }
