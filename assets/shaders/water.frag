// Open water, lit as it is drawn over what lies beneath it.
#define FEW_MAPS 3
#ifdef LOCAL
#undef LAMP_SHADOWS // for want of texture units
#endif
#define ON_WATER
#include "depth.glsl"
#include "material.glsl"
#include "shade.glsl"
#include "weather/water.gdshaderinc"
uniform sampler2D cloudPicture;
out vec4 result;

// In xy, where a direction is in the picture. z falls to 0 as it leaves the picture.
vec3 inPicture(vec3 direction) {
	float ahead = max(dot(direction, frame.forward), 1e-3);
	vec2 at = vec2(dot(direction, frame.right), -dot(direction, frame.up)) / (ahead * frame.pixelSize * frame.resolution) + 0.5;
	return vec3(at, squall_ease(-0.15, 0.2, at.y) * squall_ease(0.7, 0.5, abs(at.x - 0.5)));
}

// The sky in a direction, with its clouds wherever the picture has them. Rough water shows them only faintly.
vec3 mirroredSky(vec3 direction, float roughness) {
	vec3 at = inPicture(direction);
	vec3 sky = mix(skyReflection(direction), textureLod(cloudPicture, at.xy, 0.0).rgb, at.z / (1.0 + 25.0 * roughness));
#ifdef STORMS
	// A storm is near enough to lie elsewhere as seen from the water.
	const float STORM_DISTANCE = 1500.0;
	at = inPicture(offset + direction * STORM_DISTANCE);
	// From high up that guess would draw it out into streaks.
	float trusted = squall_ease(0.0, 0.2, at.y) * squall_ease(800.0, 400.0, -offset.y);
	sky = mix(sky, behindStormClouds(vec4(sky, 1.0), at.xy).rgb, at.z * trusted);
#endif
	return sky;
}

void main() {
	vec4 base = materialColor();
#ifndef BLEND
	base.a = 1.0;
#endif
	SquallSurface s = materialSurface(base.rgb);
	float far = length(offset);
	vec3 view = offset / far;
	vec3 position = frame.eye + offset;
	float steepness = abs(dot(view, s.normal));
	float span = far * frame.pixelSize * inversesqrt(steepness + 0.002);
	SquallSite site = siteAt(s, offset, span);

	vec2 shares = lightShares(position);
	vec3 key = light.key * shares.x;
#if defined(SHADOW) && QUALITY == 1
	key *= roughlySunlit(offset, s.normal);
#elif defined(SHADOW) && QUALITY > 1
	key *= sunlit(offset, s.normal, gl_FragCoord.xy);
#endif
	SquallWaves waves = squall_waves(noiseMap, site.point.xz, 1.5 * span, length(frame.wind), frame.motion, QUALITY < 2);
	vec3 rings = vec3(0.0);
#ifdef RAIN
	float rain = groundAt(site).rain * squall_openness(sceneShelter(), shelterHeights, position, s.normal, true);
	rings = squall_ringsOnWater(site, rain, frame.motion, RIPPLE_GRIDS);
#endif
	vec2 tilt = waves.slope + rings.xy;
	vec3 normal = normalize(s.normal + vec3(tilt.x, 0.0, tilt.y));

	// Far off, the faces of waves that show are those that lean towards the eye. They mirror higher sky.
	float lean = 0.6 * sqrt(waves.unseen);
	float fresnel = squall_waterFresnel(squall_saturate(abs(dot(view, normal)) + lean));
	vec3 mirrored = reflect(view, normal);
	mirrored = normalize(vec3(mirrored.x, abs(mirrored.y) + lean, mirrored.z));
	vec2 slide = vec2(0.15 * dot(tilt, frame.right.xz), 0.4 * dot(tilt, view.xz)) / frame.pixelSize;
	// Near the shore a wave may slide the picture off the water.
	vec4 scene = reflectionAt(gl_FragCoord.xy + (reflectsAt(gl_FragCoord.xy + slide) ? slide : vec2(0.0)));
	vec3 reflected = mirroredSky(mirrored, lean) * shares.y * (1.0 - scene.a) + scene.rgb * shares.y;

	float spread = 0.0008 + waves.unseen;
	vec3 diffuse = ambientLight(normal) * shares.y + key * squall_saturate(dot(normal, frame.key));
	vec3 glints = (light.above + 0.5 * diffuse) * 0.11 * rings.z;
#ifndef OVERCAST
	glints += key * min(highlight(normal, view, frame.key, spread), 12.0) * squall_ease(0.95, 0.6, frame.cloudCover) * sqrt(frame.key.y);
#endif
	addFlash(position, normal, view, spread, gl_FragCoord.xy, diffuse, glints);
	for (int i = 0; i < LAMPS; i++) {
		vec3 toward;
		vec3 lamp = lampLight(lamps[i], position, toward);
		float facing = squall_saturate(dot(normal, toward)) * (i < LAMP_SHADOWS ? lampReaches(i, position) : 1.0);
		diffuse += lamp * facing;
		glints += (lamp + lamps[i].color * 0.004) * facing * min(highlight(normal, view, toward, spread), 25.0);
	}

	// Water clears towards its shore. Light that comes back out of it is less than paint of its colour would give.
	float thickness = max(sceneDepth(gl_FragCoord.xy) * gl_FragCoord.w - 1.0, 0.0) * far;
	float opacity = squall_waterOpacity(base.a, thickness) * (1.0 - fresnel);
	vec3 color = (0.45 * s.albedo * diffuse + s.emissive * light.lampExposure) * opacity + reflected * fresnel + glints;
	float alpha = opacity + fresnel;
	color = mix(fogLight(view) * fogShare(shares) * alpha, color, fogClarity(view, far) * withinRim(position));
#ifdef LOCAL
	color = surfaceThroughWeather(color / alpha, gl_FragCoord.xy, far) * alpha;
#endif
	result = vec4(color, alpha);
}
