// Height fog and distance haze.
#include "light.glsl"

vec3 horizonLight(vec3 direction) {
	float bearing = dot(direction.xz, frame.sun.xz), toward = saturate(bearing);
	return mix(mix(light.fogAcross, light.fogAway, saturate(-bearing)), light.fogToward, toward * toward * toward);
}

// The colour of endless fog in a direction.
vec3 fogLight(vec3 direction) { return horizonLight(direction) + light.fogGlow * scattering(dot(direction, frame.key), 0.68); }

// The share of a thing's light that reaches the eye from this far along a unit direction.
float fogClarity(vec3 direction, float far) {
	float climb = direction.y * far / frame.fogHeight;
	float here = light.fogAtEye, there = fogAtHeight(frame.eye.y + direction.y * far);
	float mean = abs(climb) < 0.01 ? here : max((here - there) / climb, min(here, there));
	// Fog gathers over the first metres, which keeps the foreground crisp.
	return exp(-far * (frame.fogDensity * mean * far / (far + light.fogGathers) + 0.0005 * frame.skyHaze));
}

// A colour at a point, as the eye sees it through the fog.
vec3 fogged(vec3 color, vec3 position) {
	vec3 ray = position - frame.eye;
	float far = length(ray) + 1e-6;
	return mix(fogLight(ray / far), color, fogClarity(ray / far, far));
}

// The sky's light from a direction, without its detail: what wet things reflect.
vec3 skyReflection(vec3 direction) {
	vec3 sky = mix(horizonLight(direction), light.zenith, saturate(1.3 * direction.y));
	return mix(sky, light.below * 0.5, saturate(-4.0 * direction.y));
}
