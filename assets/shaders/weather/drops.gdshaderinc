// Makes a streak, a splash or a flake into one triangle. Corners are numbered 0, 1 and 2.
#include "camera.gdshaderinc"
#include "flakes.gdshaderinc"
#include "shelter.gdshaderinc"

const float SQUALL_SPLASH_SECONDS = 0.3;

// A sliver that tapers from its head back along a trail.
struct SquallStreak {
	vec3 head;
	vec3 trail;
	float width;
	float opacity;
};

// A crown of droplets where rain has landed on the highest surface at a spot.
struct SquallSplash {
	vec2 spot;
	float age; // from 0 to 1
	vec2 random;
	float opacity;
	float scale;
};

// A flake that faces the camera, and turns and tips over as the clock runs.
struct SquallFlake {
	vec3 centre;
	float radius;
	float cell; // of the flakes' texture
	vec2 random;
	float opacity;
};

// One corner of a triangle, for the host to light, fog and project.
struct SquallCorner {
	vec3 centre;
	vec3 offset;
	float opacity;
	float hides;  // the share of what is behind that it covers; the rest of its light only adds
	vec2 local;   // where the corner is in the drop's picture
	vec3 picture; // a flake's cell and level of detail; a splash's age and seed, with z = 1
};

// A corner of the triangle that encloses the unit disc.
vec2 squall_discCorner(int corner) { return corner == 0 ? vec2(0.0, 2.0) : vec2(corner == 1 ? -1.732 : 1.732, -1.0); }

// Drops fade out close to the eye.
float squall_nearFade(SquallCamera camera, vec3 point) { return squall_ease(0.4, 1.2, squall_viewDepth(camera, point)); }

SquallCorner squall_streakCorner(SquallStreak streak, int corner, SquallCamera camera, SquallShelter cover, sampler2D heightMap) {
	// A far one thins less than is true.
	float width = sqrt(streak.width * max(streak.width, 0.0014 * squall_viewDepth(camera, streak.head)));
	// One that is thinner than a pixel fades instead, so a small picture is no brighter than a large one.
	float drawn = max(width, 1.25 * squall_pixelAt(camera, streak.head));
	vec3 side = normalize(cross(streak.trail, streak.head - camera.eye) + 1e-6) * drawn;
	vec2 local = corner == 0 ? vec2(0.0, 1.0) : vec2(corner == 1 ? -1.0 : 1.0, 0.0);
	float opacity = streak.opacity * width / drawn * squall_nearFade(camera, streak.head);
	opacity *= squall_reaches(cover, heightMap, streak.head, streak.head + streak.trail);
	return SquallCorner(streak.head, side * local.x + streak.trail * local.y, opacity, 0.7, local, vec3(0.0));
}

SquallCorner squall_splashCorner(SquallSplash splash, int corner, SquallCamera camera, SquallShelter cover, sampler2D heightMap) {
	vec3 texel = squall_shelterTexel(cover, splash.spot);
	vec4 h = squall_cellHeights(cover, heightMap, texel);
	vec3 foot = vec3(splash.spot.x, squall_blendCorners(h, texel), splash.spot.y);
	vec3 normal = vec3(h.x + h.z - h.y - h.w, 2.0 * texel.z, h.x + h.y - h.z - h.w);
	// Beside a wall the heights climb through thin air, and a coarse grid's float above the ground.
	bool grounded = squall_onOneSurface(h, texel) && texel.z <= 0.5 && squall_isFlat(cover, heightMap, floor(texel.xy));
	bool facesEye = dot(normal, camera.eye - foot) > 0.0;
	// From under a roof, one that is overhead could only show by poking through it.
	bool inSight = camera.eye.y > min(foot.y, squall_roughHeight(cover, heightMap, camera.eye.xz));

	// It is drawn a little nearer than it is, so that the ground does not cut it. No wall may stand there.
	float size = mix(0.07, 0.13, splash.random.x) * splash.scale;
	vec3 centre = foot + camera.up * (0.4 * size) + normalize(camera.eye - foot) * size;
	vec2 across = camera.right.xz * size;
	vec2 nearer = 2.0 * centre.xz - splash.spot;
	float wall = max(squall_roughHeight(cover, heightMap, nearer - across), squall_roughHeight(cover, heightMap, nearer + across));
	float open = step(wall, foot.y + 0.5) * squall_pastLee(cover, heightMap, foot);

	float opacity = grounded && facesEye && inSight ? splash.opacity : 0.0;
	opacity *= squall_withBoxes(cover, open, foot + vec3(0.0, 0.05, 0.0));
	opacity *= squall_saturate(0.4 * size / squall_pixelAt(camera, centre)) * squall_nearFade(camera, centre);
	vec2 local = squall_discCorner(corner);
	vec3 offset = (camera.right * local.x + camera.up * local.y) * size;
	return SquallCorner(centre, offset, opacity, 0.6, local, vec3(splash.age, splash.random.y, 1.0));
}

