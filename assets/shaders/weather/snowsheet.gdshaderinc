// Snow with thickness: a sheet that lies on the level as that is seen from above. It is a square grid of nodes,
// which a host works out in three textures of floats, one texel to a node, that are not filtered: the bed, the tops and the facings.
// Where it has no thickness it sinks into the surface, which snow.gdshaderinc has whitened, so no edge of it shows.
#include "snow.gdshaderinc"

struct SquallSheet {
	vec2 corner;   // the first node's X and Z
	float cell;    // metres between nodes
	float nodes;   // along a side
	vec2 heights;  // what depths of 0 and of 1 stand for, in a view from above
	float depth;   // metres of snow on open ground
	vec2 downwind; // a unit vector along X and Z
};

vec4 squall_sheetTexel(SquallSheet sheet, sampler2D nodeTexture, vec2 node) { return textureLod(nodeTexture, (node + 0.5) / sheet.nodes, 0.0); }

float squall_seenHeight(SquallSheet sheet, sampler2D depths, vec2 node) {
	return mix(sheet.heights.x, sheet.heights.y, squall_sheetTexel(sheet, depths, node).r);
}

// The height of the ground without what is narrower than three nodes, so that the sheet runs through posts, rails and stalks.
float squall_bedHeight(SquallSheet sheet, sampler2D depths, vec2 node) {
	float heights[25];
	for (int i = 0; i < 25; i++) heights[i] = squall_seenHeight(sheet, depths, node + vec2(float(i % 5 - 2), float(i / 5 - 2)));
	float bed = SQUALL_NO_SURFACE;
	for (int block = 0; block < 9; block++) {
		float lowest = heights[12];
		for (int i = 0; i < 9; i++) lowest = min(lowest, heights[(block / 3 + i / 3) * 5 + block % 3 + i % 3]);
		bed = max(bed, lowest);
	}
	return bed;
}

// How far a node lies in the lee, from 0 to 1. A drift is highest a little way behind what casts it, and longer behind something taller.
float squall_driftAt(SquallSheet sheet, sampler2D depths, vec2 node, float bed) {
	float turn = squall_cellRandom(node + floor(sheet.corner / sheet.cell), 7).x;
	float drift = 0.0;
	for (int i = 0; i < 12; i++) {
		float away = 0.3 + 0.4 * (float(i) + turn);
		vec2 way = squall_rotation(0.7 * (fract(turn + 0.618 * float(i)) - 0.5)) * sheet.downwind;
		vec2 offset = round(way * away / sheet.cell);
		float upwind = squall_seenHeight(sheet, depths, node - offset) - bed;
		// A slope rises one way as it falls the other, and casts no drift.
		float rise = upwind + clamp(squall_seenHeight(sheet, depths, node + offset) - bed, -1.5 * away, 0.0);
		drift += squall_saturate(2.0 * rise - 0.2) * exp(-away / (1.0 + min(rise * rise, 2.0)));
	}
	return 1.0 - exp(-0.9 * drift);
}

// The share of the snow that reaches a point of the bed. Unlike a surface's, it does not depend on the eye.
float squall_sheetOpenness(SquallShelter cover, sampler2D heightMap, vec3 point) {
	vec3 texel = squall_shelterTexel(cover, point.xz);
	float height = point.y + SQUALL_PROP_HEIGHT + 2.0 * texel.z;
	float share = squall_shareOpen(cover, heightMap, texel, height, vec2(0.0), max(0.9, texel.z), 0.0, 12).x;
	return squall_withBoxes(cover, texel.z > 0.0 ? squall_ease(0.55, 1.0, share) : 1.0, point);
}

// A texel of the bed: its height, the metres of snow that would lie on it, and 1 if a leaf stands just above it.
// amount is the snow's cover there, from 0 to 1, and point is the node's place in the ground's patterns.
vec3 squall_bedTexel(SquallSheet sheet, sampler2D depths, sampler2D noiseTexture, vec2 node, vec3 point, float amount) {
	float dunes = squall_duneHeight(noiseTexture, 0.5 * point.xz);
	float drift = squall_driftAt(sheet, depths, node, point.y);
	float thickness = sheet.depth * (1.0 + 1.3 * dunes) + min(2.2 * sheet.depth, 0.7) * drift;
	float standing = squall_seenHeight(sheet, depths, node) - point.y;
	return vec3(point.y, thickness * squall_ease(0.6, 1.0, amount), squall_ease(0.02, 0.12, standing) * squall_ease(0.9, 0.6, standing));
}

