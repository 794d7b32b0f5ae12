// Shelter from what falls: the height of the highest surface, and the author's boxes.
// Each heightMap has the near grid with the far one below it, and is not filtered.
#include "common.gdshaderinc"

// A host that has boxes defines how many, before it includes this file.
#ifndef SQUALL_BOXES
#define SQUALL_BOXES 0
#endif

struct SquallShelterGrid {
	vec2 corner;
	float cell; // metres between nodes
	float firstRow;
	vec2 cells;
	vec2 texelSize;
};

struct SquallShelterBox {
	vec3 centre;
	float open;
	vec3 halfSize;
};

struct SquallShelter {
	SquallShelterGrid near;
	SquallShelterGrid far;
	vec2 slant;  // metres that rain is blown for each that it falls
	float roofs; // 1 if the scene gives cover
#if SQUALL_BOXES > 0
	SquallShelterBox boxes[SQUALL_BOXES];
#endif
};

const float SQUALL_NO_SURFACE = -65536.0;

// A crown shelters the ground, but rain and snow reach its own leaves for so many metres down.
const float SQUALL_CROWN_METRES = 1.5;

// In xy, the texel for a spot, in the finest grid that has it. In z, that grid's cell size, or 0 if neither has it.
vec3 squall_shelterTexel(SquallShelter cover, vec2 spot) {
	vec2 inNear = (spot - cover.near.corner) / cover.near.cell;
	vec2 inFar = (spot - cover.far.corner) / cover.far.cell;
	vec2 nearMargin = min(inNear, cover.near.cells - inNear);
	vec2 farMargin = min(inFar, cover.far.cells - inFar);
	vec3 coarse = min(farMargin.x, farMargin.y) > 0.0 ? vec3(inFar.x, inFar.y + cover.far.firstRow, cover.far.cell) : vec3(0.0);
	return min(nearMargin.x, nearMargin.y) > 0.0 ? vec3(inNear, cover.near.cell) : coarse;
}

float squall_nodeHeight(SquallShelter cover, sampler2D heightMap, vec2 node) {
	// Software renderers take twice as long over texelFetch.
	return textureLod(heightMap, (node + 0.5) * cover.near.texelSize, 0.0).r;
}

// The heights at the corners of a texel's cell: north-west, north-east, south-west and south-east.
vec4 squall_cellHeights(SquallShelter cover, sampler2D heightMap, vec3 texel) {
	vec2 node = floor(texel.xy);
	vec4 heights = vec4(
		squall_nodeHeight(cover, heightMap, node),
		squall_nodeHeight(cover, heightMap, node + vec2(1.0, 0.0)),
		squall_nodeHeight(cover, heightMap, node + vec2(0.0, 1.0)),
		squall_nodeHeight(cover, heightMap, node + vec2(1.0, 1.0)));
	return texel.z > 0.0 ? heights : vec4(SQUALL_NO_SURFACE);
}

float squall_blendCorners(vec4 corners, vec3 texel) {
	vec2 within = fract(texel.xy);
	vec2 rows = mix(corners.xz, corners.yw, within.x);
	return mix(rows.x, rows.y, within.y);
}

// Whether a cell lies on one roof or floor, and not across the step from one to another.
bool squall_onOneSurface(vec4 heights, vec3 texel) {
	float diagonalRise = max(abs(heights.x - heights.w), abs(heights.y - heights.z));
	return diagonalRise <= 3.6 * texel.z;
}

// Whether the nodes round one lie nearly in a plane, as those of a floor or a roof do, and those over a bush do not.
bool squall_isFlat(SquallShelter cover, sampler2D heightMap, vec2 node) {
	float here = squall_nodeHeight(cover, heightMap, node);
	float bend = 0.0;
	for (int i = 0; i < 2; i++) {
		vec2 way = vec2(i == 0 ? 2.0 : -2.0, 2.0);
		bend += abs(squall_nodeHeight(cover, heightMap, node + way) + squall_nodeHeight(cover, heightMap, node - way) - 2.0 * here);
	}
	return bend < 0.05 + 0.5 * cover.near.cell;
}

// The height of the highest surface, from the nearest node alone. On a slope it may be a hand's breadth out.
float squall_roughHeight(SquallShelter cover, sampler2D heightMap, vec2 spot) {
	vec3 texel = squall_shelterTexel(cover, spot);
	float height = squall_nodeHeight(cover, heightMap, texel.xy);
	return texel.z > 0.0 ? height : SQUALL_NO_SURFACE;
}

// Applies the author's boxes, and the place's shelter switch, to an openness that comes from the scene.
float squall_withBoxes(SquallShelter cover, float open, vec3 point) {
	open = mix(1.0, open, cover.roofs);
#if SQUALL_BOXES > 0
	for (int i = 0; i < SQUALL_BOXES; i++) {
		vec3 outside = abs(point - cover.boxes[i].centre) - cover.boxes[i].halfSize;
		open = max(outside.x, max(outside.y, outside.z)) <= 0.02 ? cover.boxes[i].open : open;
	}
#endif
	return open;
}

// The share of slanting rain that gets past what stands upwind of a point.
float squall_pastLee(SquallShelter cover, sampler2D heightMap, vec3 point) {
	float open = 0.0;
	for (int i = 1; i <= 4; i++) {
		float rise = 0.75 * float(i);
		open += step(squall_roughHeight(cover, heightMap, point.xz - cover.slant * rise), point.y + rise);
	}
	return 0.25 * open;
}

