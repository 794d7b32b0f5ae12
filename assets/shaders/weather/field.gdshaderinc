// Places what falls over the whole place: rain, splashes, snow and dust.
// Every drop belongs to a lattice of boxes fixed in the world, and the copy nearest to a point
// ahead of the camera is drawn. Three sizes of box give density close by and depth further off.
// Each carried is how far the wind has blown, along X and Z, in the last life.age seconds.
#include "drops.gdshaderinc"

struct SquallFall {
	vec2 wind;   // m/s; steady under reduced motion
	float seed;
	float reach; // how far the field spreads, against its size at balanced quality
	float clock; // seconds, wrapping at SQUALL_LOOP_SECONDS
	float rain;
	vec3 rainTint;
	vec3 snowTint;
	float dropSize; // a factor
};

// How long each kind lives before it starts again somewhere else. Each divides the clock's loop.
const float SQUALL_RAIN_SECONDS = 2.0;
const float SQUALL_SNOW_SECONDS = 10.0;
const float SQUALL_DUST_SECONDS = 4.0;

// Hosts keep a table of how far the wind has blown: so many steps back in time, and so many to a second.
const int SQUALL_CARRIED_STEPS = 32;
const float SQUALL_CARRIED_RATE = 3.0;

// How far ahead of the camera a box's centre is, as a share of its size.
const float SQUALL_BOX_AHEAD = 0.47;

struct SquallLife {
	uint id;
	float layer;    // 0 near, 1 in the middle, 2 far
	float age;      // seconds
	float presence; // below 1 for the last drop, which carries the count's fraction
	float opacity;  // its presence, faded in and out
	vec3 start;     // from 0 to 1 across its box
	vec4 random;
};

// The present life of one of count drops, each of which lives for span seconds.
SquallLife squall_life(SquallFall falling, uint id, float count, float span) {
	float stagger = fract(float(id % 4096u) * 0.618034 + float(id / 4096u) * 0.0137);
	float lives = falling.clock / span + stagger;
	float lived = fract(lives);
	uint generation = uint(lives) % uint(SQUALL_LOOP_SECONDS / span + 0.5);
	uint hash = squall_scramble(id + squall_scramble(generation + uint(falling.seed)));
	uint nextHash = squall_scramble(hash);
	SquallLife life;
	life.id = id;
	// Of each eight, one is near, three are in the middle and four are far.
	life.layer = id % 8u == 0u ? 0.0 : (id % 8u < 4u ? 1.0 : 2.0);
	life.age = lived * span;
	life.presence = squall_saturate(count - float(id));
	life.opacity = squall_saturate(10.0 * min(lived, 1.0 - lived)) * life.presence;
	life.start = vec3(uvec3(hash & 0xffffu, hash >> 16u, nextHash & 0xffffu)) / 65536.0;
	life.random = squall_random4(nextHash, 1u);
	return life;
}

// The copy of a point that lies in the box ahead of the camera. It fades towards the box's sides.
vec3 squall_nearCamera(SquallCamera camera, vec3 point, vec3 box, inout float opacity) {
	vec3 centre = camera.eye + camera.forward * box * SQUALL_BOX_AHEAD;
	vec3 within = fract((point - centre) / box + 0.5) - 0.5;
	vec3 edge = abs(within);
	opacity *= squall_ease(0.5, 0.43, max(edge.x, max(edge.y, edge.z)));
	return centre + within * box;
}

vec3 squall_fieldBox(SquallFall falling, float side) { return side * falling.reach * vec3(1.0, 0.62, 1.0); }

// The best quality has many more drops. They are finer, so that the weather is no heavier.
float squall_fineness(SquallFall falling) { return min(1.0, 1.5 / squall_square(falling.reach)); }

vec3 squall_horizontal(vec2 xz) { return vec3(xz.x, 0.0, xz.y); }

