// From light to display colours: exposure, tone curve, saturation, contrast and dither.
#include "frame.glsl"
uniform sampler2D picture;
uniform sampler2D glow;
in vec2 uv;
out vec4 result;

// A film-like curve: a gentle toe, and a shoulder that never quite clips.
vec3 tone(vec3 x) { return x * (2.5 * x + 0.12) / (x * (2.45 * x + 0.9) + 0.25); }

vec3 display(vec3 color) {
	color = clamp(color * frame.exposure, 0.0, 1e4);
	// Tone by channel turns every bright colour white, so half of it goes by the brightest channel alone.
	float peak = max(color.r, max(color.g, color.b)) + 1e-5;
	vec3 toned = tone(color);
	toned = mix(toned, color * (max(toned.r, max(toned.g, toned.b)) / peak), 0.5 / (1.0 + 0.15 * peak));
	// Lights keep more of their colour when the weather drains the rest.
	float saturation = mix(frame.saturation, sqrt(sqrt(frame.saturation)), squall_saturate(peak * 2.0 - 0.8));
	toned = max(squall_saturated(toned, saturation), 0.0);
	// Close to the sRGB curve, without a power.
	vec3 root = sqrt(toned);
	vec3 shown = root * (1.13 - 0.13 * root);
	// Low contrast flattens the middle tones most, so that black stays nearly black.
	vec3 reach = frame.contrast < 1.0 ? 0.2 + 3.2 * shown * (1.0 - shown) : vec3(1.0);
	return shown + (shown - 0.46) * (frame.contrast - 1.0) * reach;
}

void main() {
	vec3 spread = vec3(0.0);
	vec3 color = vec3(0.0);
#ifdef GLOW
	spread = textureLod(glow, uv, 0.0).rgb;
#endif
	vec2 corner = uv - 0.5;
	float vignette = 1.0 - 0.4 * dot(corner, corner);
	for (int i = 0; i < SAMPLES * SAMPLES; i++) {
		vec2 offset = (vec2(i % SAMPLES, i / SAMPLES) - 0.5 * float(SAMPLES - 1)) / frame.resolution;
		color += display((textureLod(picture, uv + offset, 0.0).rgb + spread) * vignette);
	}
	result = vec4(color / float(SAMPLES * SAMPLES) + (pixelNoise(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
#ifdef BLUE_FIRST
	result = result.bgra;
#ifdef STRETCHED
	result.rgb += 0.75 / 255.0; // llvmpipe's quick stretch rounds down twice, which this makes up for
#endif
#endif
}
