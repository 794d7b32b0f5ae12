// Light that spreads, at a quarter of the resolution: bloom, lamps' halos and sunbeams in fog.
#include "depth.glsl"
#include "fog.glsl"
#include "lamps.glsl"
#include "shadow.glsl"
uniform sampler2D picture;
in vec2 uv;
out vec4 result;

vec3 bloom() {
	vec3 sum = vec3(0.0);
	const int TAPS = QUALITY == 0 ? 1 : 4;
	for (int i = 0; i < TAPS; i++) {
		vec2 offset = TAPS == 1 ? vec2(0.0) : vec2(i % 2, i / 2) * 2.0 - 1.0;
		vec3 color = textureLod(picture, uv + offset * float(1 + QUALITY / 3) / frame.resolution, 0.0).rgb;
		float peak = max(color.r, max(color.g, color.b)) + 1e-4;
		float threshold = mix(1.1, 0.45, frame.night);
		sum += color * clamp(peak - threshold, 0.0, 5.0) / peak;
	}
	return sum * 0.22 / float(TAPS);
}

// The lamps' light that the air scatters into a line of sight: the integral of the inverse square.
vec3 halos(vec3 view, float far) {
	vec3 sum = vec3(0.0);
	for (int i = 0; i < LAMPS; i++) {
		vec3 to = lamps[i].position - frame.eye;
		float along = dot(to, view);
		float miss = max(dot(to, to) - along * along, 0.0) + 0.06;
		float scale = inversesqrt(miss);
		vec2 ends = vec2(far - along, along) * scale;
		ends *= inversesqrt(1.0 + ends * ends);
		float inRange = squall_square(squall_saturate(1.0 - miss * lamps[i].falloff));
		float clarity = exp(-0.6 * frame.fogDensity * abs(along));
		// Most of a halo comes from where the line of sight passes nearest to the lamp.
		float nearest = clamp(along + (pixelNoise(gl_FragCoord.xy) - 0.5) / scale, 0.0, 0.97 * far);
		float share = i < LAMP_SHADOWS ? lampReaches(i, frame.eye + view * nearest) : 1.0;
		sum += lamps[i].color * (ends.x + ends.y) * scale * inRange * clarity * share;
	}
	return sum * min(frame.fogDensity, 0.05) * (0.3 + 0.3 * frame.fogVolumetric);
}

#ifdef BEAMS
// The key light in the fog, wherever no shadow falls.
vec3 beams(vec3 view, float far) {
	const int STEPS = QUALITY == 0 ? 4 : QUALITY == 1 ? 8 : 16;
	// In thin air they are faint, and so is their grain.
	float steps = ceil(float(STEPS) * clamp(frame.fogDensity * frame.fogVolumetric / 0.006, 0.25, 1.0));
	far = min(far, 70.0);
	vec3 from = shadowSpace(vec3(0.0));
	vec3 line = shadowSpace(view * far) - from;
	float jitter = pixelNoise(gl_FragCoord.xy);
	float lit = 0.0;
	for (float i = 1.0; ; i++) {
		vec3 p = withinShadowMap(from + line * ((i - jitter) / steps));
		lit += mix(1.0, textureLod(shadowMap, p, 0.0), shadowReach(p));
		if (i >= steps) break;
	}
	float phase = 0.06 * squall_scattering(dot(view, frame.key), 0.55);
	return light.key * frame.fogColor * (frame.fogVolumetric * phase * (1.0 - fogClarity(view, far)) * squall_square(lit / steps));
}
#endif

void main() {
	vec3 ray = viewRay(uv * frame.resolution);
	vec3 view = normalize(ray);
	float far = min(length(ray) * sceneDepth(uv * frame.resolution), 1e4);
	result = vec4(bloom() + halos(view, far), 1.0);
#ifdef BEAMS
	result.rgb += beams(view, far);
#endif
}
