// A stroke of overlay.vert, with a dark outline. It is fainter where the scene hides it.
#include "depth.glsl"
#include "frame.glsl"
uniform vec2 size;
flat in vec4 ends;
flat in vec4 radiiAndNearness;
flat in vec4 color;
flat in vec2 look; // opacity where hidden, and outline width
out vec4 result;

void main() {
	vec2 line = ends.zw - ends.xy;
	vec2 from = gl_FragCoord.xy - ends.xy;
	float along = dot(from, line) / (dot(line, line) + 1e-6);
	float t = squall_saturate(along);
	vec2 here = mix(radiiAndNearness.xz, radiiAndNearness.yw, t);
	float outside = length(from - line * t) - here.x;
	// A stroke that tapers is an arrowhead, and has a flat back.
	if (radiiAndNearness.x > radiiAndNearness.y && length(line) > here.x) outside = max(outside, -along * length(line));
	bool hidden = sceneDepth(gl_FragCoord.xy * frame.resolution / size) * here.y < 0.99;
	float fill = squall_saturate(0.5 - outside);
	float outline = squall_saturate(0.5 + look.y - outside);
	result = vec4(color.rgb * fill, mix(0.6 * outline * squall_saturate(look.y), 1.0, fill)) * color.a * (hidden ? look.x : 1.0);
#ifdef BLUE_FIRST
	result = result.bgra;
#endif
}
