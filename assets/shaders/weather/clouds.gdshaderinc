// One layer of cloud. A host draws the cloud field, a tiling texture of heights, and then marches through it.
// Lengths are in tiles of the field.
#include "common.gdshaderinc"

const float SQUALL_CLOUD_BASE = 0.115;
const float SQUALL_CLOUD_THICKNESS = 0.058;
// The layer curves more than the Earth, so that it meets the horizon in view.
const float SQUALL_CLOUD_CURVE = 9.0;
// Heaps that stand straight up look combed.
const vec2 SQUALL_CLOUD_LEAN = vec2(-0.014, 0.008);
// The sun's height as its light leaves the clouds.
const float SQUALL_SUN_GONE = -0.11;

// Two layers of noise, each of which lives for a while and fades into the next.
struct SquallCloudLayers {
	vec2 shift; // of the second from the first
	float blend;
};

struct SquallClouds {
	SquallCloudLayers layers;
	vec2 offset;  // how far the wind has blown them
	float cover;
	float closed; // squall_closedSky of the cover; a constant 0 makes an open sky quicker
	float gloom;  // how dark they are
};

struct SquallCloudLight {
	vec3 lit;
	vec3 shade;
	vec3 afterglow; // what a low sun gives to the underside of a closed sky
	vec3 toSun;
	vec3 toKey;
	vec3 toFlash;
	float flash;
};

// How far separate heaps have merged into one sheet.
float squall_closedSky(float cover) { return squall_ease(0.6, 1.0, cover); }

// The field is drawn this far out of place, so that whichever layer is alone in it lies
// on whole texels of the noise, and its hand-over is not seen as a change of sharpness.
vec2 squall_cloudFieldSlide(SquallCloudLayers layers) {
	const float NOISE_TEXELS = 512.0;
	return (layers.shift - floor(layers.shift * NOISE_TEXELS + 0.5) / NOISE_TEXELS) * layers.blend;
}

// From about -0.5 to 0.5. The pattern repeats a whole number of times in each tile.
float squall_cloudNoise(SquallCloudLayers layers, sampler2D noiseTexture, vec2 p, float repeats) {
	float first = textureLod(noiseTexture, p * repeats, 0.0).r;
	float second = textureLod(noiseTexture, (p + layers.shift) * repeats, 0.0).r;
	// Weights of unit length keep the same share of the sky covered all through a fade.
	return dot(vec2(first, second) - 0.5, normalize(vec2(1.0 - layers.blend, layers.blend)));
}

// A texel of the cloud field: its height here, a short way towards the light, and further towards it.
vec3 squall_cloudFieldTexel(SquallCloudLayers layers, sampler2D noiseTexture, vec2 at, vec2 towardLight) {
	vec2 p = at - squall_cloudFieldSlide(layers);
	return 0.5 + vec3(
		squall_cloudNoise(layers, noiseTexture, p, 1.0),
		squall_cloudNoise(layers, noiseTexture, p + towardLight * 0.006, 1.0),
		squall_cloudNoise(layers, noiseTexture, p + towardLight * 0.02, 1.0));
}

// How far a rising view goes before it reaches a height in the curved layer.
float squall_cloudDistance(float rise, float height) {
	return sqrt(squall_square(SQUALL_CLOUD_CURVE * rise) + height * (2.0 * SQUALL_CLOUD_CURVE + height)) - SQUALL_CLOUD_CURVE * rise;
}

// The height of the field above which there is cloud.
float squall_cloudThreshold(SquallClouds clouds) {
	float threshold = mix(0.75, 0.35, sqrt(clouds.cover) * 0.35 + clouds.cover * 0.65);
	return threshold + 0.3 * squall_ease(0.04, 0.0, clouds.cover) - 0.35 * clouds.closed * clouds.closed;
}

// How far the field must top its threshold for a heap to reach a height h, which runs from the layer's base to its top.
float squall_cloudProfile(float closed, float h) {
	float foot = mix(0.14, 0.5, closed);
	return max((foot - h) * mix(0.7, 1.7, closed), 0.42 * (h - foot) * (0.4 + 0.7 * h));
}

// The field at a height h, for a view that meets the layer's base and its top at two spots.
vec3 squall_cloudFieldAt(sampler2D fieldTexture, vec2 atBase, vec2 atTop, float h) {
	return textureLod(fieldTexture, mix(atBase, atTop, h) + SQUALL_CLOUD_LEAN * h * h, 0.0).rgb;
}

