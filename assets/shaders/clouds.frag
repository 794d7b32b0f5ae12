// The sky with its clouds, at low resolution. Alpha is how much of the sun, moon and stars shows.
#include "atmosphere.glsl"
#include "cloudnoise.glsl"
#include "fog.glsl"
uniform sampler2D skyTable;
uniform sampler2D cloudField;
in vec2 uv;
out vec4 result;

const int STEPS = QUALITY == 0 ? 10 : QUALITY == 1 ? 14 : QUALITY == 2 ? 20 : 40;
// In tiles of the field. The layer curves more than the Earth, so that it meets the horizon in view.
const float BASE = 0.115, THICKNESS = 0.058, CURVE = 9.0;
const float SUN_GONE = -0.11; // its height as its light leaves the clouds, as in viewport/sky.go
const vec2 LEAN = vec2(-0.014, 0.008); // heaps that stand straight up look combed

vec3 clearSky(vec3 view) {
	float cosBearing = dot(normalize(view.xz + 1e-5), normalize(frame.sun.xz + 1e-5));
	vec3 sky = textureLod(skyTable, skyTableUV(cosBearing, view.y), 0.0).rgb * light.skyGain;
	sky = saturated(sky, 1.12) / (1.0 + 0.3 * luminance(sky)) * 1.15;
	// The blush is strongest low down, where it takes the place of some of the blue.
	float toward = pow(saturate(dot(view, frame.sun)), 6.0);
	float band = square(square(1.0 - view.y)) * (0.8 + 0.3 * cosBearing);
	sky = sky / (1.0 + light.blush.r * band * (5.0 + 22.0 * toward)) + light.blush * (2.8 * band + vec3(0.04, 0.0, 0.1) + vec3(5.0, 6.0, 2.0) * band * toward);
	return max(sky, 0.0) + light.nightSky * (0.7 + 1.3 * square(1.0 - view.y));
}

float reach(float rise, float height) { return sqrt(square(CURVE * rise) + height * (2.0 * CURVE + height)) - CURVE * rise; }

// Premultiplied cloud. Each column of the field is a heap with a rounded foot.
vec4 clouds(vec3 view) {
	float cover = frame.cloudCover, closed = ease(0.6, 1.0, cover);
#ifdef OPEN_SKY
	closed = 0.0; // as it is anyway, but now the compiler knows
#endif
	float threshold = mix(0.75, 0.35, sqrt(cover) * 0.35 + cover * 0.65) + 0.3 * ease(0.04, 0.0, cover) - 0.35 * closed * closed;
	float from = reach(view.y, BASE), to = reach(view.y, BASE + THICKNESS);
	// Finer noise frays the edges of the nearer clouds.
	threshold -= (0.13 - 0.05 * closed) * ease(0.03, 0.3, view.y) * cloudNoise(view.xz * mix(from, to, 0.2) + frame.cloudOffset, 5.0);
	// Clouds are lit from no side just as they pass from the sun to the moon.
	float sided = ease(0.0, 0.05, abs(frame.sun.y - SUN_GONE));
	float lining = min(scattering(dot(view, frame.sun.y > SUN_GONE ? frame.sun : frame.key), 0.6), 5.0) * (1.0 - 0.75 * closed) * sided;
	float density = mix(60.0, 24.0, closed) * 12.0 / float(STEPS), before = -1.0;
	vec3 afterglow = light.blush * vec3(1.25, 1.1, 0.3) * closed * frame.ambientIntensity * square(1.0 - view.y) * (3.6 + 1.8 * dot(view, frame.sun));
	vec2 offset = frame.cloudOffset + fieldSlide();
	vec4 sum = vec4(0.0);
	for (int i = 0; i < STEPS; i++) {
		float h = float(i) / float(STEPS - 1);
		vec3 field = textureLod(cloudField, view.xz * mix(from, to, h) + offset + LEAN * h * h, 0.0).rgb - threshold;
		float foot = mix(0.14, 0.5, closed);
		float profile = max((foot - h) * mix(0.7, 1.7, closed), 0.42 * (h - foot) * (0.4 + 0.7 * h));
		// Taking the depth inside the cloud to change evenly between steps hides the steps.
		float inside = field.r - profile, most = max(inside, before), least = min(inside, before);
		float mean = least > 0.0 ? 0.5 * (most + least) : 0.5 * square(max(most, 0.0)) / (most - least + 1e-4);
		float alpha = (1.0 - exp2(-mean * density)) * (1.0 - sum.a);
		h = max(h - saturate(inside / (abs(inside - before) + 1e-4)) / float(STEPS - 1), 0.0);
		before = inside;
		float slope = ((field.r - field.g) * 3.5 + (field.r - field.b) * 1.5) * sided;
		float heaped = 0.2 + 1.15 * h + slope - 1.5 * field.r + 0.25 * lining * saturate(1.0 - 6.0 * field.r);
		// A closed sky is bright where it is thin, in tiers whose edges read as rolls of cloud.
		float thin = 1.36 - 1.6 * field.r + 0.4 * slope;
		float layered = 0.4 * thin + 0.2 * (ease(0.16, 0.3, thin) + ease(0.44, 0.56, thin) + ease(0.72, 0.86, thin)) + 0.1 * lining;
		vec3 color = mix(light.cloudShade, light.cloudLit, clamp(mix(heaped, layered, closed), 0.0, 1.5));
		sum += alpha * vec4(color + afterglow * square(square(saturate(layered + 0.15 - 0.2 * frame.gloom))), 1.0);
		if (sum.a > 0.985 || view.y <= 0.0) break;
	}
	float alpha = max(saturate(sum.a / 0.985), ease(0.85, 0.95, cover));
	vec3 color = (sum.rgb + light.cloudLit * 0.004) / (sum.a + 0.004);
	float flash = frame.flash * (0.14 + 0.1 * scattering(dot(view, frame.flashDirection), 0.7));
	color += vec3(0.75, 0.8, 1.1) * flash * luminance(color) / (luminance(light.cloudLit) + 1e-4);
	return vec4(color * alpha, alpha);
}

void main() {
	vec3 view = normalize(viewRay(uv * frame.resolution));
#ifdef BELOW_HORIZON
	result = vec4(fogLight(view), 0.0);
#else
	vec3 above = vec3(view.x, max(view.y, 0.0), view.z);
	vec3 sky = clearSky(above);
	vec4 cloud = clouds(above);
	// Far clouds take on the air in front of them.
	float distant = 0.6 * ease(0.3, 0.0, view.y) * ease(0.9, 0.5, frame.cloudCover);
	sky = sky * (1.0 - cloud.a) + mix(cloud.rgb, sky * cloud.a, distant);

	// The sky takes less fog than is true, or every rainy sky would be a blank.
	float column = frame.fogDensity * frame.fogHeight * light.fogAtEye + 0.8 * frame.dust;
	float clarity = exp(-column * (0.07 + 0.13 * column * column) / (above.y + 0.01)) * ease(0.0, 0.03 + 0.12 * frame.skyHaze, view.y);
	result = vec4(mix(fogLight(view), sky, clarity), (1.0 - cloud.a) * clarity);
#endif
}
