// Screen-space ambient occlusion, for the eaves and corners that are too small for the occlusion map.
#include "depth.glsl"
#include "surface.glsl"
in vec2 uv;
out vec4 result;

const int TAPS = QUALITY == 2 ? 6 : 16;
const float RADIUS = 1.1; // metres

void main() {
	vec2 pixel = floor(uv * frame.resolution - 0.25) + 0.5;
	float depth = sceneDepth(pixel);
	float reach = min(RADIUS / (depth * frame.pixelSize), 0.12 * frame.resolution.y);
	vec3 here = viewRay(pixel) * depth;
	vec3 normal = unpackSurface(geometryAt(pixel)).normal;
	mat2 turn = squall_rotation(SQUALL_TAU * pixelNoise(gl_FragCoord.xy));
	float hidden = 0.0;
	for (int i = 0; i < TAPS; i++) {
		vec2 tap = squall_spiral(i, TAPS);
		tap = floor(pixel + turn * tap * length(tap) * reach) + 0.5;
		vec3 to = viewRay(tap) * sceneDepth(tap) - here;
		float away = length(to) + 0.03;
		hidden += squall_saturate(dot(to, normal) / away - 0.1) * squall_saturate(2.0 - away / RADIUS);
	}
	result = vec4(squall_saturate(1.0 - 2.4 * hidden / float(TAPS)));
}