SquallStreak squall_fieldRain(SquallFall falling, SquallCamera camera, SquallLife life, vec2 carried) {
	float weight = 0.55 * life.random.x + 0.45 * falling.rain;
	vec3 ownVelocity = squall_horizontal(life.random.zw - 0.5) * 0.5 - vec3(0.0, mix(4.0, 9.0, weight), 0.0);
	vec3 box = squall_fieldBox(falling, 5.0 * pow(2.3, life.layer));
	float opacity = life.opacity * squall_fineness(falling) * mix(0.36, 0.85, squall_square(life.random.y));
	vec3 head = squall_nearCamera(camera, life.start * box + ownVelocity * life.age + squall_horizontal(carried), box, opacity);
	// A streak is the way that a drop goes while a shutter is open. Far ones stand for many drops.
	vec3 velocity = ownVelocity + squall_horizontal(falling.wind);
	float shutter = (0.028 + 0.022 * life.layer) * min(1.0, 10.0 / length(velocity));
	float width = mix(0.0028, 0.0045, weight) * (1.0 + 1.3 * life.layer) * squall_fineness(falling) * falling.dropSize;
	return SquallStreak(head, -velocity * shutter * sqrt(min(falling.dropSize, 2.0)), width, opacity);
}

SquallSplash squall_fieldSplash(SquallFall falling, SquallCamera camera, SquallLife life) {
	vec3 box = squall_fieldBox(falling, life.id % 3u == 0u ? 11.0 : 26.0);
	// At the height of the box's centre, only the box's sides fade it.
	vec3 point = life.start * box;
	point.y = camera.eye.y + camera.forward.y * box.y * SQUALL_BOX_AHEAD;
	float opacity = 0.6 * squall_fineness(falling) * life.presence;
	point = squall_nearCamera(camera, point, box, opacity);
	return SquallSplash(point.xz, life.age / SQUALL_SPLASH_SECONDS, life.random.xy, opacity, sqrt(falling.dropSize));
}

SquallFlake squall_fieldSnow(SquallFall falling, SquallCamera camera, SquallLife life, vec2 carried) {
	// Snow that falls through rain is sleet: small, wet lumps that drop fast and straight.
	float sleet = squall_saturate(4.0 * falling.rain);
	vec2 sway = sin(life.age * (0.7 + 1.3 * life.random.zw) + SQUALL_TAU * life.random.yx) * 0.22 * (1.0 - 0.8 * sleet);
	vec3 moved = squall_horizontal(carried * mix(0.75, 1.0, life.random.w) + sway);
	moved.y = -life.age * mix(0.7, 1.3, life.random.x) * mix(1.0, 3.2, sleet);
	vec3 box = squall_fieldBox(falling, 4.0 * pow(2.7, life.layer));
	float opacity = 0.95 * life.opacity;
	vec3 centre = squall_nearCamera(camera, life.start * box + moved, box, opacity);

	float radius = mix(0.011, 0.024, life.random.x) * (1.0 + 0.25 * life.layer) * mix(1.0, 0.65, sleet) * squall_fineness(falling);
	radius *= falling.dropSize;
	float pick = life.random.y * 0.999;
	// Dark snow is ash, which has no crystals.
	float ash = squall_ease(0.85, 0.6, squall_luminance(falling.snowTint));
	bool clump = life.random.z < max(max(sleet, 1.01 * ash), 0.2);
	float cell = clump ? SQUALL_FIRST_CLUMP + floor(pick * 4.0) : floor(pick * SQUALL_FIRST_CLUMP);
	// Half of the far layer are swarms, which stand for many flakes.
	if (life.id % 8u > 5u) {
		radius *= 9.0 / max(sqrt(falling.dropSize), 1.0);
		cell = SQUALL_FIRST_SWARM + floor(pick * 4.0);
		opacity *= squall_ease(9.0, 12.0, squall_viewDepth(camera, centre));
	}
	return SquallFlake(centre, radius, cell, life.random.zw, opacity);
}

SquallStreak squall_fieldDust(SquallFall falling, SquallCamera camera, SquallLife life, vec2 carried) {
	vec3 swirlRate = 1.0 + 2.0 * life.random.xzw;
	vec3 swirl = life.age * swirlRate + SQUALL_TAU * life.random.yxz;
	float pace = mix(0.9, 1.6, life.random.w);
	vec3 box = squall_fieldBox(falling, 4.0 * pow(2.2, life.layer));
	float opacity = 0.7 * squall_fineness(falling) * life.opacity;
	vec3 head = squall_nearCamera(camera, life.start * box + squall_horizontal(carried) * pace + 0.25 * sin(swirl), box, opacity);
	vec3 velocity = squall_horizontal(falling.wind) * pace + 0.25 * swirlRate * cos(swirl);
	float shutter = min(0.02 + 0.02 / length(velocity), 0.4 / length(velocity));
	return SquallStreak(head, -velocity * shutter, 0.004 * (1.0 + life.layer), opacity);
}
