// What the passes that draw falling things share. The layout is that of viewport/fall.go.
#include "fog.glsl"
#include "shelter.glsl"

layout(std140) uniform Fall {
	vec2 wind;        // m/s; steady under reduced motion
	float seed;
	float reach;      // how far the field spreads, against its size at balanced quality
	vec4 carried[32]; // in xy: metres that the wind has blown in the last 0, 1/3, 2/3, … seconds
} fall;

// How far the wind has carried something since it appeared, at most ten seconds ago.
vec2 carriedFor(float age) {
	int i = int(age * 3.0);
	return mix(fall.carried[i].xy, fall.carried[i + 1].xy, age * 3.0 - float(i));
}

// Metres that a pixel spans, a metre away. Nothing is drawn finer than in a picture 1080 pixels high.
float finestPixel() { return frame.pixelSize * max(1.0, frame.resolution.y / 1080.0); }

// The light that rain sends along a direction. Each drop is a lens that shows the whole sky.
vec3 rainLight(vec3 direction) {
	return 0.9 * particleLight(direction) + 0.75 * fogLight(direction) + 1.6 * light.nightSky;
}

vec3 dustLight(vec3 direction) { return vec3(1.0, 0.72, 0.42) * (0.5 * fogLight(direction) + 0.6 * luminance(particleLight(direction))); }
