// The storms' clouds, premultiplied.
#include "fog.glsl"
#include "storms.glsl"
#include "weather/clouds.gdshaderinc"
uniform sampler2D billows;
uniform vec4 stormFlash; // where it is, and how bright
uniform float shown;     // falls to 0 as the camera gets inside a storm
uniform float texelSize; // radians
in vec2 uv;
out vec4 result;

const int STEPS = QUALITY < 2 ? 24 : QUALITY == 2 ? 32 : 56;

void main() {
	vec3 view = normalize(viewRay(uv * frame.resolution));
	// The light fades as it passes from the sun to the moon.
	vec3 toLight = frame.sun.y > SQUALL_SUN_GONE ? frame.sun : frame.key;
	vec3 direct = light.cloudLit * squall_ease(0.0, 0.05, abs(frame.sun.y - SQUALL_SUN_GONE));
	SquallStormLight lit = SquallStormLight(direct, light.cloudShade, toLight, stormFlash.xyz, stormFlash.w);
	result = vec4(0.0);
	float nearest = 1e9;
	for (int i = 0; i < int(stormCount); i++) {
		SquallStorm storm = stormAt(i);
		SquallStormView seen = squall_stormCloud(storm, lit, billows, frame.eye, view, texelSize, STEPS);
		// It keeps more of its contrast than is true. Its tower is lost in a closed sky.
		vec4 color = seen.color;
		color.rgb = mix(fogLight(view) * color.a, color.rgb, pow(fogClarity(view, seen.far), 0.18));
		color *= squall_ease(0.0, 0.25, fogClarity(view, 0.5 * seen.far));
		float rise = (frame.eye.y + view.y * seen.far - storm.base) / storm.size;
		color *= 1.0 - squall_closedSky(frame.cloudCover) * squall_ease(0.1, 1.5, rise);
		result = seen.far < nearest ? color + result * (1.0 - color.a) : result + color * (1.0 - result.a);
		nearest = color.a > 0.0 ? min(nearest, seen.far) : nearest;
	}
	result *= shown;
}
