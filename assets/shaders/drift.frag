// Billows of dust or of blown snow, at a few distances. They are soft, so they are drawn small,
// with the glow, as the change that they make to the picture.
#include "depth.glsl"
#include "fall.glsl"
uniform sampler2D picture;
uniform sampler2D noiseMap;
uniform float strength;
in vec2 uv;
out vec4 result;

void main() {
	vec3 ray = viewRay(uv * frame.resolution);
	vec3 view = normalize(ray);
	float solid = length(ray) * sceneDepth(uv * frame.resolution);
	float clear = 1.0;
	// Two patterns take turns, each blown for ten seconds from where it began.
	vec2 lived = fract(frame.motion / 10.0 + vec2(0.0, 0.5));
	vec2 weight = 2.0 * min(lived, 1.0 - lived);
	vec2 first = carriedFor(10.0 * lived.x);
	vec2 second = carriedFor(10.0 * lived.y);
	for (int i = 0; i < 3; i++) {
		float far = 6.0 * exp2(1.3 * float(i));
		float scale = 1.0 / (6.0 + 2.2 * far);
		vec3 position = frame.eye + view * far;
		vec2 p = position.xz + position.y * vec2(1.7, -1.5);
		vec2 noise = vec2(textureLod(noiseMap, (p - first) * scale, 0.0).a, textureLod(noiseMap, (p - second) * scale + 0.5, 0.0).a);
		float surface = squall_roughHeight(sceneShelter(), shelterHeights, position.xz);
		float height = position.y - max(surface, frame.fogBase);
		float density = squall_saturate(0.25 + 5.0 * dot(noise - 0.5, weight)) / (1.0 + squall_square(height / (2.0 + 0.6 * far)));
		// A billow has depth, so it thins towards whatever is solid behind it.
		float room = squall_saturate((solid - far) / (0.7 * far)) * squall_withBoxes(sceneShelter(), squall_saturate(position.y - surface), position);
		clear *= 1.0 - strength * density * room;
	}
	vec3 snowColor = (0.7 * squall_particleLight(sceneLighting(), view) + 0.55 * fogLight(view)) * frame.snowTint;
	vec3 color = mix(snowColor, squall_dustLight(sceneLighting(), view, fogLight(view)), squall_saturate(4.0 * frame.dust));
	// A lamp is not dimmed in full, or it would leave a dark ring once this is blurred.
	vec3 behind = textureLod(picture, uv, 0.0).rgb;
	behind *= min(1.0, 1.5 * squall_luminance(color) / (squall_luminance(behind) + 1e-6));
	result = vec4((color - behind) * (1.0 - clear), 0.0);
}
