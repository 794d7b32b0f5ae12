// Depth only, for the shadow and height maps.
#include "surface.glsl"

#if defined(STAND_IN)
#include "standin.glsl"
void main() { gl_FragDepth = gl_FragCoord.z - standInRelief(standInTexel()); }
#elif defined(MASK)
#include "material.glsl"
void main() { materialColor(); }
#else
void main() {}
#endif
