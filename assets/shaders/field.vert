// What falls over the whole place: RAIN, SPLASH, SNOW or DUST, one triangle each.
// Every one belongs to a lattice of boxes fixed in the world, and the copy nearest to a point
// ahead of the camera is drawn. Three sizes of box give density close by and depth further off.
#include "drop.glsl"
uniform float count; // the last one carries the fraction, as opacity

struct Life {
	float age;     // seconds
	float opacity; // it fades in and out
	vec3 start;    // from 0 to 1 across its box
	vec4 random;
};

// Each one starts again somewhere else after a span that divides two minutes.
Life lifeOf(uint id, float span) {
	float clock = frame.motion / span + fract(float(id % 4096u) * 0.618034 + float(id / 4096u) * 0.0137), lived = fract(clock);
	uint hash = scramble(id + scramble(uint(clock) % uint(120.0 / span + 0.5) + uint(fall.seed)));
	uint more = scramble(hash);
	vec3 start = vec3(uvec3(hash & 0xffffu, hash >> 16, more & 0xffffu)) / 65536.0;
	return Life(lived * span, saturate(10.0 * min(lived, 1.0 - lived)) * saturate(count - float(id)), start, random4(more, 1u));
}

// The copy of a point that lies in the box ahead of the camera. It fades towards the box's sides.
vec3 nearCamera(vec3 point, vec3 box, inout float opacity) {
	vec3 centre = frame.eye + frame.forward * box * 0.47;
	vec3 within = fract((point - centre) / box + 0.5) - 0.5, edge = abs(within);
	opacity *= ease(0.5, 0.43, max(edge.x, max(edge.y, edge.z)));
	return centre + within * box;
}

vec3 boxOf(float side) { return side * fall.reach * vec3(1.0, 0.62, 1.0); }

vec3 flat3(vec2 xz) { return vec3(xz.x, 0.0, xz.y); }

void main() {
	uint id = uint(gl_VertexID / 3);
	// Of each eight, one is near, three are in the middle and four are far.
	float layer = id % 8u == 0u ? 0.0 : id % 8u < 4u ? 1.0 : 2.0;
	// The many more of the best quality are finer, so that the weather is no heavier.
	float fine = min(1.0, 1.5 / square(fall.reach));
#if defined(RAIN)
	Life life = lifeOf(id, 2.0);
	float weight = 0.55 * life.random.x + 0.45 * frame.rain, speed = mix(4.0, 9.0, weight);
	vec3 box = boxOf(5.0 * pow(2.3, layer)), stray = flat3(life.random.zw - 0.5) * 0.5 - vec3(0.0, speed, 0.0);
	vec3 head = nearCamera(life.start * box + stray * life.age + flat3(carriedFor(life.age)), box, life.opacity);
	// A streak is the way that a drop goes while a shutter is open. Far ones stand for many drops.
	vec3 velocity = stray + flat3(fall.wind);
	vec3 trail = -velocity * ((0.028 + 0.022 * layer) * min(1.0, 10.0 / length(velocity)));
	float opacity = life.opacity * fine * mix(0.36, 0.85, life.random.y * life.random.y);
	streak(head, trail, mix(0.0028, 0.0045, weight) * (1.0 + 1.3 * layer) * fine, litWater(head), opacity);
#elif defined(SPLASH)
	const float SPAN = 0.3;
	Life life = lifeOf(id, SPAN);
	vec3 box = boxOf(id % 3u == 0u ? 11.0 : 26.0);
	float opacity = 0.6 * fine * saturate(count - float(id));
	vec3 spot = nearCamera(vec3(life.start.x * box.x, frame.eye.y + frame.forward.y * box.y * 0.47, life.start.z * box.z), box, opacity);
	splash(spot.xz, life.age / SPAN, life.random.xy, opacity);
#elif defined(SNOW)
	Life life = lifeOf(id, 10.0);
	// Snow that falls through rain is sleet: small, wet lumps that drop fast and straight.
	float sleet = saturate(4.0 * frame.rain);
	vec3 box = boxOf(4.0 * pow(2.7, layer));
	vec2 drift = sin(life.age * (0.7 + 1.3 * life.random.zw) + TAU * life.random.yx) * 0.22 * (1.0 - 0.8 * sleet);
	vec3 moved = flat3(carriedFor(life.age) * mix(0.75, 1.0, life.random.w) + drift);
	moved.y = -life.age * mix(0.7, 1.3, life.random.x) * mix(1.0, 3.2, sleet);
	vec3 centre = nearCamera(life.start * box + moved, box, life.opacity);
	float radius = mix(0.011, 0.024, life.random.x) * (1.0 + 0.25 * layer) * mix(1.0, 0.65, sleet) * fine, pick = life.random.y * 0.999;
	float cell = life.random.z < max(sleet, 0.2) ? CLUMPS + floor(pick * 4.0) : floor(pick * CRYSTALS);
	if (id % 8u > 5u) {
		radius *= 9.0;
		cell = SWARMS + floor(pick * 4.0);
		life.opacity *= ease(9.0, 12.0, viewDepth(centre));
	}
	flake(centre, radius, cell, life.random.zw, 0.95 * life.opacity);
#else
	Life life = lifeOf(id, 4.0);
	vec3 box = boxOf(4.0 * pow(2.2, layer));
	vec3 rate = 1.0 + 2.0 * life.random.xzw, phase = life.age * rate + TAU * life.random.yxz;
	float pace = mix(0.9, 1.6, life.random.w);
	vec3 head = nearCamera(life.start * box + flat3(carriedFor(life.age)) * pace + 0.25 * sin(phase), box, life.opacity);
	vec3 velocity = flat3(fall.wind) * pace + 0.25 * rate * cos(phase);
	vec3 color = dustLight(normalize(head - frame.eye)) * mix(0.35, 1.5, life.random.y) + 0.3 * lampGlow(head);
	streak(head, -velocity * min(0.02 + 0.02 / length(velocity), 0.4 / length(velocity)), 0.004 * (1.0 + layer), color, 0.7 * fine * life.opacity);
#endif
}
