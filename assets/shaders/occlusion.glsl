// Reads the ambient occlusion that occlusion.frag has worked out from above.
#include "frame.glsl"
uniform sampler2D occlusionMap;

// How much of the sky a surface sees.
float skySeen(vec3 position, vec3 normal) {
	vec2 p = (position.xz + normal.xz * 0.45 - frame.area.xy) * frame.area.z;
	vec4 column = textureLod(occlusionMap, p + 0.5, 0.0);
	float above = position.y - frame.area.w - column.x;
	float height = 2.0 * squall_saturate(above / (column.y - column.x + 0.05));
	float seen = height < 1.0 ? mix(column.z, column.w, height) : mix(column.w, 1.0, height - 1.0);
	// What is below the lowest thing that shows from above is deep under a roof.
	seen *= squall_saturate(1.3 + 0.7 * above);
	// A wall always has its own building behind it, which ambientLight has allowed for.
	seen = squall_saturate(seen + 0.22 * (1.0 - abs(normal.y)));
	return mix(1.0, 0.3 + 0.7 * seen, squall_saturate(20.0 - 40.0 * max(abs(p.x), abs(p.y))));
}
