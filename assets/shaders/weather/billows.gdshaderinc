// Billows: tiling noise in three dimensions, which gives a storm's cloud its lumps.
// A host draws it once into a flat texture, as slices side by side.
#include "common.gdshaderinc"

const float SQUALL_BILLOW_SIDE = 64.0; // texels along each side of the volume
const float SQUALL_BILLOW_TILE = 66.0; // a slice has a border of one texel, so that it wraps smoothly
const float SQUALL_BILLOW_ROW = 8.0;   // slices in a row of the texture

// Worley noise: 1 in the middle of a lump, and about 0 in the creases between lumps.
float squall_lumps(vec3 at, float cells, int salt) {
	vec3 cell = floor(at * cells);
	vec3 within = at * cells - cell;
	float nearest = 1.0;
	for (int i = 0; i < 27; i++) {
		vec3 neighbour = vec3(float(i % 3 - 1), float(i / 3 % 3 - 1), float(i / 9 - 1));
		vec3 wrapped = mod(cell + neighbour + 0.5, cells);
		vec3 to = neighbour + squall_cellRandom(wrapped.xy, salt + int(wrapped.z)).xyz - within;
		nearest = min(nearest, dot(to, to));
	}
	return 1.0 - nearest;
}

float squall_billowsAt(vec3 at) { return 0.68 * squall_lumps(at, 4.0, 100) + 0.32 * squall_lumps(at, 9.0, 200); }

// A texel of the texture: the noise in its slice, and in the next.
vec2 squall_billowTexel(vec2 at) {
	vec2 tile = floor(at * SQUALL_BILLOW_ROW);
	vec2 across = (at * SQUALL_BILLOW_ROW - tile) * SQUALL_BILLOW_TILE - 1.0;
	vec3 p = vec3(across, tile.x + tile.y * SQUALL_BILLOW_ROW) / SQUALL_BILLOW_SIDE;
	return vec2(squall_billowsAt(p), squall_billowsAt(p + vec3(0.0, 0.0, 1.0 / SQUALL_BILLOW_SIDE)));
}

// The noise at a point, from about -0.4 to 0.3. It repeats at each whole number.
float squall_readBillows(sampler2D billowTexture, vec3 point) {
	vec3 p = fract(point) * SQUALL_BILLOW_SIDE;
	float slice = min(floor(p.z), SQUALL_BILLOW_SIDE - 1.0);
	float row = floor(slice / SQUALL_BILLOW_ROW);
	vec2 tile = vec2(slice - row * SQUALL_BILLOW_ROW, row);
	vec2 pair = textureLod(billowTexture, (tile + (p.xy + 1.0) / SQUALL_BILLOW_TILE) / SQUALL_BILLOW_ROW, 0.0).rg;
	return mix(pair.x, pair.y, p.z - slice) - 0.7;
}
