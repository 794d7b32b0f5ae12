// Works out the frame's light, one texel for each member of the Light block in light.glsl.
// Brightness follows an adapted eye, so that dusk and night stay readable; hues are physical.
#include "frame.glsl"
#include "weather/aurora.gdshaderinc"
#include "weather/clouds.gdshaderinc"
#include "weather/flash.gdshaderinc"
#include "weather/sky.gdshaderinc"
uniform sampler2D skyTable;
out vec4 result;

// The rows of the Light block.
const int KEY = 0;
const int ABOVE = 1;
const int BELOW = 2;
const int ZENITH = 3;
const int CLOUD_LIT = 4;
const int CLOUD_SHADE = 5;
const int NIGHT_COLOR = 6;
const int SUN_DISC = 7;
const int BLUSH = 8;
const int FOG_TOWARD = 9;
const int FOG_ACROSS = 10;
const int FOG_AWAY = 11;
const int FOG_GLOW = 12;
const int WARMTH = 13;
const int SCALARS = 14;

const vec3 MOONLIGHT = vec3(0.42, 0.6, 1.0);
const vec3 NIGHT_SKY = vec3(0.0075, 0.0175, 0.04);

vec3 table(float cosBearing, float rise) { return squall_readSkyTable(skyTable, cosBearing, rise); }

// The colour of sunlight at a height, as an eye that is used to noon sees it.
vec3 sunlight(float height, float rise) {
	vec3 color = squall_transmittance(frame.skyHaze, height, rise) / squall_transmittance(frame.skyHaze, 0.0, 0.8);
	return color / max(color.r, 1e-6);
}

