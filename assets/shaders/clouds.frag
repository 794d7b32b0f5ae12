// The sky with its clouds, at low resolution. Alpha is how much of the sun, moon and stars shows.
#include "cloudnoise.glsl"
#include "fog.glsl"
#include "local.glsl"
#include "weather/aurora.gdshaderinc"
#include "weather/sky.gdshaderinc"
uniform sampler2D skyTable;
uniform sampler2D cloudField;
in vec2 uv;
out vec4 result;

const int STEPS = QUALITY == 0 ? 10 : QUALITY == 1 ? 14 : QUALITY == 2 ? 20 : 40;

// The cover of the layer where a view meets it.
float coverAlong(vec3 view) {
#ifdef LOCAL
	const float LAYER_HEIGHT = 1000.0;
	return textureLod(localLight, localTexel(frame.eye + view * LAYER_HEIGHT / (view.y + 0.1)), 0.0).z;
#else
	return frame.cloudCover;
#endif
}

SquallClouds sceneClouds(float cover) {
#ifdef OPEN_SKY
	float closed = 0.0;
#else
	float closed = squall_closedSky(cover);
#endif
	return SquallClouds(cloudLayers(), frame.cloudOffset, cover, closed, frame.gloom);
}

SquallCloudLight cloudLight() {
	vec3 afterglow = light.blush * frame.ambientIntensity;
	return SquallCloudLight(light.cloudLit, light.cloudShade, afterglow, frame.sun, frame.key, frame.flashDirection, frame.flash);
}

void main() {
	vec3 view = normalize(viewRay(uv * frame.resolution));
#ifdef BELOW_HORIZON
	result = vec4(fogLight(view), 0.0);
#else
	vec3 above = vec3(view.x, max(view.y, 0.0), view.z);
	vec3 clear = squall_clearSky(SquallSky(frame.sun, light.skyGain, light.blush, light.nightSky), skyTable, above);
#ifdef AURORA
	clear += squall_aurora(above, frame.auroraCycle, frame.latitude, noiseMap) * frame.auroraShown;
#endif
	vec4 cloud = squall_clouds(sceneClouds(coverAlong(above)), cloudLight(), cloudField, noiseMap, above, STEPS);
	vec3 sky = squall_cloudsOver(clear, cloud, frame.cloudCover, view);
	float clarity = squall_skyClarity(sceneFog(), frame.dust, view);
	result = vec4(mix(fogLight(view), sky, clarity), (1.0 - cloud.a) * clarity);
#endif
	result = behindBanks(result, uv, ENDLESS);
}
