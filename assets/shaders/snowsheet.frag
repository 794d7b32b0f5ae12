// The sheet of snow into the geometry buffer.
#include "surface.glsl"
#include "weather/snowsheet.gdshaderinc"
uniform vec3 tint;
in vec3 normal;
out uvec4 result;

void main() {
	result = packSurface(squall_sheetSurface(normalize(normal), tint), Kind(true, false, false, false), gl_FragCoord.w);
}
