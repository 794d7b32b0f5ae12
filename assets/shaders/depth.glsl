// The solid scene's depth, for passes that fade against it or march through it.
#include "frame.glsl"
uniform highp usampler2D geometry;

// Software renderers take twice as long over texelFetch.
uvec4 geometryAt(vec2 pixel) { return textureLod(geometry, pixel / frame.resolution, 0.0); }

// Metres in front of the eye at a pixel, as viewDepth measures them; a million for the sky.
float sceneDepth(vec2 pixel) { return 1.0 / max(uintBitsToFloat(geometryAt(pixel).x), 1e-6); }
