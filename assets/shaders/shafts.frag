// The storms' shafts, whatever stands in front of them: their light and optical depth or, with SPAN, how far away they lie.
#include "fog.glsl"
#include "storms.glsl"
#include "weather/shaft.gdshaderinc"
uniform sampler2D noiseMap;
uniform vec4 stormFlash;
uniform float shown;
in vec2 uv;
out vec4 result;

const int STEPS = QUALITY < 2 ? 6 : QUALITY == 2 ? 8 : 16;

void main() {
	vec3 view = normalize(viewRay(uv * frame.resolution));
	SquallShaftLight lit = SquallShaftLight(squall_saturated(light.above, 0.6), light.key, frame.key, stormFlash.xyz, stormFlash.w);
	result = vec4(0.0);
	for (int i = 0; ; i++) {
		SquallStorm storm = stormAt(i);
		SquallShaftRay ray = squall_shaftRay(storm, frame.eye, view);
#ifdef SPAN
		// Its start and end in km, times a weight. Nearer shafts weigh more, since they hide the rest.
		float weight = max(ray.span.y - ray.span.x, 0.0) * storm.density / (0.2 + 0.001 * ray.span.x);
		result += vec4(0.001 * min(ray.span, 1e5), 1.0, 0.0) * weight;
#else
		vec4 shaft = squall_shaft(storm, ray, lit, noiseMap, dot(view, frame.key), STEPS) * shown;
		result += vec4(mix(fogLight(view) * shaft.a, shaft.rgb, pow(fogClarity(view, min(ray.span.x, 1e5)), 0.18)), shaft.a);
#endif
		if (i + 1 >= int(stormCount)) break;
	}
}
