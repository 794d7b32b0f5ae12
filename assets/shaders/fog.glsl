// Height fog and distance haze.
#include "light.glsl"

// The colour of endless fog in a direction, which is also the horizon's.
vec3 fogLight(vec3 direction) {
	float bearing = dot(direction.xz, frame.sun.xz), toward = max(bearing, 0.0);
	vec3 color = mix(mix(light.fogAcross, light.fogAway, max(-bearing, 0.0)), light.fogToward, toward * toward * toward);
	return color + light.key * frame.fogColor * (0.05 * frame.fogGlow * scattering(dot(direction, frame.key), 0.68));
}

// The fog's density at a height, as a share of frame.fogDensity.
float fogAtHeight(float y) { return exp(min((frame.fogBase - y) / frame.fogHeight, 0.5)); }

// The share of a thing's light that reaches the eye from this far along a unit direction.
float fogClarity(vec3 direction, float far) {
	float climb = direction.y * far / frame.fogHeight;
	float here = fogAtHeight(frame.eye.y), there = fogAtHeight(frame.eye.y + direction.y * far);
	float mean = abs(climb) < 0.01 ? here : max((here - there) / climb, min(here, there));
	// Fog gathers over the first metres, which keeps the foreground crisp.
	return exp(-far * (frame.fogDensity * mean * far / (far + 50.0 / (1.0 + square(45.0 * frame.fogDensity))) + 0.0005 * frame.skyHaze));
}

// A colour at a point, as the eye sees it through the fog.
vec3 fogged(vec3 color, vec3 position) {
	vec3 ray = position - frame.eye;
	float far = length(ray) + 1e-6;
	return mix(fogLight(ray / far), color, fogClarity(ray / far, far));
}

// The sky's light from a direction, without its detail: what wet things reflect.
vec3 skyReflection(vec3 direction) {
	vec3 sky = mix(fogLight(direction), light.zenith, ease(0.0, 0.75, direction.y));
	return mix(sky, light.below * 0.5, ease(0.0, -0.25, direction.y));
}