// Premultiplied cloud along a view that is not below the horizon. Each column of the field is a heap with a rounded foot.
vec4 squall_clouds(SquallClouds clouds, SquallCloudLight lit, sampler2D fieldTexture, sampler2D noiseTexture, vec3 view, int steps) {
	const float OPAQUE = 0.985;
	float closed = clouds.closed;
	float from = squall_cloudDistance(view.y, SQUALL_CLOUD_BASE);
	float to = squall_cloudDistance(view.y, SQUALL_CLOUD_BASE + SQUALL_CLOUD_THICKNESS);
	// Finer noise frays the edges of the nearer clouds.
	float fraying = squall_cloudNoise(clouds.layers, noiseTexture, view.xz * mix(from, to, 0.2) + clouds.offset, 5.0);
	float threshold = squall_cloudThreshold(clouds) - (0.13 - 0.05 * closed) * squall_ease(0.03, 0.3, view.y) * fraying;

	// Clouds are lit from no side just as they pass from the sun to the moon.
	float sidelit = squall_ease(0.0, 0.05, abs(lit.toSun.y - SQUALL_SUN_GONE));
	vec3 toLight = lit.toSun.y > SQUALL_SUN_GONE ? lit.toSun : lit.toKey;
	float silverLining = min(squall_scattering(dot(view, toLight), 0.6), 5.0) * (1.0 - 0.75 * closed) * sidelit;
	vec3 afterglow = lit.afterglow * vec3(1.25, 1.1, 0.3) * closed * squall_square(1.0 - view.y) * (3.6 + 1.8 * dot(view, lit.toSun));

	float density = mix(60.0, 24.0, closed) * 12.0 / float(steps);
	vec2 offset = clouds.offset + squall_cloudFieldSlide(clouds.layers);
	vec2 atBase = view.xz * from + offset;
	vec2 atTop = view.xz * to + offset;

	// The steps through clear air need no lighting, so they are taken first.
	float wasInside = -1.0;
	int first = 0;
	for (int i = 0; i < steps; i++) {
		float h = float(i) / float(steps - 1);
		float inside = squall_cloudFieldAt(fieldTexture, atBase, atTop, h).r - threshold - squall_cloudProfile(closed, h);
		first = i;
		if (inside > 0.0 || i == steps - 1 || view.y <= 0.0) {
			break;
		}
		wasInside = inside;
	}

	vec4 sum = vec4(0.0);
	for (int i = first; i < steps; i++) {
		float h = float(i) / float(steps - 1);
		vec3 field = squall_cloudFieldAt(fieldTexture, atBase, atTop, h) - threshold;

		// Taking the depth inside the cloud to change evenly between steps hides the steps.
		float inside = field.r - squall_cloudProfile(closed, h);
		float most = max(inside, wasInside);
		float least = min(inside, wasInside);
		float mean = least > 0.0 ? 0.5 * (most + least) : 0.5 * squall_square(max(most, 0.0)) / (most - least + 1e-4);
		float alpha = (1.0 - exp2(-mean * density)) * (1.0 - sum.a);
		float entered = max(h - squall_saturate(inside / (abs(inside - wasInside) + 1e-4)) / float(steps - 1), 0.0);
		wasInside = inside;

		// A heap is bright at its top, and where it slopes towards the light.
		float slope = ((field.r - field.g) * 3.5 + (field.r - field.b) * 1.5) * sidelit;
		float heaped = 0.2 + 1.15 * entered + slope - 1.5 * field.r + 0.25 * silverLining * squall_saturate(1.0 - 6.0 * field.r);
		// A closed sky is bright where it is thin, in tiers whose edges read as rolls of cloud.
		float thin = 1.36 - 1.6 * field.r + 0.4 * slope;
		float tiers = squall_ease(0.16, 0.3, thin) + squall_ease(0.44, 0.56, thin) + squall_ease(0.72, 0.86, thin);
		float layered = 0.4 * thin + 0.2 * tiers + 0.1 * silverLining;
		vec3 shaded = mix(lit.shade, lit.lit, clamp(mix(heaped, layered, closed), 0.0, 1.5));
		float glowing = squall_square(squall_square(squall_saturate(layered + 0.15 - 0.2 * clouds.gloom)));
		sum += alpha * vec4(shaded + afterglow * glowing, 1.0);
		if (sum.a > OPAQUE || i == steps - 1 || view.y <= 0.0) {
			break;
		}
	}
	float opacity = max(squall_saturate(sum.a / OPAQUE), squall_ease(0.85, 0.95, clouds.cover));
	vec3 color = (sum.rgb + lit.lit * 0.004) / (sum.a + 0.004);
	float flash = lit.flash * (0.14 + 0.1 * squall_scattering(dot(view, lit.toFlash), 0.7));
	color += vec3(0.75, 0.8, 1.1) * flash * squall_luminance(color) / (squall_luminance(lit.lit) + 1e-4);
	return vec4(color * opacity, opacity);
}

// Lays premultiplied cloud over the clear sky. Far clouds take on the air in front of them.
vec3 squall_cloudsOver(vec3 clear, vec4 cloud, float cover, vec3 view) {
	float distant = 0.6 * squall_ease(0.3, 0.0, view.y) * squall_ease(0.9, 0.5, cover);
	return clear * (1.0 - cloud.a) + mix(cloud.rgb, clear * cloud.a, distant);
}
