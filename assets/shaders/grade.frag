// From light to display colours: exposure, saturation, tone curve, contrast and dither.
#include "frame.glsl"
uniform sampler2D picture;
uniform sampler2D glow;
in vec2 uv;
out vec4 result;

vec3 display(vec3 color) {
	color = max(saturated(color * frame.exposure, frame.saturation), 0.0);
	// Very bright colours burn to white, as on film.
	color += 0.04 * max(luminance(color) - 1.0, 0.0);
	color = color * (2.5 * color + 0.25) / (color * (2.45 * color + 1.05) + 0.28);
	// Close to the sRGB curve, without a power.
	vec3 root = sqrt(color);
	return (root * (1.14 - 0.14 * root) - 0.46) * frame.contrast + 0.46;
}

void main() {
	vec3 spread = vec3(0.0), color = vec3(0.0);
#ifdef GLOW
	spread = textureLod(glow, uv, 0.0).rgb;
#endif
	vec2 corner = uv - 0.5;
	float vignette = 1.0 - 0.3 * dot(corner, corner);
	for (int i = 0; i < SAMPLES * SAMPLES; i++) {
		vec2 offset = (vec2(i % SAMPLES, i / SAMPLES) - 0.5 * float(SAMPLES - 1)) / frame.resolution;
		color += display((textureLod(picture, uv + offset, 0.0).rgb + spread) * vignette);
	}
	result = vec4(color / float(SAMPLES * SAMPLES) + (pixelNoise(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
