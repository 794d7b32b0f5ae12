// Earth's air: Rayleigh and Mie scattering and ozone. Lengths are in kilometres.
#include "frame.glsl"

const float PLANET = 6371.0;
const float AIR_HEIGHT = 8.0;
const float HAZE_HEIGHT = 1.2;
const vec3 RAYLEIGH = vec3(5.8e-3, 13.5e-3, 33.1e-3);
const vec3 OZONE = vec3(2.0e-3, 3.3e-3, 0.16e-3);

float mie() { return 0.001 + 0.03 * frame.skyHaze * frame.skyHaze; }

// The length of sea-level air between a height and space, by an approximation of Chapman's function.
float airMass(float scale, float height, float cosZenith) {
	float x = (PLANET + height) / scale, c = sqrt(0.5 * PI * x);
	float rising = c / (c * abs(cosZenith) + 1.0) * exp(-height / scale);
	if (cosZenith >= 0.0) return scale * rising;
	float lowest = x * sqrt(1.0 - cosZenith * cosZenith);
	return scale * (2.0 * c * exp(min(PLANET / scale - lowest, 20.0)) - rising);
}

// The share of the sun's light that reaches a height.
vec3 transmittance(float height, float cosZenith) {
	return exp(-(RAYLEIGH + OZONE) * airMass(AIR_HEIGHT, height, cosZenith) - mie() * airMass(HAZE_HEIGHT, height, cosZenith));
}

// The sky table runs from the sun's bearing to its opposite, and from the horizon up.
vec2 skyTableUV(float cosBearing, float rise) {
	return vec2(sqrt(saturate(0.5 - 0.5 * cosBearing)), sqrt(saturate(rise)));
}
