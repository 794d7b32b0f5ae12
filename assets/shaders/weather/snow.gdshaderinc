// Snow on a surface. Find the snow at a site and shelter it before the surface is wetted, and lay it afterwards.
#include "ground.gdshaderinc"
#include "shelter.gdshaderinc"

// How snow would lie at a site.
struct SquallSnow {
	float holds; // 1 on a floor, and 0 where it slides off
	float open;  // the share of the fall that gets there
	float lee;   // 1 close behind something that stands upwind
	float broad; // this and the next two are noise, from -0.5 to 0.5
	float dunes;
	float powder;
	vec2 slope; // of the dunes and their ridges, along X and Z
};

const vec3 SQUALL_SNOW_WHITE = vec3(0.88, 0.915, 0.93);
const vec3 SQUALL_SNOW_BLUE = vec3(0.49, 0.57, 0.7);

// Cover that is lower than this, in metres, is a prop and not a roof, and snow blows in beneath it.
const float SQUALL_PROP_HEIGHT = 1.3;

// The height of the dunes that the wind leaves, from -0.5 to 0.5.
float squall_duneHeight(sampler2D noiseTexture, vec2 spot) {
	vec4 pattern = textureLod(noiseTexture, spot * vec2(0.5, 0.75) / SQUALL_TILE_METRES, 0.0) - 0.5;
	return 0.55 * pattern.r + 0.45 * pattern.g;
}

// The slope of the small ridges that the wind carves. They run across the first of two coordinates, which are in tiles.
float squall_ridgeSlope(sampler2D noiseTexture, vec2 at) {
	vec2 stretched = at * vec2(2.5, 0.75);
	return 2.6 * (textureLod(noiseTexture, stretched + vec2(0.014, 0.0), 0.0).g - textureLod(noiseTexture, stretched, 0.0).g);
}

// face is the normal of the triangle itself. A cliff's smoothed normals often point up.
SquallSnow squall_snowAt(SquallSurface surface, SquallSite site, sampler2D noiseTexture, vec3 face) {
	// The patterns lean with height, so that they do not run down a steep face in stripes.
	vec2 spot = site.point.xz + site.point.y * vec2(0.5, -0.75);
	vec2 turned = vec2(spot.x + spot.y, spot.x - spot.y) / SQUALL_TILE_METRES;
	float stride = max(0.22, site.span);
	SquallSnow snow;
	snow.broad = textureLod(noiseTexture, turned / 16.0, 0.0).a - 0.5;
	snow.powder = textureLod(noiseTexture, turned * 3.0, 0.0).b - 0.5;
	snow.dunes = squall_duneHeight(noiseTexture, spot);
	vec2 beside = vec2(squall_duneHeight(noiseTexture, spot + vec2(stride, 0.0)), squall_duneHeight(noiseTexture, spot + vec2(0.0, stride)));
	snow.slope = (beside - snow.dunes) / stride;
	// Ridges come in patches, and wind round the dunes.
	float ridged = squall_saturate(0.65 + 2.5 * site.patches) * squall_saturate(1.2 - 7.0 * site.span);
	snow.slope += ridged * squall_ridgeSlope(noiseTexture, turned + vec2(0.06 * snow.dunes, 0.0));
	// On a steep bank the dunes would be drawn out into stripes.
	snow.slope *= squall_ease(0.45, 0.8, min(surface.normal.y, abs(face.y) + 0.12));
	float ragged = 0.5 * snow.dunes + 0.25 * site.grain;
	// Needles and blades catch snow on slopes that would shed it, whichever way their triangles face.
	float caught = 0.2 * squall_grassiness(surface);
	float upward = min(surface.normal.y + 0.5 * surface.relief.y, abs(face.y) + 0.12 + 2.0 * caught);
	snow.holds = squall_ease(0.2, 0.62, upward + (ragged + caught) * squall_saturate(4.0 * surface.normal.y));
	snow.open = 1.0;
	snow.lee = 0.0;
	return snow;
}

