// Hail: stones that fall fast, and stones that have landed, which bounce and then lie until they melt.
#include "field.gdshaderinc"

// How long each kind lives before it starts again somewhere else. Each divides the clock's loop.
const float SQUALL_HAIL_SECONDS = 1.0;
const float SQUALL_LANDED_SECONDS = 2.0;

const float SQUALL_GRAVITY = 9.8;
// The share of its speed that a stone keeps at each bounce.
const float SQUALL_REBOUND = 0.5;

struct SquallStone {
	vec3 centre;
	vec3 blur; // how far it moves while a shutter is open
	float radius;
	float opacity;
};

float squall_stoneRadius(SquallFall falling, SquallLife life) {
	return mix(0.008, 0.017, squall_square(life.random.x)) * falling.dropSize * sqrt(squall_fineness(falling));
}

SquallStone squall_fallingStone(SquallFall falling, SquallCamera camera, SquallLife life, vec2 carried, SquallShelter cover, sampler2D heightMap) {
	const float WIND_SHARE = 0.6; // it is too heavy to keep up with the wind
	vec3 ownVelocity = squall_horizontal(life.random.zw - 0.5) - vec3(0.0, mix(12.0, 18.0, life.random.x), 0.0);
	vec3 moved = ownVelocity * life.age + squall_horizontal(carried) * WIND_SHARE;
	vec3 box = squall_fieldBox(falling, 5.0 * pow(2.3, life.layer));
	float opacity = life.opacity;
	vec3 centre = squall_nearCamera(camera, life.start * box + moved, box, opacity);
	vec3 blur = (ownVelocity + squall_horizontal(falling.wind) * WIND_SHARE) * (0.0025 + 0.004 * life.layer);
	float radius = squall_stoneRadius(falling, life) * (0.6 + 0.15 * life.layer);
	vec3 across = camera.right * 2.0 * radius + blur;
	opacity *= squall_reaches(cover, heightMap, centre - across, centre + across);
	return SquallStone(centre, blur, radius, opacity);
}

// In x, the height of a stone that left the ground at a speed, so many seconds ago. In y, the share of its run that it has made.
vec2 squall_bounce(float speed, float age) {
	float flight = 2.0 * speed / SQUALL_GRAVITY;
	float run = squall_saturate(age * (1.0 - SQUALL_REBOUND) / flight);
	float height = 0.0;
	for (int i = 0; i < 3; i++) {
		height = max(height, age * (speed - 0.5 * SQUALL_GRAVITY * age));
		age -= flight;
		speed *= SQUALL_REBOUND;
		flight *= SQUALL_REBOUND;
	}
	return vec2(height, run * (2.0 - run));
}

// In x, the height of the highest surface at a spot. In y, 1 if a stone can rest there.
vec2 squall_restingPlace(SquallShelter cover, sampler2D heightMap, vec2 spot) {
	vec3 texel = squall_shelterTexel(cover, spot);
	vec4 heights = squall_cellHeights(cover, heightMap, texel);
	// Beside a wall the heights climb through thin air, and a coarse grid's float above the ground.
	bool grounded = squall_onOneSurface(heights, texel) && texel.z > 0.0 && texel.z <= 0.5;
	return vec2(squall_blendCorners(heights, texel), grounded ? 1.0 : 0.0);
}

SquallStone squall_landedStone(SquallFall falling, SquallCamera camera, SquallLife life, SquallShelter cover, sampler2D heightMap) {
	vec3 box = squall_fieldBox(falling, life.id % 2u == 0u ? 9.0 : 22.0);
	// At the height of the box's centre, only the box's sides fade it.
	vec3 point = life.start * box;
	point.y = camera.eye.y + camera.forward.y * box.y * SQUALL_BOX_AHEAD;
	float opacity = life.presence * squall_ease(1.0, 0.75, life.age / SQUALL_LANDED_SECONDS);
	vec2 impact = squall_nearCamera(camera, point, box, opacity).xz;

	float speed = mix(1.4, 3.6, life.random.y);
	vec2 run = (life.random.zw - 0.5) * 1.2 + 0.5 * falling.wind / (length(falling.wind) + 6.0);
	vec2 now = squall_bounce(speed, life.age);
	vec2 soon = squall_bounce(speed, life.age + 0.012);
	vec2 spot = impact + run * now.y;
	vec2 struck = squall_restingPlace(cover, heightMap, impact);
	vec2 beneath = squall_restingPlace(cover, heightMap, spot);
	float radius = squall_stoneRadius(falling, life);
	vec3 centre = vec3(spot.x, beneath.x + radius + now.x, spot.y);

	// One that runs under a roof or off its edge is gone.
	opacity *= struck.y * beneath.y * step(abs(beneath.x - struck.x), 0.8);
	// From under a roof, one that is overhead could only show by poking through it.
	opacity *= step(min(beneath.x, squall_roughHeight(cover, heightMap, camera.eye.xz)), camera.eye.y);
	opacity *= squall_withBoxes(cover, squall_pastLee(cover, heightMap, vec3(impact.x, struck.x, impact.y)), centre);
	vec3 blur = squall_horizontal(run) * (soon.y - now.y) + vec3(0.0, soon.x - now.x, 0.0);
	return SquallStone(centre, blur, radius, opacity);
}

// A stone is a disc, drawn out along its blur. In the corner's picture, xy is the way up.
SquallCorner squall_stoneCorner(SquallStone stone, int corner, SquallCamera camera) {
	float drawn = max(stone.radius, 0.9 * squall_pixelAt(camera, stone.centre));
	vec2 blur = vec2(dot(stone.blur, camera.right), dot(stone.blur, camera.up));
	vec2 along = normalize(blur + vec2(0.0, 1e-6));
	vec2 local = squall_discCorner(corner);
	vec2 onScreen = vec2(along.y, -along.x) * local.x * drawn + along * local.y * (drawn + 0.5 * length(blur));
	// One that is smaller than a pixel fades instead.
	float opacity = stone.opacity * squall_square(stone.radius / drawn) * squall_nearFade(camera, stone.centre);
	return SquallCorner(stone.centre, camera.right * onScreen.x + camera.up * onScreen.y, opacity, 1.0, local, vec3(-along.x, along.y, 0.0));
}

// A fragment's premultiplied shade: a ball that is lit from above.
vec4 squall_stoneShade(vec2 local, vec3 picture) {
	float coverage = squall_saturate(2.5 - 2.5 * dot(local, local));
	return vec4(vec3(0.95 + 0.4 * dot(local, picture.xy)), 1.0) * coverage;
}
