// The veil: a tube round the camera, beyond the single drops, that stands for the rest of the rain.
#include "camera.gdshaderinc"

const int SQUALL_VEIL_SIDES = 32;
const int SQUALL_VEIL_RINGS = 4;
const float SQUALL_VEIL_RADIUS = 22.0;

struct SquallVeilVertex {
	vec3 point;
	vec2 sheet; // columns round the tube, and metres up it
	float opacity;
};

// One of the tube's vertices, of which each quad has six. The tube leans with the wind.
SquallVeilVertex squall_veilVertex(int index, SquallCamera camera, vec2 wind, float clock, sampler2D noiseTexture) {
	int quad = index / 6;
	int corner = index % 6;
	int side = quad % SQUALL_VEIL_SIDES + (corner == 1 || corner == 2 || corner == 4 ? 1 : 0);
	int ring = quad / SQUALL_VEIL_SIDES + (corner == 2 || corner > 3 ? 1 : 0);
	float turn = float(side) / float(SQUALL_VEIL_SIDES);
	float level = float(ring) / float(SQUALL_VEIL_RINGS) * 2.0 - 1.0;
	float rise = 1.3 * SQUALL_VEIL_RADIUS * level;

	vec3 axis = normalize(vec3(-wind.x, 8.0, -wind.y));
	vec3 outward = vec3(cos(SQUALL_TAU * turn), 0.0, sin(SQUALL_TAU * turn));
	outward -= (axis + vec3(0.0, 1.0, 0.0)) * dot(outward, axis) / (1.0 + axis.y); // tilts it with the axis
	vec3 point = camera.eye + outward * SQUALL_VEIL_RADIUS + axis * rise;

	float columns = floor(SQUALL_TAU / (1.9 * squall_finestPixel(camera)));
	// Gusts bunch the rain into curtains, which fall with it.
	float curtain = textureLod(noiseTexture, vec2(turn, rise / 400.0 + clock / 30.0), 0.0).g;
	float opacity = 0.55 * squall_ease(1.0, 0.5, abs(level)) * squall_saturate(0.7 + 2.5 * (curtain - 0.5));
	return SquallVeilVertex(point, vec2(turn * columns, rise), opacity);
}

// Columns about two pixels wide, each with dashes of its own length, speed and brightness.
float squall_veilCoverage(vec2 sheet, float clock) {
	float column = floor(sheet.x);
	float random = fract(fract(column * 0.1031) * (column * 0.37 + 33.3));
	float speed = 6.0 + 4.0 * random;
	float dashes = (sheet.y + clock * speed) * (0.7 + 0.9 * fract(random * 17.0));
	float brightness = fract(random * 91.0 + floor(dashes) * (0.3 + 0.4 * random));
	vec2 within = 1.0 - abs(2.0 * fract(vec2(sheet.x, dashes)) - 1.0);
	return within.x * within.y * squall_square(squall_square(brightness)) + 0.05;
}