// In x, how much of a disc round a point is under nothing that is higher than a sloping plane. In y, how much of it is
// open at about that height, so that snow can blow in from there. In z, how much is under no roof, leaving out props.
// turn, in radians, turns the taps.
vec3 squall_shareOpen(SquallShelter cover, sampler2D heightMap, vec3 texel, float height, vec2 slope, float radius, float turn, int taps) {
	mat2 turning = squall_rotation(turn) * radius;
	vec3 open = vec3(0.0);
	for (int i = 0; i < taps; i++) {
		vec2 offset = turning * squall_spiral(i, taps);
		float top = squall_nodeHeight(cover, heightMap, texel.xy + offset / max(texel.z, cover.near.cell));
		float clearance = height + max(dot(slope, offset), 0.0) - top;
		float above = height - 2.0 * (texel.z - cover.near.cell) - top;
		open += vec3(step(0.0, clearance), step(0.15, above) * step(above, 0.8), step(-SQUALL_PROP_HEIGHT, clearance));
	}
	return open / float(taps);
}

// Thins the snow towards cover, and finds the lee. A plant is foliage or a grating. downwind is a unit vector along X and Z.
// Pass a constant for taps.
void squall_shelterSnow(inout SquallSnow snow, SquallSurface surface, SquallSite site, bool plant, SquallShelter cover, sampler2D heightMap, vec2 downwind, int taps) {
	vec2 spot = squall_nearerEye(cover, site.position, surface.normal, site.view).xz;
	vec2 shift = spot - site.position.xz;
	vec3 texel = squall_shelterTexel(cover, spot);
	vec2 slope = -surface.normal.xz / max(surface.normal.y, 0.4);
	float height = site.position.y + max(dot(slope, shift), 0.0) + 0.35 + texel.z * length(slope) + 2.0 * (texel.z - cover.near.cell);
	float headroom = squall_nodeHeight(cover, heightMap, texel.xy) - height;

	// Grass and plants are taken to be out of doors, so snow may blow a long way in over them, as it does under a tree.
	// Level grass must be very rough to count, since it may be a carpet.
	float outdoors = plant ? 1.0 : squall_grassiness(surface) * max(site.porous, 1.0 - site.level);
	// A coarse grid spreads cover well past a wall, so there snow blows in a little way, as it does under a prop.
	float coarse = squall_saturate(texel.z / cover.near.cell - 1.0);
	float radius = max(mix(0.8, 2.2, outdoors), (1.0 + 0.7 * coarse) * texel.z);
	vec3 share = squall_shareOpen(cover, heightMap, texel, height, slope, radius, 40.0 * snow.powder, taps);
	float underProp = step(0.0, headroom) * step(headroom, SQUALL_PROP_HEIGHT);
	float blownIn = squall_saturate(1.8 * max(share.x * outdoors, share.y * max(underProp, 2.0 * coarse)));
	float fallen = squall_ease(0.38, 0.95, share.z) * step(headroom, 0.0);
	snow.open = squall_withBoxes(cover, texel.z > 0.0 ? max(blownIn, fallen) : 1.0, site.position);

	for (int i = 0; i < 2; i++) {
		float away = 0.9 + 1.4 * float(i) + 4.0 * snow.powder;
		vec2 offset = -downwind * away + vec2(downwind.y, -downwind.x) * (3.0 * site.grain);
		float rise = squall_nodeHeight(cover, heightMap, texel.xy + offset / max(texel.z, cover.near.cell)) - height - dot(slope, offset);
		snow.lee += 0.5 * squall_saturate(2.0 * rise) * site.level * site.detail * step(1e-3, texel.z);
	}
}

// 1 for ash, and 0 for clean snow.
float squall_ashiness(vec3 tint) { return squall_saturate(2.0 - 2.0 * squall_luminance(tint)); }

// Only clean snow is blue in its troughs. Ash is duller, and speckled.
vec3 squall_snowColor(float whiteness, float speckle, vec3 tint) {
	vec3 clean = mix(SQUALL_SNOW_BLUE, SQUALL_SNOW_WHITE, whiteness);
	return min(mix(clean, vec3(clean.r * (0.9 + 1.1 * speckle)), squall_ashiness(tint)) * tint, 1.0);
}

