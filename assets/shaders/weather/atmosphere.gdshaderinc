// Earth's air: Rayleigh and Mie scattering and ozone. Lengths are in kilometres, and a rise is the sine of an elevation.
#include "common.gdshaderinc"

const float SQUALL_PLANET = 6371.0;
const float SQUALL_AIR_HEIGHT = 8.0;
const float SQUALL_HAZE_HEIGHT = 1.2;
const vec3 SQUALL_RAYLEIGH = vec3(5.8e-3, 13.5e-3, 33.1e-3);
const vec3 SQUALL_OZONE = vec3(2.0e-3, 3.3e-3, 0.16e-3);

float squall_mie(float haze) { return 0.001 + 0.03 * haze * haze; }

// The length of sea-level air between a height and space, by an approximation of Chapman's function.
float squall_airMass(float scale, float height, float rise) {
	float x = (SQUALL_PLANET + height) / scale;
	float c = sqrt(0.5 * SQUALL_PI * x);
	float rising = c / (c * abs(rise) + 1.0) * exp(-height / scale);
	if (rise >= 0.0) {
		return scale * rising;
	}
	float lowest = x * sqrt(1.0 - rise * rise);
	return scale * (2.0 * c * exp(min(SQUALL_PLANET / scale - lowest, 20.0)) - rising);
}

// The share of the sun's light that reaches a height.
vec3 squall_transmittance(float haze, float height, float rise) {
	vec3 byAir = (SQUALL_RAYLEIGH + SQUALL_OZONE) * squall_airMass(SQUALL_AIR_HEIGHT, height, rise);
	return exp(-byAir - squall_mie(haze) * squall_airMass(SQUALL_HAZE_HEIGHT, height, rise));
}

// The sky table has the clear sky's light, from the sun's bearing to its opposite, and from the horizon up.
vec3 squall_readSkyTable(sampler2D table, float cosBearing, float rise) {
	vec2 at = vec2(sqrt(squall_saturate(0.5 - 0.5 * cosBearing)), sqrt(squall_saturate(rise)));
	return textureLod(table, at, 0.0).rgb;
}

// A texel of the sky table, for the sun's present height.
vec3 squall_skyTableTexel(vec2 at, float sunRise, float haze) {
	const int STEPS = 20;
	float cosBearing = 1.0 - 2.0 * at.x * at.x;
	float rise = mix(0.025, 1.0, at.y * at.y);
	float level = sqrt(1.0 - rise * rise);
	vec3 view = vec3(level * cosBearing, rise, level * sqrt(1.0 - cosBearing * cosBearing));
	vec3 sun = vec3(sqrt(1.0 - sunRise * sunRise), sunRise, 0.0);
	float cosine = dot(view, sun);
	float airPhase = 0.75 * (1.0 + cosine * cosine);
	float hazePhase = squall_scattering(cosine, 0.72);

	float reach = sqrt(squall_square(SQUALL_PLANET * rise) + 120.0 * SQUALL_PLANET) - SQUALL_PLANET * rise;
	vec3 sum = vec3(0.0);
	vec3 through = vec3(1.0);
	for (int i = 0; i < STEPS; i++) {
		float t = (float(i) + 0.5) / float(STEPS);
		float stride = 2.0 * t * reach / float(STEPS);
		vec3 p = vec3(0.0, SQUALL_PLANET + 0.3, 0.0) + view * (t * t * reach);
		float height = length(p) - SQUALL_PLANET;
		float cosSun = dot(normalize(p), sun);
		float air = exp(-height / SQUALL_AIR_HEIGHT);
		float mist = squall_mie(haze) * exp(-height / SQUALL_HAZE_HEIGHT);
		// Light that has been scattered before comes mostly from the sunlit air overhead.
		vec3 bounced = vec3(0.16, 0.27, 0.48) * squall_transmittance(haze, height + 22.0, cosSun + 0.03) * (0.3 + squall_saturate(cosSun * 3.0));
		vec3 direct = squall_transmittance(haze, height, cosSun) * (SQUALL_RAYLEIGH * air * airPhase + mist * hazePhase);
		vec3 lit = direct + bounced * (SQUALL_RAYLEIGH * air + mist);
		vec3 extinction = (SQUALL_RAYLEIGH + SQUALL_OZONE) * air + mist + 1e-7;
		vec3 passed = exp(-extinction * stride);
		sum += through * lit * (1.0 - passed) / extinction;
		through *= passed;
	}
	return sum * 100.0; // scaled to keep twilight within half floats
}
