// Like screen.vert, but it covers only what is ABOVE_HORIZON or BELOW_HORIZON, and a little more.
#include "frame.glsl"
out vec2 uv;

void main() {
#ifdef ABOVE_HORIZON
	const float AWAY = -1.0;
#else
	const float AWAY = 1.0;
#endif
	// The camera is always upright, so the horizon is a row.
	float horizon = clamp(0.5 + frame.forward.y / (max(frame.up.y, 1e-6) * frame.pixelSize * frame.resolution.y), -0.02, 1.02);
	uv = vec2(gl_VertexID == 1 ? 2.0 : 0.0, horizon + AWAY * (gl_VertexID == 2 ? 2.2 : -0.01));
	gl_Position = vec4(uv * 2.0 - 1.0, 1.0, 1.0);
}
