// The sky with its clouds, at low resolution. Alpha is how much of the sun, moon and stars shows.
#include "fog.glsl"
#include "local.glsl"
#include "weather/aurora.gdshaderinc"
#include "weather/cirrus.gdshaderinc"
uniform sampler2D skyTable;
uniform sampler2D cloudField;
uniform sampler2D billows;
uniform sampler2D noiseMap;
uniform float cirrusDrift;
uniform float texelSize; // radians
in vec2 uv;
out vec4 result;

#ifdef FINE
const int STEPS = 72;
#else
const int STEPS = QUALITY == 0 ? 16 : QUALITY == 1 ? 22 : QUALITY == 2 ? 32 : 72;
#endif

// The cover of the layer where a view meets it.
float coverAlong(vec3 view) {
#ifdef LOCAL
	float cover = textureLod(localLight, localTexel(frame.eye + view * max(frame.cloudClearance, 0.0) / (view.y + 0.1)), 0.0).z;
	// Round the sun it is the eye's own, which is what casts a shadow on the eye.
	return mix(cover, frame.cloudCover, squall_ease(0.8, 0.98, dot(view, frame.cloudKey)));
#else
	return frame.cloudCover;
#endif
}

SquallClouds sceneClouds(float cover) {
#if defined(OPEN_SKY)
	float closed = 0.0;
#elif defined(CLOSED_SKY)
	float closed = 1.0;
#else
	float closed = squall_closedSky(cover);
#endif
	return SquallClouds(cloudLayer(), cover, closed, frame.gloom);
}

SquallCloudLight cloudLight() {
	vec3 afterglow = light.blush * frame.ambientIntensity;
	return SquallCloudLight(light.cloudSun, light.cloudLit, light.cloudShade, afterglow, frame.sun, frame.key, frame.flashDirection, frame.flash);
}

// A deck that closes over a zone hides the sun from its own underside, though the eye still has it.
SquallCloudLight lightUnder(SquallClouds clouds) {
	SquallCloudLight lit = cloudLight();
#ifdef LOCAL
	float deck = max(clouds.closed - squall_closedSky(frame.cloudCover), 0.0);
	vec3 slate = squall_saturated(lit.shade, 0.45);
	lit.lit = mix(lit.lit, 0.9 * slate, deck);
	lit.shade = mix(lit.shade, 0.5 * slate, deck);
#endif
	return lit;
}

// The sky along a view that is not below the horizon.
vec4 skyAlong(vec3 view) {
#ifdef CLOSED_SKY
	vec3 clear = vec3(0.0);
#else
	vec3 clear = squall_clearSky(SquallSky(frame.sun, light.skyGain, light.blush, light.nightSky), skyTable, view);
#endif
	vec4 sky = vec4(clear, 1.0);
#ifdef AURORA
	sky.rgb += squall_aurora(view, frame.auroraCycle, frame.latitude, noiseMap) * frame.auroraShown;
#endif
#ifdef CIRRUS
	sky = squall_behindCloud(sky, squall_cirrus(frame.cirrus, cirrusDrift, cloudLight(), noiseMap, view));
#endif
#ifndef NO_CLOUD
	SquallClouds clouds = sceneClouds(coverAlong(view));
	vec3 air = mix(clear, fogLight(view), clouds.closed);
	sky = squall_behindCloud(sky, squall_clouds(clouds, lightUnder(clouds), cloudField, billows, air, view, texelSize, STEPS));
#endif
	return sky;
}

void main() {
	vec3 view = normalize(viewRay(uv * frame.resolution));
	result = vec4(fogLight(view), 0.0);
#ifdef ABOVE_HORIZON
	result = mix(result, skyAlong(vec3(view.x, max(view.y, 0.0), view.z)), squall_skyClarity(sceneFog(), frame.dust, view));
#endif
	result = behindBanks(result, uv, ENDLESS);
}
