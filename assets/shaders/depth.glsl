// The solid scene's depth, for passes that fade against it or march through it.
uniform highp usampler2D geometry;

// Metres in front of the eye at a pixel, as viewDepth measures them; a million for the sky.
float sceneDepth(vec2 pixel) { return 1.0 / max(uintBitsToFloat(texelFetch(geometry, ivec2(pixel), 0).x), 1e-6); }
