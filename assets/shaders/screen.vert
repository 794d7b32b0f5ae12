// One triangle over the whole target, at the far plane. With ABOVE_HORIZON or BELOW_HORIZON
// it covers only that side, and a little more.
#include "frame.glsl"
out vec2 uv;

// The camera is always upright, so the horizon is a row.
float horizon() { return clamp(0.5 + frame.forward.y / (max(frame.up.y, 1e-6) * frame.pixelSize * frame.resolution.y), -0.02, 1.02); }

void main() {
	uv = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
#if defined(ABOVE_HORIZON)
	uv.y = horizon() + 0.01 - 1.1 * uv.y;
#elif defined(BELOW_HORIZON)
	uv.y = horizon() - 0.01 + 1.1 * uv.y;
#endif
	gl_Position = vec4(uv * 2.0 - 1.0, 1.0, 1.0);
}
