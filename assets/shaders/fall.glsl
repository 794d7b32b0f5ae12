// What the passes that draw falling things share.
#include "fog.glsl"
#include "shelter.glsl"
#include "weather/field.gdshaderinc"

layout(std140) uniform Fall {
	vec2 wind;        // m/s; steady under reduced motion
	float seed;
	float reach;      // how far the field spreads, against its size at balanced quality
	vec4 carried[32]; // in xy: metres that the wind has blown in the last 0, 1/3, 2/3, … seconds
} fall;

// How far the wind has carried something since it appeared, at most ten seconds ago.
vec2 carriedFor(float age) {
	float steps = age * SQUALL_CARRIED_RATE;
	return mix(fall.carried[int(steps)].xy, fall.carried[int(steps) + 1].xy, fract(steps));
}

SquallFall sceneFall() { return SquallFall(fall.wind, fall.seed, fall.reach, frame.motion, frame.rain, frame.rainTint, frame.snowTint, frame.dropSize); }
