// The weather map: the weather at the nodes of a square grid that lies on the level's ground.
#include "common.gdshaderinc"

struct SquallMap {
	vec2 centre;
	float halfSide; // metres from the centre to the outermost nodes
	float nodes;    // along each side
};

// Where a spot is in a texture that has a texel for each node.
vec2 squall_mapTexel(SquallMap map, vec2 spot) { return 0.5 + 0.5 * (spot - map.centre) / map.halfSide * (1.0 - 1.0 / map.nodes); }

// Metres from the map's edge to a spot outside it. It is below 0 inside.
float squall_beyondMap(SquallMap map, vec2 spot) {
	vec2 offset = abs(spot - map.centre);
	return max(offset.x, offset.y) - map.halfSide;
}

// Reads a texture of nodes, smoothly enough that the grid does not show.
vec4 squall_readMap(SquallMap map, sampler2D nodeTexture, vec2 spot) {
	vec2 at = squall_mapTexel(map, spot);
	vec2 tap = vec2(0.35, -0.35) / map.nodes;
	vec4 sum = textureLod(nodeTexture, at + tap.xx, 0.0) + textureLod(nodeTexture, at + tap.xy, 0.0);
	return 0.25 * (sum + textureLod(nodeTexture, at + tap.yx, 0.0) + textureLod(nodeTexture, at + tap.yy, 0.0));
}

// A wide texture holds the whole plane: finely in the middle of the map, and ever more coarsely further out.
vec2 squall_wideTexel(vec2 centre, float halfSide, vec2 spot) {
	vec2 offset = spot - centre;
	return 0.5 + 0.5 * offset / (abs(offset) + halfSide);
}

// The spot that a texel of a wide texture stands for.
vec2 squall_wideSpot(vec2 centre, float halfSide, vec2 texel) {
	vec2 p = 2.0 * texel - 1.0;
	return centre + halfSide * p / (1.0 - abs(p));
}