void main() {
	float rise = frame.sun.y;
	float cover = squall_ease(0.35, 0.95, frame.cloudCover);
	float day = squall_ease(-0.2, 0.02, rise);
	float brightness = day * day * mix(0.2, 0.27, squall_ease(0.0, 0.4, rise));
	float moonlit = squall_ease(-0.03, 0.12, frame.moon.y) * squall_moonFullness(frame.moonPhase);
	vec3 night = NIGHT_SKY * (1.0 + 0.5 * moonlit) * (1.0 - day * day);

	vec3 dome = 0.25 * table(0.0, 0.9) + 0.2 * table(0.7, 0.3) + 0.3 * table(0.0, 0.3) + 0.25 * table(-0.8, 0.3);
	float gain = brightness / max(squall_luminance(dome), 1e-6);
	dome = dome * gain + night;
	// A low sun warms the whole sky: rose at dawn, and amber at dusk.
	float lowSun = squall_ease(0.3, 0.05, rise) * squall_ease(-0.17, -0.02, rise);
	vec3 blush = mix(vec3(1.0, 0.39, 0.13), vec3(1.0, 0.42, 0.4), squall_ease(-0.3, 0.3, frame.sun.x)) * brightness * lowSun;

	vec3 source = frame.sunColor * frame.sunIntensity / SQUALL_PI;
	vec3 sun = sunlight(0.0, max(rise, 0.0) * 0.8 + 0.012) * squall_ease(-0.03, 0.05, rise) * mix(1.15, 1.6, lowSun);
	vec3 moon = MOONLIGHT * 0.3 * sqrt(moonlit) * squall_ease(-0.03, -0.16, rise);
	vec3 key = source * (sun + moon);

	// Clouds stand in the light above the weather, and keep the sun after the ground has lost it.
	vec3 cloudKey = sunlight(0.5, max(rise, 0.0) * 0.75) * squall_ease(SQUALL_SUN_GONE, 0.02, rise) + moon * 0.38;
	float dimming = frame.ambientIntensity * (1.0 - 0.58 * sqrt(frame.gloom) * mix(0.45, 1.0, day));
	vec3 overcast = (vec3(0.86, 1.02, 1.2) * brightness * mix(1.65, 1.05 + 0.25 * frame.gloom, lowSun) + night * 1.7) * dimming;
	overcast *= mix(vec3(1.0), vec3(0.74, 1.0, 1.22), sqrt(frame.gloom));
	// Light passes back and forth between lying snow and cloud.
	vec3 snowColor = min(frame.snowCoverTint, 1.0);
	overcast *= 1.0 + 0.55 * frame.ground.z * day * snowColor;
	vec3 flash = SQUALL_FLASH_COLOR * frame.flash;
	vec3 aurora = SQUALL_AURORA_GLOW * frame.auroraShown * (1.0 - 0.9 * cover);

	vec3 clearAmbient = (squall_saturated(dome, 0.7) * 1.25 + blush * 0.3 + night * 2.0) * frame.ambientIntensity;
	vec3 cloudyAmbient = squall_saturated(overcast, 0.95) * (1.3 + (0.6 + 0.5 * lowSun) * sqrt(frame.gloom)) + night * 1.8 * dimming;
	vec3 ambient = mix(clearAmbient, cloudyAmbient, cover) + flash * 0.25 + aurora * 0.028;

	int row = int(gl_FragCoord.x);
	vec3 color;
	if (row == KEY) color = key;
	else if (row == ABOVE) color = ambient;
	else if (row == BELOW) color = (ambient + key * squall_saturate(frame.key.y + 0.15)) * mix(vec3(0.3, 0.28, 0.22), 0.72 * snowColor, frame.ground.z);
	else if (row == ZENITH) color = mix(table(0.0, 0.7) * gain + night, overcast * 0.85, cover) + flash * 0.35 + aurora * 0.03;
	else if (row == CLOUD_LIT) color = mix(cloudKey * 1.1 + dome * 0.5, overcast * (1.5 + 0.5 * frame.gloom) + blush * 0.5 * dimming, cover);
	else if (row == CLOUD_SHADE) color = mix(squall_saturated(dome, 0.85) * mix(1.0, 0.7, lowSun) + cloudKey * 0.1, overcast * mix(0.62, 0.3, sqrt(frame.gloom)), cover);
	else if (row == NIGHT_COLOR) color = night;
	else if (row == SUN_DISC) color = sun;
	else if (row == BLUSH) color = blush;
	else if (row == FOG_GLOW) color = key * frame.fogColor * frame.fogGlow * 0.05;
	else if (row == WARMTH) color = blush * frame.ambientIntensity * (1.0 - 0.65 * frame.cloudCover) * (1.0 - 0.7 * sqrt(frame.gloom));
	else if (row == SCALARS) {
		float fogAtEye = squall_fogAtHeight(frame.fogBase, frame.fogHeight, frame.eye.y);
		float fogGathers = 50.0 / (1.0 + squall_square(45.0 * frame.fogDensity));
		// Exposure that is raised for dark weather would burn lamps white, so they take only half of it.
		float lampExposure = 1.5 * inversesqrt(max(frame.exposure, 1.0));
		color = vec3(fogAtEye, fogGathers, lampExposure);
	} else {
		// Fog towards, across and away from the sun: thin fog takes the horizon's colour, thick fog the light's.
		float cosBearing = row == FOG_TOWARD ? 0.92 : row == FOG_ACROSS ? 0.0 : -1.0;
		vec3 horizon = table(cosBearing, 0.04) * gain;
		horizon = horizon / (1.0 + 0.55 * squall_luminance(horizon)) * mix(1.35, 0.6, lowSun) + blush * (2.0 + vec3(2.5, 3.5, 1.0) * squall_saturate(cosBearing)) + night * 2.4;
		vec3 glow = blush * dimming * (1.0 + 2.0 * squall_saturate(cosBearing));
		vec3 diffused = squall_saturated(overcast, mix(0.45, 1.0, max(cover, 0.6 * (1.0 - day)))) * 1.45 + glow + key * 0.22;
		vec3 lit = mix(horizon, diffused, max(cover, 0.9 * squall_ease(0.003, 0.018, frame.fogDensity)));
		color = frame.fogColor * (lit * 1.12 + flash * 0.36 + aurora * 0.02);
	}
	// The sky has no brighter side just as the key passes from the sun to the moon.
	float sidelight = 0.22 * squall_ease(0.0, 0.05, abs(rise + 0.03));
	result = vec4(color, row == WARMTH ? sidelight : gain);
}