// Lays so much snow on a surface, over its water, and returns how far that hides it.
// A light fall is a powder that the ground shows through, thickest in cracks, on grass and in the lee.
float squall_snow(inout SquallSurface surface, inout SquallWater water, SquallSite site, SquallSnow snow, float amount, vec3 tint) {
	float fallen = amount * snow.open * snow.holds;
	float powder = snow.powder * squall_saturate(1.25 - 22.0 * site.span);
	float gathers = 1.1 * snow.broad + 0.9 * snow.dunes * site.detail + 1.6 * (1.0 - surface.occlusion) + 0.4 * snow.lee + 0.15 * site.porous;
	float depth = 1.75 * fallen * (1.0 + gathers * (1.0 - 0.6 * fallen)) - 0.15 + 0.85 * powder + 0.4 * site.grain;
	float covered = squall_ease(0.0, 1.15, depth) * squall_saturate(8.0 * fallen);

	// Dunes grow with the snow. Their lee sides are bluer, which shows their shape under cloud too.
	float deep = squall_ease(0.45, 0.95, fallen) * site.detail;
	float whiteness = squall_saturate(0.88 + deep * (0.9 * snow.dunes + 0.85 * snow.slope.x + 0.6 * snow.slope.y - 0.08) + 0.4 * powder);
	vec2 bumps = -0.4 * deep * snow.slope + vec2(0.18 * powder, 0.1 * site.grain);
	vec3 color = squall_snowColor(whiteness, site.grain, tint);
	// A grass bank that is too steep to hold snow is still frosted, or it would show as a patch of summer. A green wall is not.
	float frost = squall_grassiness(surface) * squall_saturate(40.0 * abs(surface.normal.y) - 0.5) * squall_ease(0.4, 1.0, amount * snow.open);
	surface.albedo = mix(surface.albedo, mix(squall_saturated(surface.albedo, 0.35), color, 0.1), frost);
	surface.albedo = mix(surface.albedo, color, covered);
	surface.normal = normalize(surface.normal + covered * vec3(bumps.x, 0.1, bumps.y));
	surface.roughness = mix(surface.roughness, 0.8 + 0.2 * squall_ashiness(tint), covered);

	float bare = 1.0 - covered;
	surface.metallic *= bare;
	surface.emissive *= bare;
	surface.relief *= 1.0 - covered * squall_saturate(1.3 * fallen);
	surface.occlusion = mix(1.0, surface.occlusion, bare);
	water = SquallWater(water.film * bare, water.puddle * bare, water.crest * bare, 0.0);
	return covered;
}

// The sparkle of the crystals that mirror the key light to the eye, as a factor on that light.
// They stay in their places, and a sparkle lasts for a few degrees. Further off there are fewer, so each is about a pixel.
float squall_snowGlint(SquallSite site, vec3 toKey, vec3 tint) {
	float octave = ceil(log2(max(site.span, 0.002)));
	vec4 crystal = squall_cellRandom(floor(site.point.xz * exp2(-octave)), int(octave));
	vec2 halfway = normalize(toKey - site.view).xz;
	vec2 miss = fract(crystal.xy + 3.0 * halfway) - 0.5;
	float sparkle = squall_saturate(1.0 - 220.0 * dot(miss, miss)) * crystal.z;
	return 3.0 * sparkle * squall_saturate(1.2 - site.far / 25.0) * (1.0 - squall_ashiness(tint));
}

// Veils a surface with the streamers that the wind draws along the ground. lifted runs from 0 to 1.
void squall_streamers(inout SquallSurface surface, SquallSite site, sampler2D noiseTexture, vec2 downwind, float clock, float lifted, vec3 tint) {
	float along = dot(site.point.xz, downwind);
	float across = dot(site.point.xz, vec2(downwind.y, -downwind.x)) + 1.2 * site.patches;
	// Gusts and wisps run at 6 and 9 m/s, and each passes a whole number of tiles in the clock's loop.
	vec4 gusts = textureLod(noiseTexture, vec2((along - 6.0 * clock) / 60.0, across / 22.0), 0.0) - 0.5;
	vec4 wisps = textureLod(noiseTexture, vec2((along - 9.0 * clock) / 54.0, (across + 2.0 * gusts.a) / 6.0), 0.0) - 0.5;
	float streamer = squall_saturate(0.3 + 3.0 * gusts.g + 3.0 * wisps.g + 1.2 * wisps.b * squall_saturate(1.0 - 8.0 * site.span));
	float shown = lifted * squall_ease(0.5, 0.9, surface.normal.y) * site.detail;
	// Between the streamers the snow is scoured and darker, or white would not show on white.
	surface.albedo *= mix(vec3(1.0), vec3(0.72, 0.77, 0.85), shown);
	surface.albedo = mix(surface.albedo, min(1.12 * squall_snowColor(1.0, 0.0, tint), 1.0), shown * streamer);
	surface.normal = normalize(mix(surface.normal, vec3(0.0, 1.0, 0.0), 0.7 * shown * streamer));
}
