// Billows of dust or of blown snow, at a few distances from the eye.
#include "lighting.gdshaderinc"
#include "shelter.gdshaderinc"

// Two patterns take turns, each blown for so long from where it began.
const float SQUALL_BILLOW_SECONDS = 10.0;

// How many seconds each pattern has been blown for.
vec2 squall_billowAges(float clock) { return SQUALL_BILLOW_SECONDS * fract(clock / SQUALL_BILLOW_SECONDS + vec2(0.0, 0.5)); }

const int SQUALL_BILLOW_LAYERS = 3;

// A billow has depth, so it thins towards whatever is solid within this share of its distance behind it.
const float SQUALL_BILLOW_DEPTH = 0.7;

// Metres from the eye to a layer.
float squall_billowDistance(int layer) { return 6.0 * exp2(1.3 * float(layer)); }

// The share of the light that a layer stops, at a position that is far metres from the eye.
// lowest is the level's lowest height, and carried is how far the wind has blown in each pattern's age.
// strength is that of the billows in the air, and of those that hug the ground.
float squall_billowDensity(SquallShelter cover, sampler2D heightMap, sampler2D noiseTexture, vec3 position, float far, float lowest, float clock, vec4 carried, vec2 strength) {
	vec2 lived = squall_billowAges(clock) / SQUALL_BILLOW_SECONDS;
	vec2 weight = 2.0 * min(lived, 1.0 - lived);
	float scale = 1.0 / (6.0 + 2.2 * far);
	vec2 p = position.xz + position.y * vec2(1.7, -1.5);
	vec2 noise = vec2(textureLod(noiseTexture, (p - carried.xy) * scale, 0.0).a, textureLod(noiseTexture, (p - carried.zw) * scale + 0.5, 0.0).a);
	float surface = squall_roughHeight(cover, heightMap, position.xz);
	float height = position.y - max(surface, lowest);
	float inAir = strength.x / (1.0 + squall_square(height / (2.0 + 0.6 * far)));
	float onGround = strength.y / (1.0 + squall_square(squall_square(height / (0.8 + 0.04 * far))));
	float density = squall_saturate(0.25 + 5.0 * dot(noise - 0.5, weight)) * max(inAir, onGround);
	return density * squall_withBoxes(cover, squall_saturate(position.y - surface), position);
}

// The share of the light that gets through every layer, along a view that meets something solid so many metres away.
float squall_throughBillows(SquallShelter cover, sampler2D heightMap, sampler2D noiseTexture, vec3 eye, vec3 view, float solid, float lowest, float clock, vec4 carried, vec2 strength) {
	float clear = 1.0;
	for (int i = 0; i < SQUALL_BILLOW_LAYERS; i++) {
		float far = squall_billowDistance(i);
		float room = squall_saturate((solid - far) / (SQUALL_BILLOW_DEPTH * far));
		clear *= 1.0 - room * squall_billowDensity(cover, heightMap, noiseTexture, eye + view * far, far, lowest, clock, carried, strength);
	}
	return clear;
}

// The colour of the billows: of snow under its tint, or of dust once there is some.
vec3 squall_billowLight(SquallLighting lighting, vec3 view, vec3 fogColor, vec3 tint, float dust) {
	vec3 snowColor = (0.7 * squall_particleLight(lighting, view) + 0.55 * fogColor) * tint;
	return mix(snowColor, squall_dustLight(lighting, view, fogColor), squall_saturate(4.0 * dust));
}
