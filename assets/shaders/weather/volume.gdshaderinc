// Shapes the drops of a volume. Each drop is a position and an opacity, as the pool placed it.
#include "drops.gdshaderinc"

struct SquallVolume {
	vec3 velocity;
	float bottom;
	float top;
	float scale; // drops grow with their box, since their number does not
};

SquallFlake squall_volumeFlake(SquallVolume volume, vec4 drop, vec4 random) {
	float radius = mix(0.022, 0.04, random.x) * volume.scale;
	return SquallFlake(drop.xyz, radius, floor(random.y * 0.999 * SQUALL_FIRST_SWARM), random.zw, drop.w);
}

// A corner of a drop of rain. One that has met a surface is its own splash, for a while.
SquallCorner squall_volumeRainCorner(SquallVolume volume, vec4 drop, vec4 random, int corner, SquallCamera camera, SquallShelter cover, sampler2D heightMap) {
	float surface = squall_roughHeight(cover, heightMap, drop.xz);
	bool lands = surface > volume.bottom - 1.0 && surface < volume.top && squall_withBoxes(cover, 0.0, drop.xyz) < 0.5;
	// On the box's floor it lands early, to have the time to splash.
	float landing = max(surface, volume.bottom - volume.velocity.y * SQUALL_SPLASH_SECONDS);
	float since = (drop.y - landing) / volume.velocity.y;
	if (lands && since > 0.0 && since < SQUALL_SPLASH_SECONDS) {
		SquallSplash splash = SquallSplash(drop.xz - volume.velocity.xz * since, since / SQUALL_SPLASH_SECONDS, random.zw, 0.75, 1.0);
		return squall_splashCorner(splash, corner, camera, cover, heightMap);
	}
	vec3 trail = -normalize(volume.velocity) * mix(0.4, 0.7, random.x) * volume.scale;
	SquallStreak streak = SquallStreak(drop.xyz, trail, 0.01 * volume.scale, drop.w * mix(0.4, 0.85, random.y));
	return squall_streakCorner(streak, corner, camera, cover, heightMap);
}
