// Depth only, for the shadow and height maps.
#ifdef MASK
#include "material.glsl"
void main() { materialColor(); }
#else
void main() {}
#endif
