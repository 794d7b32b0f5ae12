// The drops of one volume, as the pool placed them. With SNOW they are flakes.
#include "drop.glsl"
#include "weather/volume.gdshaderinc"
layout(location = 0) in vec4 drop; // position and opacity
uniform vec3 velocity;
uniform vec2 span; // the box's bottom and top
uniform float scale;

void main() {
	SquallVolume volume = SquallVolume(velocity, span.x, span.y, scale);
	vec4 random = squall_random4(uint(gl_VertexID / 3), 2u);
#ifdef SNOW
	emitFlake(squall_volumeFlake(volume, drop, random));
#else
	emitWater(squall_volumeRainCorner(volume, drop, random, gl_VertexID % 3, sceneCamera(), sceneShelter(), shelterHeights));
#endif
}
