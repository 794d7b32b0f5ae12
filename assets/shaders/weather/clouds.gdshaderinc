// The cloud layer, as it is seen from below. A view is traced to the first few surfaces that it meets, and lit once at each.
// A point in the layer is in cloud sizes: X and Z from the eye, and Y from the base.
#include "cloudfield.gdshaderinc"
#include "sky.gdshaderinc"

// The layer reaches this far above its base, and a closed one hangs up to this far below.
const float SQUALL_CLOUD_TOP = 1.0;
const float SQUALL_CLOUD_SAG = 0.26;

struct SquallClouds {
	SquallCloudLayer layer;
	float cover;
	float closed; // squall_closedSky of the cover; a constant 0 or 1 is quicker
	float gloom;  // how dark they are
};

struct SquallCloudLight {
	vec3 sun;       // the direct light of the sun or the moon
	vec3 lit;       // the colour of bright cloud
	vec3 shade;     // and of dark
	vec3 afterglow; // what a low sun gives to the underside of a closed sky
	vec3 toSun;
	vec3 toKey;
	vec3 toFlash;
	float flash;
};

// What the layer holds at a point.
struct SquallCloudSample {
	float depth;   // how far the field tops its threshold
	float billows; // how far they swell the cloud
	float away;    // the distance to the cloud, which is below 0 inside
};

vec2 squall_cloudSpot(SquallClouds clouds, vec3 p) { return clouds.layer.spot + p.xz / SQUALL_SIZES_IN_TILE; }

float squall_cloudDepth(SquallClouds clouds, sampler2D fieldTexture, float threshold, vec3 p) {
	return textureLod(fieldTexture, squall_cloudSpot(clouds, p), 0.0).r - threshold;
}

// A closed sky hangs lower where it is thick.
float squall_sheetBase(float depth, float billows) { return 0.36 - 0.8 * depth - 0.3 * billows; }

// The distance to a cloud of some depth, with its billows.
float squall_cloudAway(SquallClouds clouds, float depth, float billows, float height) {
	float dome = (squall_cloudDome(max(height, 0.0)) - depth - SQUALL_BILLOW_DEPTH * billows) * 1.7;
	float heapBase = 0.06 - 0.22 * min(depth, 0.2) - 0.13 * billows;
	return max(dome, mix(heapBase, squall_sheetBase(depth, billows), clouds.closed) - height);
}

// With two or three octaves there are small billows on the large. Low down they are turned inside out, into wisps.
SquallCloudSample squall_cloudAt(SquallClouds clouds, sampler2D fieldTexture, sampler2D billowTexture, float threshold, vec3 p, int octaves) {
	vec3 q = squall_amongBillows(squall_cloudSpot(clouds, p), p.y, clouds.layer.slip, clouds.layer.progress);
	float billows = squall_readBillows(billowTexture, q);
	if (octaves > 1) {
		billows += mix(-0.4, 0.42, squall_ease(0.02, 0.2, p.y)) * (1.0 - clouds.closed) * squall_readBillows(billowTexture, q.zyx * 3.0);
	}
	if (octaves > 2) {
		billows -= 0.17 * (1.0 - clouds.closed) * squall_readBillows(billowTexture, q.yzx * 8.0);
	}
	float depth = squall_cloudDepth(clouds, fieldTexture, threshold, p);
	return SquallCloudSample(depth, billows, squall_cloudAway(clouds, depth, billows, p.y));
}

// Clouds keep the sun after the ground has lost it.
vec3 squall_toCloudLight(SquallCloudLight lit) { return lit.toSun.y > SQUALL_SUN_GONE ? lit.toSun : lit.toKey; }

// They are lit from no side just as they pass from the sun to the moon.
float squall_sidelit(SquallCloudLight lit) { return squall_ease(0.0, 0.05, abs(lit.toSun.y - SQUALL_SUN_GONE)); }

// From 0 to 1 as the light sinks to the horizon.
float squall_lowLight(vec3 toLight) { return squall_ease(0.25, 0.03, toLight.y); }

// Under a low sun, what is in the shade of a cloud looks violet beside what is lit.
vec3 squall_shadeTint(float low) { return mix(vec3(1.0), vec3(0.92, 0.96, 1.2), low); }

// And what is lit is gold towards the sun, and salmon away from it. forward is the light's squall_scattering.
vec3 squall_litTint(float low, float forward) { return mix(vec3(1.0), mix(vec3(1.35, 1.1, 0.95), vec3(1.7, 1.4, 0.7), squall_saturate(forward)), low); }

