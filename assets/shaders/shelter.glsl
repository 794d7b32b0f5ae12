// Shelter from what falls: the height of the highest surface, and the author's boxes.
// BOXES says how many boxes there are, and may be 0.
#include "frame.glsl"
uniform highp sampler2D shelterHeights; // the near grid, with the far one below it

struct ShelterGrid {
	vec2 corner; float cell; float firstRow;
	vec2 cells;  vec2 texelSize;
};

struct ShelterBox {
	vec3 centre;   float open;
	vec3 halfSize; float unused;
};

layout(std140) uniform Shelter {
	ShelterGrid near, far;
	vec2 slant;     // metres that rain is blown for each that it falls
	float roofs;    // 1 if the scene gives cover
	float unused;
	ShelterBox boxes[16];
} shelter;

const float NO_SURFACE = -65536.0;

// The texel for a spot, in the finest grid that has it, and that grid's cell size, or 0 if neither has.
vec3 shelterTexel(vec2 spot) {
	vec2 a = (spot - shelter.near.corner) / shelter.near.cell, b = (spot - shelter.far.corner) / shelter.far.cell;
	vec2 inA = min(a, shelter.near.cells - a), inB = min(b, shelter.far.cells - b);
	vec3 coarse = min(inB.x, inB.y) > 0.0 ? vec3(b.x, b.y + shelter.far.firstRow, shelter.far.cell) : vec3(0.0);
	return min(inA.x, inA.y) > 0.0 ? vec3(a, shelter.near.cell) : coarse;
}

// Software renderers take twice as long over texelFetch.
float nodeHeight(vec2 node) { return textureLod(shelterHeights, (node + 0.5) * shelter.near.texelSize, 0.0).r; }

// The heights at the corners of a texel's cell: north-west, north-east, south-west and south-east.
vec4 cellHeights(vec3 texel) {
#ifdef ROUGH_SHELTER
	vec4 heights = vec4(nodeHeight(texel.xy));
#else
	vec2 at = floor(texel.xy);
	vec4 heights = vec4(nodeHeight(at), nodeHeight(at + vec2(1, 0)), nodeHeight(at + vec2(0, 1)), nodeHeight(at + vec2(1, 1)));
#endif
	return texel.z > 0.0 ? heights : vec4(NO_SURFACE);
}

float blendCorners(vec4 corners, vec3 texel) {
	vec2 within = fract(texel.xy), rows = mix(corners.xz, corners.yw, within.x);
	return mix(rows.x, rows.y, within.y);
}

// Whether a cell lies on one roof or floor, and not across the step from one to another.
bool onOneSurface(vec4 heights, vec3 texel) { return max(abs(heights.x - heights.w), abs(heights.y - heights.z)) <= 3.6 * texel.z; }

// The height of the highest surface, from the nearest node alone. On a slope it may be a hand's breadth out.
float roughHeight(vec2 spot) {
	vec3 texel = shelterTexel(spot);
	float height = nodeHeight(texel.xy);
	return texel.z > 0.0 ? height : NO_SURFACE;
}

// What the boxes, and the switch, make of an openness that comes from the scene.
float overridden(float open, vec3 position) {
	open = mix(1.0, open, shelter.roofs);
	for (int i = 0; i < BOXES; i++) {
		vec3 outside = abs(position - shelter.boxes[i].centre) - shelter.boxes[i].halfSize;
		open = max(outside.x, max(outside.y, outside.z)) <= 0.02 ? shelter.boxes[i].open : open;
	}
	return open;
}

// The share of slanting rain that gets past what stands upwind of a point.
float pastLee(vec3 position) {
	float open = 0.0;
	for (int i = 1; i <= 4; i++) {
		float rise = 0.75 * float(i);
		open += step(roughHeight(position.xz - shelter.slant * rise), position.y + rise);
	}
	return 0.25 * open;
}

// 1 if a point in the air is clear of every roof, and 0 if it is under one or about to land.
float clearOfRoofs(vec3 position) { return overridden(step(roughHeight(position.xz) + 0.15, position.y), position); }

// 1 where rain and snow reach a surface, and 0 under cover.
float openness(vec3 position, vec3 normal) {
	// Cover spreads up to two cells past an edge, so look from that far off the surface.
	// Flowers and kerbs give none, and a coarse grid is given the benefit of the doubt.
	vec3 off = position + normal * (2.0 * shelter.near.cell), texel = shelterTexel(off.xz);
	vec4 heights = cellHeights(texel);
#ifdef ROUGH_SHELTER
	heights += 0.16 * saturate(1.0 - 2.0 * normal.y); // or a gable would be wet inside, just under the roof
#endif
	// Across an edge the corners are compared and then blended, which is soft. On a slope it is the other way round, which is exact.
	if (onOneSurface(heights, texel)) heights = vec4(blendCorners(heights, texel));
	vec4 open = step(heights, vec4(off.y + 0.25 * saturate(normal.y) + 2.0 * (texel.z - shelter.near.cell)));
	// Walls that face away from the wind stay drier.
	float windward = 1.0 - 0.8 * saturate(dot(normal.xz, shelter.slant)) * saturate(1.0 - 2.0 * normal.y);
	return overridden(blendCorners(open, texel) * windward, position);
}
