// What goes into a game's own material. It shares the shader with three.js and the game, so every name is prefixed.
// A file is included only once, so what several parts need comes first.
#include "../weather/shelter.gdshaderinc"
#include "../weather/ground.gdshaderinc"
uniform SquallGround squallGround;
uniform SquallShelter squallShelter;
uniform sampler2D squallShelterHeights;
uniform sampler2D squallNoise;
uniform float squallClock;
uniform vec3 squallSky;

// The metres that a pixel spans, at an offset from the eye.
float squall_spanOf(vec3 offset) { return length(fwidth(offset)) * 0.3; }

// With no environment to reflect, water shows so much of the colour of the sky. Both arguments are in view space.
float squall_skyShown(vec3 normal, vec3 viewPosition) {
#ifdef USE_ENVMAP
	return 0.0;
#else
	return mix(0.03, 0.9, pow(1.0 - squall_saturate(dot(normal, normalize(-viewPosition))), 4.0));
#endif
}

#ifdef SQUALL_GROUND
#include "ground.glsl"
#else
#include "water.glsl"
#endif
#ifdef SQUALL_CLOUD_SHADOWS
#include "cloudshadow.glsl"
#endif