SquallCorner squall_flakeCorner(SquallFlake flake, int corner, float clock, SquallCamera camera, SquallShelter cover, sampler2D heightMap) {
	float pixel = squall_pixelAt(camera, flake.centre);
	float drawn = max(flake.radius, 1.3 * pixel);
	// It spins (x) and tips (y) a whole number of times in each loop of the clock.
	vec2 turns = floor(flake.random * vec2(36.0, 14.0) + vec2(-18.0, 8.0));
	vec2 angles = SQUALL_TAU * (flake.random.yx + clock / SQUALL_LOOP_SECONDS * turns);
	float tipped = mix(1.0, 0.35 + 0.65 * abs(cos(angles.y)), squall_ease(2.0, 5.0, drawn / pixel));
	vec2 local = squall_discCorner(corner);
	vec2 turned = squall_rotation(angles.x) * (local * vec2(1.0, flake.cell < SQUALL_FIRST_SWARM ? tipped : 1.0)) * drawn;

	vec3 across = camera.right * drawn;
	float opacity = flake.opacity * squall_square(flake.radius / drawn) * squall_nearFade(camera, flake.centre);
	opacity *= squall_reaches(cover, heightMap, flake.centre - across, flake.centre + across);
	float detail = clamp(round(log2(32.0 * pixel / drawn)), 0.0, 4.0);
	vec3 picture = vec3(mod(flake.cell, SQUALL_FLAKE_CELLS.x), floor(flake.cell / SQUALL_FLAKE_CELLS.x), detail);
	return SquallCorner(flake.centre, camera.right * turned.x + camera.up * turned.y, opacity, 1.0, local, picture);
}

// The rest give a fragment's coverage, from its corners' local and picture.

float squall_streakCoverage(vec2 local) { return squall_saturate(1.0 - local.y - abs(local.x)) * squall_saturate(local.y * 7.0) * 1.3; }

// Droplets fly out and fall back, above a ring that spreads.
float squall_splashCoverage(vec2 local, vec3 picture) {
	float age = picture.x;
	vec2 p = local + vec2(0.0, 0.4);
	float sum = 0.3 * squall_saturate(1.0 - 5.0 * abs(length(p * vec2(1.0, 3.0)) - 0.15 - 0.65 * age));
	for (int i = 0; i < 4; i++) {
		vec2 chance = fract(picture.y * vec2(float(37 + 22 * i), float(91 - 17 * i)));
		float lean = (float(i) - 2.0 + chance.x) * 0.4;
		vec2 droplet = vec2(lean * (0.25 + 0.8 * age), (1.0 + 2.8 * chance.y) * age * (1.2 - age) + 0.05);
		vec2 to = p - droplet;
		to.x -= lean * to.y;
		sum += squall_saturate(1.2 - dot(to, to * vec2(170.0, 30.0)));
	}
	return min(sum, 1.0) * (1.0 - age * age) * squall_saturate(0.3 + 4.0 * age);
}

float squall_flakeCoverage(sampler2D flakeTexture, vec2 local, vec3 picture) {
	float flake = textureLod(flakeTexture, (picture.xy + 0.5 + 0.5 * local) / SQUALL_FLAKE_CELLS, picture.z).r;
	// Seen small, a lacy crystal is a bright speck, not a grey one.
	return squall_saturate(flake * (1.0 + 0.35 * picture.z)) * squall_saturate(4.0 - 4.0 * dot(local, local));
}
