// The weather on the ground everywhere, as a wide texture in the order of SquallGround.
#include "map.glsl"
uniform sampler2D groundNodes;
uniform vec4 farGround; // well beyond the map
in vec2 uv;
out vec4 result;

void main() {
	SquallMap map = sceneMap();
	vec2 spot = squall_wideSpot(map.centre, map.halfSide, uv);
	result = mix(squall_readMap(map, groundNodes, spot), farGround, squall_ease(0.0, 800.0, squall_beyondMap(map, spot)));
}
