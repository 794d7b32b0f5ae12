// Solid surfaces into the geometry buffer, so that each pixel is lit only once.
#include "material.glsl"
out uvec4 result;

void main() { result = packSurface(materialSurface(materialColor().rgb), gl_FragCoord.w); }
