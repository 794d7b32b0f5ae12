// An editor's stroke: a line of any width on the screen, with round ends.
#include "frame.glsl"
uniform vec2 size; // of the target
layout(location = 0) in vec4 start; // position, and radius in pixels
layout(location = 1) in vec4 end;
layout(location = 2) in vec4 paint;
layout(location = 3) in vec2 style; // opacity where hidden, and outline width
flat out vec4 ends;
flat out vec4 radiiAndNearness;
flat out vec4 color;
flat out vec2 look;

void main() {
	vec4 a = frame.viewProjection * vec4(start.xyz, 1.0);
	vec4 b = frame.viewProjection * vec4(end.xyz, 1.0);
	if (max(a.w, b.w) < frame.near) {
		gl_Position = CLIPPED;
		return;
	}
	// Cut the line where it passes behind the near plane.
	if (a.w < frame.near) a = mix(a, b, (frame.near - a.w) / (b.w - a.w));
	if (b.w < frame.near) b = mix(b, a, (frame.near - b.w) / (a.w - b.w));
	ends = (vec4(a.xy / a.w, b.xy / b.w) * 0.5 + 0.5) * size.xyxy;
	radiiAndNearness = vec4(start.w, end.w, 1.0 / a.w, 1.0 / b.w);
	color = paint;
	look = style;

	vec2 along = normalize(ends.zw - ends.xy + vec2(1e-3, 0.0)) * (max(start.w, end.w) + style.y + 1.0);
	vec2 corner = gl_VertexID < 2 ? ends.xy - along : ends.zw + along;
	corner += vec2(-along.y, along.x) * (gl_VertexID % 2 == 0 ? 1.0 : -1.0);
	gl_Position = vec4(corner / size * 2.0 - 1.0, 0.0, 1.0);
}
