// Open water: a sea, a lake or a river. Points are measured from squall_patternOrigin.
#include "ground.gdshaderinc"

struct SquallWaves {
	vec2 slope;
	float unseen; // the mean square slope of the waves that are too small to draw
};

// Nearly the sine of so many turns, from two parabolas.
float squall_roughSine(float turns) {
	float x = 1.0 - 2.0 * fract(turns);
	return 4.0 * x * (1.0 - abs(x));
}

// The wind's waves at a spot. span is the metres that a pixel covers there, and windSpeed is in m/s.
// Pass a constant for rough, which reads the noise once instead of twice.
SquallWaves squall_waves(sampler2D noiseTexture, vec2 spot, float span, float windSpeed, float clock, bool rough) {
	// Noise bends the crests and gathers them in groups, so that they form no grid.
	vec4 broad = textureLod(noiseTexture, spot / (16.0 * SQUALL_TILE_METRES), 0.0) - 0.5;
	vec2 near = broad.bg * vec2(0.7, 1.0);
	if (!rough) {
		near = textureLod(noiseTexture, spot / (2.0 * SQUALL_TILE_METRES), 0.0).ga - 0.5;
	}
	float steepness = (0.022 + 0.05 * squall_saturate(windSpeed / 14.0)) * (1.0 + 1.6 * broad.a);
	const int TRAINS = 8;
	const float SHORTENING = 0.58; // of the wavelength, from one train to the next
	float highestFrequency = 0.5 / span; // that pixels can show
	vec2 slope = vec2(0.0);
	float trainsSeen = 0.0;
	vec2 way = vec2(0.8, 0.6);
	float frequency = 1.0 / 17.0; // crests in a metre
	float swings = SQUALL_LOOP_SECONDS * 1.1 * sqrt(frequency);
	for (int i = 0; i < TRAINS; i++) {
		// Whole numbers of crests and of swings, so that the waves repeat with the patterns and with the clock.
		vec2 crests = floor(way * (SQUALL_PATTERN_METRES * frequency) + 0.5);
		vec2 bend = mix(4.0 * broad.ga, 2.0 * near, float(i) / float(TRAINS - 1));
		float phase = dot(spot / SQUALL_PATTERN_METRES, crests) - floor(swings) * (clock / SQUALL_LOOP_SECONDS) + dot(bend, way.yx);
		float seen = squall_saturate(0.5 * highestFrequency / frequency - 0.5);
		float group = 1.0 + 3.0 * dot(near.yx, way);
		slope += way * (group * seen * squall_roughSine(phase));
		trainsSeen += seen;
		way = squall_rotation(2.4) * way;
		frequency /= SHORTENING;
		swings *= inversesqrt(SHORTENING);
		if (i == TRAINS - 1 || frequency > highestFrequency) {
			break;
		}
	}
	return SquallWaves(slope * steepness, squall_square(steepness) * (float(TRAINS) - trainsSeen));
}

// In xy, the slope that rain gives to open water. In z, the brightness of its rings' crests.
vec3 squall_ringsOnWater(SquallSite site, float rain, float clock, int grids) {
	vec3 rings = squall_ripples(site.point.xz, rain, clock, grids) * squall_saturate(rain * 20.0) * squall_saturate(1.3 - site.span * 12.0);
	return vec3(0.25 * rings.xy, rings.z);
}

// The share of light that water reflects, by the cosine between the view and its normal.
float squall_waterFresnel(float facing) { return 0.04 + 0.96 * squall_square(squall_square(1.0 - facing)); }

// How much water hides what is behind so many metres of it. alpha is its material's, which holds at about 3 m.
float squall_waterOpacity(float alpha, float thickness) { return 1.0 - pow(1.0 - min(alpha, 0.98), thickness / 3.0); }
