// The tube that stands for distant rain.
#include "fall.glsl"
#include "weather/veil.gdshaderinc"
uniform sampler2D noiseMap;

out vec4 tint;
out vec3 point;
out vec3 sheet; // in z, metres above the roofs
flat out float clock;

void main() {
	SquallFall falling = sceneFall();
	SquallVeilVertex vertex = squall_veilVertex(gl_VertexID, sceneCamera(), falling.wind, falling.clock, noiseMap);
	point = vertex.point;
	clock = falling.clock;
	gl_Position = toClip(point);

	// Where the scene has no surface, the rain ends a little below it.
	float surface = max(squall_roughHeight(sceneShelter(), shelterHeights, point.xz), fogBase() - 50.0);
	sheet = vec3(vertex.sheet, point.y - surface);
	vec3 view = normalize(point - sceneCamera().eye);
	float opacity = vertex.opacity * sqrt(falling.rain * fogClarity(view, SQUALL_VEIL_RADIUS));
	tint = vec4(squall_rainLight(sceneLighting(), view, fogLight(view)) * falling.rainTint, 0.7) * opacity;
}
