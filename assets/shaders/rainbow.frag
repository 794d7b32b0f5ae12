// The rainbow, in front of the sky and of far land.
#include "depth.glsl"
#include "fog.glsl"
#include "weather/rainbow.gdshaderinc"
uniform sampler2D noiseMap;
uniform float strength;
out vec4 result;

void main() {
	vec3 ray = viewRay(gl_FragCoord.xy);
	vec3 view = normalize(ray);
	// Water is not in the geometry buffer, so a view that looks down ends at the foot of the level.
	float toFloor = max(frame.eye.y - frame.fogBase, 1.0) / max(-view.y, 1e-6);
	float far = min(length(ray) * sceneDepth(gl_FragCoord.xy), toFloor);
	// It is as bright as the air that it stands in, and a low sun reddens it.
	vec3 sunlight = mix(vec3(1.0), light.sunDisc / max(light.sunDisc.r, 1e-4), 0.6);
	float air = 0.5 * squall_luminance(light.fogAway + light.zenith) + 0.12 * squall_luminance(light.key);
	result = squall_rainbow(view, frame.sun, noiseMap) * vec4(sunlight / squall_luminance(sunlight) * air, 1.0) * strength * squall_rainbowBefore(far);
}