// The colour of a heap's surface at p. detail falls to 0 where its small billows are too far off to see.
vec3 squall_heapColor(SquallClouds clouds, SquallCloudLight lit, sampler2D fieldTexture, sampler2D billowTexture, float threshold, vec3 p, vec3 view, float detail, int octaves) {
	vec3 toLight = squall_toCloudLight(lit);
	float low = squall_lowLight(toLight);
	// A low sun gets in under the clouds.
	vec3 way = normalize(vec3(toLight.x, toLight.y - 0.05 * low, toLight.z));
	SquallCloudSample here = squall_cloudAt(clouds, fieldTexture, billowTexture, threshold, p, octaves);
	float near = squall_cloudAt(clouds, fieldTexture, billowTexture, threshold, p + way * 0.045, octaves).away;
	float middle = squall_cloudAt(clouds, fieldTexture, billowTexture, threshold, p + way * 0.14, 1).away;
	float far = squall_cloudAt(clouds, fieldTexture, billowTexture, threshold, p + way * 0.32, 1).away;
	vec3 beyond = p + way * 0.65;
	float furthest = squall_cloudAway(clouds, squall_cloudDepth(clouds, fieldTexture, threshold, beyond), 0.0, beyond.y);

	// How much cloud the light has come through.
	float through = 0.6 * squall_ease(0.04, -0.05, near) + 1.1 * squall_ease(0.08, -0.1, middle);
	through += 1.5 * squall_ease(0.08, -0.16, far) + 1.3 * squall_ease(0.1, -0.2, furthest);
	float facing = clamp((near - here.away) / 0.05, -1.0, 1.0) * detail;
	float forward = squall_scattering(dot(view, toLight), 0.65);
	// Creases lie in the shade of their billows, and the base in that of all that is above it.
	float bulge = 1.0 + 1.1 * here.billows;
	float aloft = squall_ease(0.0, 0.32, p.y);
	float thick = (0.85 * squall_ease(-0.02, 0.18, here.depth) + 0.55 * squall_ease(0.12, 0.45, here.depth)) * (1.0 - aloft);

	float direct = exp(-1.15 * through) * (0.66 + 0.3 * facing) * (0.5 + 0.5 * bulge);
	float scattered = exp(-0.55 * through) * (1.0 + 0.2 * facing) * bulge * (1.0 - 0.45 * thick);
	float silver = exp(-1.4 * through) * min(forward, 9.0);
	vec3 rose = mix(vec3(1.0), vec3(0.72, 0.48, 0.62), low);
	vec3 sunlit = squall_litTint(low, forward) * (0.8 * direct + 0.22 * silver) + rose * 0.2 * scattered;
	return lit.shade * squall_shadeTint(low) * (0.92 - 0.36 * thick) * (0.4 + 0.6 * bulge) + lit.sun * squall_sidelit(lit) * sunlit;
}

// The colour of a closed sky's underside at p. It is bright where it is thin, and on the flanks of its rolls, and dark on what hangs lowest.
vec3 squall_sheetColor(SquallClouds clouds, SquallCloudLight lit, sampler2D fieldTexture, sampler2D billowTexture, float threshold, vec3 p, vec3 view) {
	const float STEP = 0.17;
	float flank = squall_cloudAt(clouds, fieldTexture, billowTexture, threshold, p - vec3(view.x, 0.0, view.z) * STEP, 1).away / STEP;
	float towardLight = min(squall_scattering(dot(view, squall_toCloudLight(lit)), 0.6), 6.0) * squall_sidelit(lit);
	float aloft = p.y - squall_sheetBase(-threshold, 0.0);
	float thin = 0.46 + 1.5 * aloft + 0.42 * clamp(flank, -0.6, 0.8) + 0.04 * towardLight;
	float glowing = squall_square(squall_saturate(0.1 + 0.9 * thin - 0.15 * clouds.gloom));
	vec3 afterglow = lit.afterglow * vec3(1.5, 1.1, 0.3) * squall_square(1.0 - view.y) * (3.4 + 2.2 * dot(view, lit.toSun));
	vec3 slate = lit.shade * vec3(0.72, 0.74, 0.82);
	return mix(slate, lit.lit, clamp(thin * (0.55 + 0.6 * abs(thin)), -0.1, 1.4)) + afterglow * glowing;
}

// The point that is so far along a view, in a layer whose base is clearance above the eye.
vec3 squall_alongView(vec3 view, float far, float clearance, float base) {
	return vec3(view.x * far, (view.y + far * 0.5 / (SQUALL_CLOUD_CURVE * base)) * far - clearance, view.z * far);
}

