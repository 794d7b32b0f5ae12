// Billows of dust or of blown snow, at a few distances. They are soft, so they are drawn small,
// with the glow, as the change that they make to the picture.
#include "depth.glsl"
#include "fall.glsl"
#include "weather/drift.gdshaderinc"
uniform sampler2D picture;
uniform sampler2D noiseMap;
uniform vec2 strength; // of those in the air, and of those that hug the ground
in vec2 uv;
out vec4 result;

void main() {
	vec3 ray = viewRay(uv * frame.resolution);
	vec3 view = normalize(ray);
	float solid = length(ray) * sceneDepth(uv * frame.resolution);
	vec2 ages = squall_billowAges(frame.motion);
	vec4 carried = vec4(carriedFor(ages.x), carriedFor(ages.y));
	float clear = squall_throughBillows(sceneShelter(), shelterHeights, noiseMap, frame.eye, view, solid, frame.fogBase, frame.motion, carried, strength);
	vec3 color = squall_billowLight(sceneLighting(), view, fogLight(view), frame.snowTint, frame.dust);
	// A lamp is not dimmed in full, or it would leave a dark ring once this is blurred.
	vec3 behind = textureLod(picture, uv, 0.0).rgb;
	behind *= min(1.0, 1.5 * squall_luminance(color) / (squall_luminance(behind) + 1e-6));
	result = vec4((color - behind) * (1.0 - clear), 0.0);
}
