// Distant rain, on the tube of veil.vert.
#include "shelter.glsl"
#include "weather/veil.gdshaderinc"
in vec4 tint;
in vec3 point;
in vec3 sheet;
flat in float clock;
out vec4 result;

void main() {
	float open = squall_withBoxes(sceneShelter(), squall_saturate(0.7 * sheet.z), point);
	result = tint * squall_veilCoverage(sheet.xy, clock) * open;
}