// The gentler of the slopes on the two sides of a node, in metres for each node. At the edge of a roof that is the roof's.
float squall_bedSlope(SquallSheet sheet, sampler2D bed, vec2 node, vec2 way) {
	float here = squall_sheetTexel(sheet, bed, node).x;
	float ahead = squall_sheetTexel(sheet, bed, node + 2.0 * way).x - here;
	float behind = here - squall_sheetTexel(sheet, bed, node - 2.0 * way).x;
	return 0.5 * (abs(ahead) < abs(behind) ? ahead : behind);
}

// Whether a node of the bed lies on one surface with another, which is some nodes away and so much above the first one's plane.
bool squall_joins(SquallSheet sheet, float rise, vec2 offset) { return abs(rise) < 0.06 + 0.5 * sheet.depth + 0.8 * sheet.cell * length(offset); }

// How many nodes wide the surface at a node is, along X or along Z, whichever is less. It looks only a few nodes each way.
float squall_bedWidth(SquallSheet sheet, sampler2D bed, vec2 node, vec2 slope) {
	const int REACH = 7;
	vec2 widths = vec2(1.0);
	for (int side = 0; side < 4; side++) {
		vec2 way = (side < 2 ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * (side % 2 == 0 ? 1.0 : -1.0);
		float last = squall_sheetTexel(sheet, bed, node).x;
		bool joined = true;
		for (int i = 1; i <= REACH; i++) {
			float height = squall_sheetTexel(sheet, bed, node + way * float(i)).x;
			joined = joined && squall_joins(sheet, height - last - dot(slope, way), way);
			widths += joined ? abs(way) : vec2(0.0);
			last = height;
		}
	}
	return min(widths.x, widths.y);
}

// A texel of the tops: how far the node is moved along X, its height, how far it is moved along Z, and the snow's thickness.
// The bed is blurred over the part of it that is one surface, and the snow rounds off towards that part's edge.
vec4 squall_topTexel(SquallSheet sheet, sampler2D bed, vec2 node) {
	float height = squall_sheetTexel(sheet, bed, node).x;
	vec2 slope = vec2(squall_bedSlope(sheet, bed, node, vec2(1.0, 0.0)), squall_bedSlope(sheet, bed, node, vec2(0.0, 1.0)));
	vec3 blurred = vec3(0.0);
	vec2 inward = vec2(0.0);
	float same = 0.0;
	float uneven = 0.0; // metres by which that part misses a plane
	float total = 0.0;
	bool atEdge = false;
	float overshoot = 0.8; // how far the sheet may pass its edge, in nodes: into a prop, up to a wall, and short of a drop
	for (int i = 0; i < 49; i++) {
		vec2 offset = vec2(float(i % 7 - 3), float(i / 7 - 3));
		vec3 other = squall_sheetTexel(sheet, bed, node + offset).xyz;
		float rise = other.x - height - dot(slope, offset);
		float weight = exp(-0.17 * dot(offset, offset));
		total += weight;
		if (squall_joins(sheet, rise, offset)) {
			same += weight;
			blurred += weight * vec3(rise, other.yz);
			inward += weight * offset;
			uneven += weight * abs(rise);
		} else if (dot(offset, offset) < 2.5) {
			atEdge = true;
			overshoot = min(overshoot, rise < 0.0 ? -0.6 : (rise < SQUALL_PROP_HEIGHT ? 0.8 : 0.0));
		}
	}
	blurred /= same;
	// No snow is blurred on to a node that has none, or it would creep under a wall.
	blurred.y = min(blurred.y, 2.0 * squall_sheetTexel(sheet, bed, node).y);
	float share = same / total;
	// A sheet slides off what is steep. It would break into shards among leaves, on ledges, and on bumps that fall between its nodes.
	float gentle = squall_ease(2.0, 1.1, length(slope) / sheet.cell) * squall_ease(0.5, 0.2, uneven / (same * (sheet.depth + 0.05)));
	float wide = squall_ease(5.0, 8.0, squall_bedWidth(sheet, bed, node, slope));
	float holds = gentle * wide * squall_ease(0.4, 0.22, blurred.z) * squall_ease(0.02, 0.05, blurred.y);
	float thickness = atEdge ? 0.0 : max(blurred.x + blurred.y, 0.0) * holds * sqrt(squall_saturate(2.2 * share - 1.2));
	// A node at an edge moves out to the blurred outline, which has no stairs in it.
	float outward = atEdge ? clamp(4.0 * (share - 0.5), -0.5, 1.2) + overshoot : 0.0;
	vec2 moved = -outward * squall_ease(2.5, 1.5, length(slope) / sheet.cell) * inward / (length(inward) + 1e-3);
	// The nodes miss such ground by most, so there the sheet sinks deeper.
	float sunk = 0.015 + 0.3 * sheet.cell * (1.0 - gentle);
	return vec4(moved.x * sheet.cell, height + dot(slope, moved) + thickness - sunk, moved.y * sheet.cell, thickness);
}

// The way from a node to the next one. It is zero across an edge, where neither has any thickness.
vec3 squall_alongSheet(SquallSheet sheet, sampler2D tops, vec2 node, vec2 way) {
	vec4 here = squall_sheetTexel(sheet, tops, node);
	vec4 there = squall_sheetTexel(sheet, tops, node + way);
	return max(here.w, there.w) > 0.0 ? there.xyz - here.xyz + vec3(way.x, 0.0, way.y) * sheet.cell : vec3(way.x, 0.0, way.y) * 1e-3;
}

// A texel of the facings: the node's normal, and 1 if the cell to its south-east has snow in it.
vec4 squall_facingTexel(SquallSheet sheet, sampler2D tops, vec2 node) {
	vec3 east = squall_alongSheet(sheet, tops, node, vec2(1.0, 0.0)) - squall_alongSheet(sheet, tops, node, vec2(-1.0, 0.0));
	vec3 south = squall_alongSheet(sheet, tops, node, vec2(0.0, 1.0)) - squall_alongSheet(sheet, tops, node, vec2(0.0, -1.0));
	float thickest = 0.0;
	for (int i = 0; i < 4; i++) thickest = max(thickest, squall_sheetTexel(sheet, tops, node + vec2(float(i % 2), float(i / 2))).w);
	return vec4(normalize(cross(south, east)), thickest > 0.03 ? 1.0 : 0.0);
}

// A vertex of the sheet, which has two triangles to a cell and sinks away towards its rim. In w, 1 if its cell is drawn.
// X and Z are measured from any point near the eye: firstNode's, and in shown those of the centre of what is shown, before its radius.
vec4 squall_sheetVertex(SquallSheet sheet, sampler2D tops, sampler2D facings, int vertex, vec2 firstNode, vec3 shown, out vec3 normal) {
	int cells = int(sheet.nodes) - 1;
	int index = vertex / 6;
	vec2 cell = vec2(float(index % cells), float(index / cells));
	// Corners are numbered down each column, and come in the order 0, 1, 2 and 3, 2, 1.
	int corner = 3 - abs(vertex % 6 - 3);
	vec2 node = cell + vec2(float(corner / 2), float(corner % 2));
	vec4 top = squall_sheetTexel(sheet, tops, node);
	vec2 spot = firstNode + node * sheet.cell;
	float sunk = squall_ease(0.7, 1.0, distance(spot, shown.xy) / shown.z);
	normal = squall_sheetTexel(sheet, facings, node).xyz;
	bool drawn = squall_sheetTexel(sheet, facings, cell).w > 0.0 && distance(firstNode + cell * sheet.cell, shown.xy) < shown.z;
	return vec4(spot.x + top.x, top.y - sunk * top.w, spot.y + top.z, drawn ? 1.0 : 0.0);
}

// The sheet's own surface, which is then weathered as any other is.
SquallSurface squall_sheetSurface(vec3 normal, vec3 tint) {
	return SquallSurface(squall_snowColor(0.8, 0.0, tint), normal, vec3(0.0), 0.8, 0.0, vec3(0.0), 1.0);
}
