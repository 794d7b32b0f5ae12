// Lights a surface: weather, sun, sky, lamps, reflections and fog.
#include "fog.glsl"
#include "ground.glsl"
#include "kind.glsl"
#include "lamps.glsl"
#include "local.glsl"
#include "metal.glsl"
#include "occlusion.glsl"
#include "reflections.glsl"
#include "shadow.glsl"
#include "weather/flash.gdshaderinc"
uniform sampler2D ssao;

// A GGX highlight, with Schlick's Fresnel term for water and other dielectrics.
float highlight(vec3 normal, vec3 view, vec3 toward, float spread) {
	vec3 halfway = toward - view;
	float size = dot(halfway, halfway) + 1e-4;
	float facing = squall_square(dot(normal, halfway)) / size;
	float grazing = 1.0 - 0.5 * sqrt(size);
	float fresnel = 0.04 + squall_square(squall_square(grazing)) * grazing;
	return fresnel * spread / (squall_square(facing * (spread - 1.0) + 1.0) * (size + 0.3));
}

// Adds the light of the bolt that is flashing.
void addFlash(vec3 position, vec3 normal, vec3 view, float spread, vec2 pixel, inout vec3 diffuse, inout vec3 specular) {
#ifdef FLASH
	const int STEPS = QUALITY < 2 ? 6 : QUALITY == 2 ? 10 : 24;
	vec3 toward;
	vec3 flash = squall_flashLight(frame.boltFoot, frame.flash, position, normal, toward);
	flash *= squall_flashReaches(sceneShelter(), shelterHeights, frame.boltFoot, position, normal, toward, pixelNoise(pixel), STEPS);
	diffuse += flash;
	specular += flash * min(highlight(normal, view, toward, max(spread, 0.01)), 3.0);
#endif
}

// The light of the sky and of the key light on a surface whose normal has its relief.
vec3 daylight(SquallSurface s, Kind kind, vec3 view, float seen, vec3 key) {
	float facing = squall_saturate(dot(s.normal, frame.key));
	vec3 sky = ambientLight(s.normal) * seen;
#ifdef DETAIL
	// The sky's light comes from above, which shows relief in the shade. Under cloud it is all that does.
	sky *= max(1.0 + 0.6 * s.relief.y + 0.4 * dot(s.relief.xz, frame.key.xz), 0.4);
	if (kind.leaf) {
		// Light that has passed through a leaf is yellower, and goes mostly onwards.
		float onwards = squall_square(squall_square(squall_saturate(dot(view, frame.key))));
		sky += key * vec3(1.0, 1.0, 0.5) * (0.3 * (1.0 - facing) + 0.9 * onwards) + 0.25 * light.above * seen;
	}
#endif
	return sky + key * facing;
}

// Adds the light of one lamp, of which a share reaches the surface.
void addLamp(Lamp lamp, float share, vec3 position, vec3 normal, vec3 view, float spread, Kind kind, inout vec3 diffuse, inout vec3 specular) {
	vec3 toward;
	vec3 lit = lampLight(lamp, position, toward);
	float facing = squall_saturate(dot(normal, toward));
	diffuse += lit * share * (kind.leaf ? 0.6 * facing + 0.3 : 0.92 * facing + 0.08);
#if defined(WET) || defined(DETAIL)
	specular += (lit + lamp.color * 0.004) * (share * facing * min(highlight(normal, view, toward, spread), 25.0));
#endif
}

// Where a ground slab runs out, it melts into the horizon.
float withinRim(vec3 position) {
	float reach = length((position.xz - frame.rim.xy) * frame.rim.z) + 1e-4;
	// Level ground crowds towards the horizon, so it has to start fading far sooner than hills do.
	return mix(squall_ease(1.0, 0.55, reach), squall_saturate(0.06 / reach - 0.06), frame.rim.w);
}

