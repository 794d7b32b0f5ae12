// The light on the ground everywhere, as a wide texture: half its shares of the frame's key light and ambient light,
// the cloud cover that the sky shows, and the cover that casts shadows.
#include "map.glsl"
#include "storms.glsl"
uniform sampler2D localSky;
uniform sampler2D fogNodes;
uniform sampler2D billows;
uniform vec2 calmSky; // the sun's factor and the cloud cover at the camera, leaving out storms
uniform float outside; // falls to 0 as the frame takes on a storm's own light
in vec2 uv;
out vec4 result;

void main() {
	SquallMap map = sceneMap();
	vec2 spot = squall_wideSpot(map.centre, map.halfSide, uv);
	vec3 sky = textureLod(localSky, uv, 0.0).xyz;
	float sun = (sky.x + 0.01) / (calmSky.x + 0.01);
	vec2 shares = vec2(sun, 1.0);
	vec3 point = vec3(spot.x, frame.fogBase + squall_readMap(map, fogNodes, spot).z, spot.y);
#ifdef STORMS
	for (int i = 0; ; i++) {
		shares *= squall_stormShade(stormAt(i), billows, point, frame.key);
		if (i + 1 >= int(stormCount)) break;
	}
#endif
	result = vec4(0.5 * mix(vec2(1.0), shares, outside), frame.cloudCover + max(sky.z - calmSky.y, 0.0) * outside, sky.y);
}
