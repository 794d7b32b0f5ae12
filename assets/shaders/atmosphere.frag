// The sky table: the clear sky's light by direction, for the sun's present height.
#include "atmosphere.glsl"
uniform float sunRise; // the sine of the sun's elevation
in vec2 uv;
out vec4 result;

const int STEPS = 20;

void main() {
	float cosBearing = 1.0 - 2.0 * uv.x * uv.x;
	float rise = mix(0.025, 1.0, uv.y * uv.y), level = sqrt(1.0 - rise * rise);
	vec3 view = vec3(level * cosBearing, rise, level * sqrt(1.0 - cosBearing * cosBearing));
	vec3 sun = vec3(sqrt(1.0 - sunRise * sunRise), sunRise, 0.0);
	float cosine = dot(view, sun);
	float airPhase = 0.75 * (1.0 + cosine * cosine), hazePhase = scattering(cosine, 0.72);

	float reach = sqrt(square(PLANET * rise) + 120.0 * PLANET) - PLANET * rise;
	vec3 sum = vec3(0.0), through = vec3(1.0);
	for (int i = 0; i < STEPS; i++) {
		float t = (float(i) + 0.5) / float(STEPS), stride = 2.0 * t * reach / float(STEPS);
		vec3 p = vec3(0.0, PLANET + 0.3, 0.0) + view * (t * t * reach);
		float height = length(p) - PLANET, cosSun = dot(normalize(p), sun);
		float air = exp(-height / AIR_HEIGHT), haze = mie() * exp(-height / HAZE_HEIGHT);
		// Light that has been scattered before comes mostly from the sunlit air overhead.
		vec3 bounced = vec3(0.16, 0.27, 0.48) * transmittance(height + 22.0, cosSun + 0.03) * (0.3 + saturate(cosSun * 3.0));
		vec3 lit = transmittance(height, cosSun) * (RAYLEIGH * air * airPhase + haze * hazePhase) + bounced * (RAYLEIGH * air + haze);
		vec3 extinction = (RAYLEIGH + OZONE) * air + haze + 1e-7, passed = exp(-extinction * stride);
		sum += through * lit * (1.0 - passed) / extinction;
		through *= passed;
	}
	result = vec4(sum * 100.0, 1.0); // scaled to keep twilight within half floats
}