// offset leads from the eye to the surface: view is its direction, and far its length.
vec3 shade(SquallSurface s, Kind kind, vec3 offset, vec3 view, float far, vec2 pixel) {
	vec3 position = frame.eye + offset;
	vec3 meshNormal = s.normal;
	if (kind.unlit) s = SquallSurface(vec3(0.0), s.normal, s.albedo, 1.0, 0.0, vec3(0.0), 1.0);
	vec3 exposed = offset + vec3(0.0, kind.leaf ? SQUALL_CROWN_METRES : 0.0, 0.0);
	float span = far * frame.pixelSize * inversesqrt(abs(dot(view, meshNormal)) + 0.02);
	float open;
	SquallWater water = weather(s, kind, exposed, span, open);

#if QUALITY == 0 && defined(WET)
	float seen = 0.9 - 0.4 * (1.0 - open) * max(meshNormal.y, 0.0); // which saves a fetch
#else
	float seen = skySeen(position, meshNormal);
#endif
#ifdef SSAO
	seen *= 0.3 + 0.7 * squall_square(textureLod(ssao, pixel / frame.resolution, 0.0).r);
#endif
	vec2 shares = lightShares(position);
	seen *= shares.y;
	vec3 key = light.key * shares.x;
#ifdef SHADOW
	key *= sunlit(offset, kind.leaf ? frame.key : meshNormal, pixel);
#endif
#ifdef DETAIL
	s.normal = normalize(s.normal + s.relief);
	// Cracks are hidden from a low sun too, and no bump is lit on the side that faces away from it.
	key *= squall_saturate(max(dot(meshNormal, frame.key), 0.0) + 0.1 + s.occlusion * s.occlusion);
	key *= kind.leaf ? 1.0 : squall_saturate(1.0 + 12.0 * dot(meshNormal, frame.key));
	float openToSky = seen;
	seen *= s.occlusion;
#endif

	// The eye sees less colour by moonlight.
	s.albedo = squall_saturated(s.albedo, 1.0 - 0.3 * frame.night);
	float spread = squall_square(squall_square(max(s.roughness, 0.14)));
	vec3 diffuse = daylight(s, kind, view, seen, key);
#if QUALITY > 1
	// What hides the sky gives back some light of its own, which is warmer.
	diffuse += 0.45 * light.below * max(shares.y - seen, 0.0) * s.occlusion;
#endif
	key *= squall_saturate(dot(s.normal, frame.key));
	vec3 specular = vec3(0.0);
#ifndef OVERCAST
	// Cloud spreads the sun too wide for a highlight.
	specular = key * min(highlight(s.normal, view, frame.key, spread), 12.0) * squall_ease(0.95, 0.6, frame.cloudCover);
	specular += key * water.glint;
#endif
	addFlash(position, s.normal, view, spread, pixel, diffuse, specular);
	for (int i = 0; i < LAMP_SHADOWS; i++) {
		addLamp(lamps[i], lampReaches(i, position, meshNormal, pixel) * s.occlusion, position, s.normal, view, spread, kind, diffuse, specular);
	}
	for (int i = LAMP_SHADOWS; i < LAMPS; i++) addLamp(lamps[i], s.occlusion, position, s.normal, view, spread, kind, diffuse, specular);
	specular *= kind.unlit ? 0.0 : kind.leaf ? 0.3 : 1.0;

	vec3 reflectedView = reflect(view, s.normal);
	float grazing = 1.0 - squall_saturate(-dot(view, s.normal));
	float gloss = squall_square(1.0 - s.roughness) * (kind.leaf ? 0.25 : 1.0);
	// Water reflects more than is true, so that it reads from above as well.
	float waterFresnel = 0.2 + 0.8 * squall_square(grazing);
	float dryFresnel = 0.03 + 0.9 * squall_square(squall_square(grazing)) * grazing;
	float fresnel = mix(dryFresnel, waterFresnel, max(0.7 * water.film, water.puddle)) * gloss;
	vec3 reflected = squall_saturated(skyReflection(reflectedView), mix(frame.reflectionSaturation, sqrt(frame.reflectionSaturation) * 1.2, water.film)) * seen;
	// The weather has dimmed the sky already, so water gives up less of it than dry things do.
	reflected *= mix(frame.reflectionScale, sqrt(sqrt(frame.reflectionScale)) * 1.3, water.film);
#ifdef REFLECTIONS
	// Ripples and bumps slide the picture, mostly up and down. The ground's own slope must not, or it would fetch another surface's.
	vec2 tilt = s.normal.xz - meshNormal.xz * (1.0 - water.puddle);
	vec2 slide = vec2(0.35 * dot(tilt, frame.right.xz), 0.8 * dot(tilt, view.xz)) / frame.pixelSize;
	vec4 scene = reflectionAt(pixel + slide) * squall_ease(0.2, 0.5, water.film) * squall_ease(0.9, 0.97, s.normal.y);
	scene *= puddleSeen(view);
	reflected = reflected * (1.0 - scene.a) + scene.rgb;
#endif
	specular += (light.above + 0.5 * diffuse) * 0.11 * water.crest;
#ifdef TINTED_WATER
	vec3 sheen = squall_sheenTint(water, frame.wetnessTint);
	reflected *= sheen;
	specular *= sheen;
#endif

	vec3 color = s.albedo * diffuse * (1.0 - fresnel) + reflected * fresnel + specular;
#ifdef DETAIL
	vec3 mirrored = surroundings(reflectedView, s.roughness, openToSky, light.key * shares.x) * s.occlusion;
	color = mix(color, metalColor(s, mirrored, diffuse, specular, grazing), s.metallic);
#endif
	color += s.emissive * light.lampExposure;
	color = mix(fogLight(view) * fogShare(shares), color, fogClarity(view, far) * withinRim(position));
	return surfaceThroughWeather(color, pixel, far);
}
