// The shelter overlay: orange stripes under cover, and a blue wash in the lee of slanting rain.
#include "depth.glsl"
#include "shelter.glsl"
#include "surface.glsl"
out vec4 result;

void main() {
	uvec4 bits = texelFetch(geometry, ivec2(gl_FragCoord.xy), 0);
	vec3 position = frame.eye + viewRay(gl_FragCoord.xy) / uintBitsToFloat(bits.x);
	vec3 normal = unpackSurface(bits).normal;
	SquallShelter cover = sceneShelter();
	float open = step(0.1, squall_openness(cover, shelterHeights, position, normal, false));
	vec3 lifted = position + normal * (2.0 * cover.near.cell);
	float lee = 1.0 - squall_withBoxes(cover, squall_pastLee(cover, shelterHeights, lifted), position);
	float stripe = step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / 12.0));
	vec4 orange = vec4(0.9, 0.25, 0.02, 1.0) * (0.25 + 0.3 * stripe);
	vec4 blue = vec4(0.05, 0.3, 0.9, 1.0) * (0.3 * lee);
	result = mix(orange, blue, open);
	result.rgb /= frame.exposure;
}