// 1 if a point in the air is clear of every roof, and 0 if it is under one or about to land.
float squall_clearOfRoofs(SquallShelter cover, sampler2D heightMap, vec3 point) {
	float above = step(squall_roughHeight(cover, heightMap, point.xz) + 0.15, point.y);
	return squall_withBoxes(cover, above, point);
}

// The share of the weather that reaches a thing in the air which spans from one point to another.
float squall_reaches(SquallShelter cover, sampler2D heightMap, vec3 from, vec3 to) {
	vec3 middle = 0.5 * (from + to);
	float ends = squall_clearOfRoofs(cover, heightMap, from) * squall_clearOfRoofs(cover, heightMap, to);
	float above = step(squall_roughHeight(cover, heightMap, middle.xz), middle.y);
	return ends * squall_withBoxes(cover, above * squall_pastLee(cover, heightMap, from), middle);
}

// A point of a surface that faces up, moved a little towards the eye that sees it along a view. Cover spreads past the foot of a wall,
// and raggedly down a cliff. Asking about this point clears that, and never crosses a wall.
vec3 squall_nearerEye(SquallShelter cover, vec3 point, vec3 normal, vec3 view) {
	return point - vec3(view.x, 0.0, view.z) * (2.0 * cover.near.cell * squall_saturate(normal.y));
}

// Whether a point that is seen along a view lies under water too shallow to count as a roof: just under a sheet that is dead level.
bool squall_inShallows(SquallShelter cover, sampler2D heightMap, vec3 point, vec3 normal, vec3 view) {
	vec3 texel = squall_shelterTexel(cover, point.xz);
	float coarser = texel.z - cover.near.cell;
	vec2 toEye = -normalize(view.xz + 1e-5);
	// Cover spreads past a kerb or a pier, so the sheet is the lower of the heights on either side.
	float sheet = min(squall_nodeHeight(cover, heightMap, texel.xy + 2.0 * toEye), squall_nodeHeight(cover, heightMap, texel.xy - 2.0 * toEye));
	bool levelNearer = squall_nodeHeight(cover, heightMap, texel.xy + 5.0 * toEye) == sheet;
	bool levelFurther = squall_nodeHeight(cover, heightMap, texel.xy - 5.0 * toEye) == sheet;
	// In a coarse grid a terrace spreads over its own bank, so only the nearer side counts.
	bool level = coarser == 0.0 ? levelNearer || levelFurther : levelNearer;
	return level && normal.y > 0.0 && sheet > point.y + 0.035 && sheet < point.y + 0.6 + 2.0 * coarser;
}

// 1 where rain and snow reach a surface, and 0 under cover. Pass a constant for rough, which reads one height instead of four.
float squall_openness(SquallShelter cover, sampler2D heightMap, vec3 point, vec3 normal, bool rough) {
	// Cover spreads up to two cells past an edge, so look from that far off the surface.
	// In the coarse grid a slope looks from further out, or a tree would be in its own shelter.
	float coarser = max(squall_shelterTexel(cover, point.xz).z - cover.near.cell, 0.0);
	vec3 lifted = point + normal * (2.0 * cover.near.cell);
	lifted.xz += normal.xz * (coarser * squall_saturate(4.0 * normal.y));
	vec3 texel = squall_shelterTexel(cover, lifted.xz);
	float upright = squall_saturate(1.0 - 2.0 * normal.y);
	vec4 heights;
	if (rough) {
		// Without the margin, a gable would be wet inside, just under the roof.
		heights = vec4(squall_roughHeight(cover, heightMap, lifted.xz) + 0.16 * upright);
	} else {
		heights = squall_cellHeights(cover, heightMap, texel);
	}
	// Across an edge the corners are compared and then blended, which is soft. On a slope they are blended first, which is exact.
	if (squall_onOneSurface(heights, texel)) {
		heights = vec4(squall_blendCorners(heights, texel));
	}
	// Flowers and kerbs give no cover, and a coarse grid has to be higher still to give any.
	float lowestRoof = lifted.y + 0.25 * squall_saturate(normal.y) + 2.0 * (texel.z - cover.near.cell);
	float open = squall_blendCorners(step(heights, vec4(lowestRoof)), texel);
	// Walls that face away from the wind stay drier.
	float windward = 1.0 - 0.8 * squall_saturate(dot(normal.xz, cover.slant)) * upright;
	return squall_withBoxes(cover, open * windward, point);
}

// How far rain that is blown in under an eave reaches a point of a wall. None gets in under a porch, or close up under the eave.
float squall_belowEave(SquallShelter cover, sampler2D heightMap, vec3 point, vec3 normal) {
	const float EAVE = 0.7;
	float overhead = squall_roughHeight(cover, heightMap, point.xz + normal.xz * cover.near.cell) - point.y;
	float beyond = squall_roughHeight(cover, heightMap, point.xz + normal.xz * (EAVE + 2.0 * cover.near.cell)) - point.y;
	float windward = 1.0 - 0.8 * squall_saturate(dot(normal.xz, cover.slant));
	return squall_withBoxes(cover, step(beyond, 0.0) * squall_ease(0.5, 1.5, overhead) * windward, point);
}
