// Makes one triangle of a drop, a splash or a flake, for drop.frag.
#include "fall.glsl"
#include "lamps.glsl"

flat out vec4 tint;    // premultiplied
flat out vec3 picture; // a flake's cell and level of detail; a splash's age and seed, with z = 1
out vec2 local;

int corner() { return gl_VertexID % 3; }

// This corner of a triangle round the unit disc.
vec2 roundDisc() { return corner() == 0 ? vec2(0.0, 2.0) : vec2(corner() == 1 ? -1.732 : 1.732, -1.0); }

// Metres that a pixel spans at a point.
float pixelAt(vec3 position) { return viewDepth(position) * finestPixel(); }

vec4 random4(uint id, uint salt) { return unpackBytes(scramble(id + salt * 0x9e3779b9u)); }

// Puts this corner at an offset from a centre, where it is fogged and fades out close to the eye.
void finish(vec3 centre, vec3 offset, vec3 color, float opacity, float cover) {
	vec3 ray = centre - frame.eye;
	float far = length(ray) + 1e-6;
	opacity *= fogClarity(ray / far, far) * ease(0.4, 1.2, viewDepth(centre));
	tint = vec4(color, cover) * opacity;
	gl_Position = opacity > 0.006 ? frame.viewProjection * vec4(centre + offset, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}

// The share of the weather that reaches a thing in the air which spans from one point to another.
float reaches(vec3 from, vec3 to) {
	vec3 middle = 0.5 * (from + to);
	return clearOfRoofs(from) * clearOfRoofs(to) * overridden(step(roughHeight(middle.xz), middle.y) * pastLee(from), middle);
}

vec3 litWater(vec3 position) { return rainLight(normalize(position - frame.eye)) + 1.5 * lampGlow(position); }

// A sliver that tapers from its head back along a trail. Where it is thinner than a pixel it fades
// instead, so a small picture is no brighter than a large one.
void streak(vec3 head, vec3 trail, float width, vec3 color, float opacity) {
	width = sqrt(width * max(width, 0.0014 * viewDepth(head))); // a far one thins less than is true
	float drawn = max(width, 1.25 * pixelAt(head));
	vec3 side = normalize(cross(trail, head - frame.eye) + 1e-6) * drawn;
	local = corner() == 0 ? vec2(0.0, 1.0) : vec2(corner() == 1 ? -1.0 : 1.0, 0.0);
	picture = vec3(0.0);
	finish(head, side * local.x + trail * local.y, color, opacity * width / drawn * reaches(head, head + trail), 0.7);
}

// A crown of droplets where rain has landed on the highest surface at a spot. Its age runs from 0 to 1.
void splash(vec2 spot, float age, vec2 random, float opacity) {
	vec3 texel = shelterTexel(spot);
	vec4 h = cellHeights(texel);
	vec3 foot = vec3(spot.x, blendCorners(h, texel), spot.y);
	// Beside a wall the heights climb through thin air, and a coarse grid's float above the ground.
	vec3 normal = vec3(h.x + h.z - h.y - h.w, 2.0 * texel.z, h.x + h.y - h.z - h.w);
	bool shows = onOneSurface(h, texel) && texel.z <= 0.5 && dot(normal, frame.eye - foot) > 0.0;
	// From under a roof, one that is overhead could only show by poking through it.
	shows = shows && frame.eye.y > min(foot.y, roughHeight(frame.eye.xz));
	float size = mix(0.07, 0.13, random.x);
	local = roundDisc();
	picture = vec3(age, random.y, 1.0);
	// It is drawn a little nearer than it is, so that the ground does not cut it.
	vec3 centre = foot + frame.up * (0.4 * size) + normalize(frame.eye - foot) * size;
	vec2 across = frame.right.xz * size, nearer = 2.0 * centre.xz - spot;
	float room = step(max(roughHeight(nearer - across), roughHeight(nearer + across)), foot.y + 0.5);
	opacity *= float(shows) * overridden(room * pastLee(foot), foot + vec3(0.0, 0.05, 0.0)) * saturate(0.4 * size / pixelAt(centre));
	finish(centre, (frame.right * local.x + frame.up * local.y) * size, litWater(centre), opacity, 0.6);
}

// The cells of flakes.frag: crystals, then clumps, then swarms of distant flakes.
const float CRYSTALS = 24.0, CLUMPS = 24.0, SWARMS = 28.0;

// A flake that faces the camera, and turns and tips over as the clock runs.
void flake(vec3 centre, float radius, float cell, vec2 random, float opacity) {
	float pixel = pixelAt(centre), drawn = max(radius, 1.3 * pixel);
	// Whole turns in two minutes close the loop.
	vec2 angles = TAU * (random.yx + frame.motion / 120.0 * floor(random * vec2(36.0, 14.0) + vec2(-18.0, 8.0)));
	float c = cos(angles.x), s = sin(angles.x), tipped = mix(1.0, 0.35 + 0.65 * abs(cos(angles.y)), ease(2.0, 5.0, drawn / pixel));
	local = roundDisc();
	vec2 turned = mat2(c, s, -s, c) * (local * vec2(1.0, cell < SWARMS ? tipped : 1.0)) * drawn;
	float detail = clamp(round(log2(32.0 * pixel / drawn)), 0.0, 4.0);
	picture = vec3(mod(cell, 8.0), floor(cell / 8.0), detail);
	vec3 view = normalize(centre - frame.eye), across = frame.right * drawn;
	vec3 color = 1.2 * particleLight(view) + 0.6 * fogLight(view) + 1.2 * light.nightSky + 0.7 * lampGlow(centre);
	finish(centre, frame.right * turned.x + frame.up * turned.y, color, opacity * square(radius / drawn) * reaches(centre - across, centre + across), 1.0);
}