// Premultiplied cloud along a view that is not below the horizon. Far clouds take on the colour of the air, which is
// the clear sky's, or the horizon's once the sky has closed. pixelSize is in radians.
vec4 squall_clouds(SquallClouds clouds, SquallCloudLight lit, sampler2D fieldTexture, sampler2D billowTexture, vec3 air, vec3 view, float pixelSize, int steps) {
	const float OPAQUE = 0.98;
	const int SURFACES = 2;
	const float TALLEST_BILLOW = 0.25;
	bool open = clouds.closed < 1.0;
	int octaves = !open ? 1 : (steps > 48 ? 3 : 2);
	float sheet = clouds.closed * clouds.closed * clouds.closed;
	// The layer is drawn no lower than its sag allows, and stays above an eye that climbs to it.
	float base = max(clouds.layer.height / clouds.layer.size, 1.25 * SQUALL_CLOUD_SAG);
	float clearance = max(clouds.layer.clearance / clouds.layer.size, 0.2 * base + SQUALL_CLOUD_SAG);
	float threshold = squall_cloudThreshold(clouds.cover, view.y);
	float t = squall_cloudReach(view.y, clearance - mix(0.05, SQUALL_CLOUD_SAG, clouds.closed), base);
	float end = squall_cloudReach(view.y, clearance + SQUALL_CLOUD_TOP, base);
	float evenStride = (end - t) / float(steps);
	// A low view comes at a closed sky's underside slowly.
	float haste = mix(1.0, 1.0 / (0.4 + 0.6 * view.y), sheet);

	int taken = 0;
	vec4 sum = vec4(0.0);
	// Each loop is left at its end, since a software renderer runs all of the pass in which it is left.
	for (int surface = 1; surface <= SURFACES; surface++) {
		// Clear air is crossed by the field alone, which is quicker to read than the billows.
		for (int i = 1; open && i <= steps; i++) {
			vec3 p = squall_alongView(view, t, clearance, base);
			float away = squall_cloudAway(clouds, squall_cloudDepth(clouds, fieldTexture, threshold, p), TALLEST_BILLOW, p.y);
			float stride = max(away, 0.0) * (1.0 - sheet);
			t += stride;
			if (stride < 0.03 || t >= end || i == steps) {
				break;
			}
		}
		float opacity = 1e-6;
		float hit = t * opacity;
		bool done = false;
		for (int i = 0; i < steps; i++) {
			vec3 p = squall_alongView(view, t, clearance, base);
			SquallCloudSample here = squall_cloudAt(clouds, fieldTexture, billowTexture, threshold, p, octaves);
			float away = here.away;
			// The edge is crisp on the top of a heap, and frays beneath it and on shreds.
			float fray = max(squall_ease(0.28, 0.0, p.y), 1.3 * squall_ease(0.07, -0.02, here.depth));
			float soft = mix(0.018 + 0.05 * fray, 0.05, sheet) + pixelSize * t;
			// Later steps are longer, so that every ray gets through.
			float stride = max(away * haste, 0.7 * soft + 1.6 * evenStride * squall_square(float(taken) / float(steps)));
			float density = squall_square(squall_saturate(0.5 - 0.5 * away / soft)) * mix(2.2 - 0.9 * fray, 30.0, sheet * sheet) / soft;
			float alpha = (1.0 - exp2(-density * stride)) * (1.0 - sum.a - opacity);
			opacity += alpha;
			hit += alpha * (t + mix(min(away, 0.0), away * haste, sheet));
			t += stride;
			taken++;
			done = taken >= steps || t >= end || sum.a + opacity >= mix(OPAQUE, 0.9, sheet);
			bool passedSurface = open && surface < SURFACES && opacity > 0.02 && t - hit / opacity > 0.12 + 3.0 * soft + 10.0 * sheet * sheet;
			if (done || passedSurface) {
				break;
			}
		}
		float far = hit / opacity;
		vec3 point = squall_alongView(view, far, clearance, base);
		vec3 color = vec3(0.0);
		if (open) {
			float detail = squall_ease(0.1, 0.015, pixelSize * far);
			color += (1.0 - sheet) * squall_heapColor(clouds, lit, fieldTexture, billowTexture, threshold, point, view, detail, octaves);
		}
		if (clouds.closed > 0.0) {
			color += sheet * squall_sheetColor(clouds, lit, fieldTexture, billowTexture, threshold, point, view);
		}
		sum += opacity * vec4(mix(air, color, exp(-squall_square(mix(0.085, 0.13, sheet) * far / base))), 1.0);
		if (done || !open) {
			break;
		}
	}
	float shown = max(squall_saturate(sum.a / OPAQUE), squall_ease(0.88, 0.95, clouds.cover));
	vec3 color = (sum.rgb + lit.lit * 0.004) / (sum.a + 0.004);
	float flash = lit.flash * (0.14 + 0.1 * squall_scattering(dot(view, lit.toFlash), 0.7));
	color += vec3(0.75, 0.8, 1.1) * flash * squall_luminance(color) / (squall_luminance(lit.lit) + 1e-4);
	return vec4(color * shown, shown);
}

// Lays premultiplied cloud over a sky whose alpha is how much of the sun, moon and stars shows.
vec4 squall_behindCloud(vec4 behind, vec4 cloud) { return behind * (1.0 - cloud.a) + vec4(cloud.rgb, 0.0); }
