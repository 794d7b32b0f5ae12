// The sky over the ground everywhere, leaving out storms, as a wide texture: the sun's factor, the cloud cover,
// and the cover round about.
#include "map.glsl"
uniform sampler2D skyNodes;
uniform vec2 calmSky; // the sun's factor and the cloud cover at the camera
in vec2 uv;
out vec4 result;

// The sun's factor and the cloud cover over a spot.
vec2 skyOver(SquallMap map, vec2 spot) {
	return mix(squall_readMap(map, skyNodes, spot).xy, calmSky, squall_ease(0.0, 800.0, squall_beyondMap(map, spot)));
}

// The cover within about a cloud's width. A zone smaller than that would otherwise print its outline on the sky, like a saucer.
float coverAround(SquallMap map, vec2 spot) {
	const int TAPS = 16;
	float sum = 0.0;
	for (int i = 0; i < TAPS; i++) sum += skyOver(map, spot + 0.8 * frame.cloudSize * squall_spiral(i, TAPS)).y;
	return sum / float(TAPS);
}

void main() {
	SquallMap map = sceneMap();
	vec2 spot = squall_wideSpot(map.centre, map.halfSide, uv);
	result = vec4(skyOver(map, spot), coverAround(map, spot), 1.0);
}
