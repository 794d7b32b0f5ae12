// Sways a game's own foliage. It shares the shader with three.js and the game, so every name is prefixed.
#include "../weather/sway.gdshaderinc"

// The square of ground that squallBareHeights shows from above.
struct SquallSway {
	bool on;
	vec3 centre;
	float side;
	float headroom; // metres from the centre to depths of 0 and of 1
};

uniform SquallSway squallSway;
uniform sampler2D squallBareHeights;
uniform vec2 squallGusts;
uniform float squallClock;

#ifdef SQUALL_THIN
const float SQUALL_FLUTTERS = 1.0;
#else
const float SQUALL_FLUTTERS = 0.0;
#endif

// How far the wind has moved a point. Both are in view space. Nothing moves under a roof, or with no ground beneath it.
vec3 squall_swayInView(vec3 viewPosition) {
	if (!squallSway.on) return vec3(0.0);
	vec3 point = (viewPosition - viewMatrix[3].xyz) * mat3(viewMatrix);
	float depth = textureLod(squallBareHeights, (point.xz - squallSway.centre.xz) / squallSway.side + 0.5, 0.0).r;
	if (depth == 1.0) return vec3(0.0);
	float ground = squallSway.centre.y + squallSway.headroom * (1.0 - 2.0 * depth);
	// It fades by the distance from the eye, so that nothing jumps as the square moves.
	float shown = squall_ease(0.45, 0.35, length(viewPosition) / squallSway.side);
	return shown * mat3(viewMatrix) * squall_sway(point, point.y - ground, squallGusts, squallClock, SQUALL_FLUTTERS);
}
