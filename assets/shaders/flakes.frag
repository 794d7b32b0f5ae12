// The pictures of snow, drawn once, in 8 × 4 cells: 24 crystals, 4 clumps and 4 swarms.
#include "common.glsl"
in vec2 uv;
out vec4 result;

float toRay(vec2 p, vec2 from, vec2 heading, float size) {
	return length(p - from - heading * clamp(dot(p - from, heading), 0.0, size));
}

// Six arms, each with side branches and perhaps a plate at its tip, round a plate that may be hollow.
float crystal(vec2 p, vec2 cell) {
	vec4 body = cellRandom(cell, 1);
	float angle = abs(mod(atan(p.y, p.x + 1e-6), PI / 3.0) - PI / 6.0);
	p = length(p) * vec2(cos(angle), sin(angle));
	const vec2 BRANCH = vec2(0.5, 0.866), SIDE = vec2(0.866, 0.5);
	float away = toRay(p, vec2(0.0), vec2(1.0, 0.0), 0.8) - mix(0.025, 0.06, body.x);
	for (int i = 0; i < 3; i++) {
		vec4 twig = cellRandom(cell, 2 + i);
		float from = 0.24 + 0.18 * float(i) + 0.08 * twig.x;
		if (twig.z > 0.2) away = min(away, toRay(p, vec2(from, 0.0), BRANCH, mix(0.3, 1.0, twig.y) * min(0.7 * from, 0.92 - from)) - mix(0.018, 0.04, twig.w));
	}
	float plate = dot(p, SIDE) - mix(0.08, 0.48, body.y * body.y);
	away = min(away, body.z > 0.5 ? abs(plate) - 0.03 : plate);
	vec2 tip = abs(p - vec2(0.72, 0.0));
	if (body.w > 0.6) away = min(away, max(dot(tip, SIDE), tip.y) - 0.3 * (body.w - 0.55));
	return max(ease(0.025, -0.015, away), 0.3 * ease(0.25, 0.0, away) * ease(0.95, 0.6, length(p)));
}

// Soft dots, either heaped into one lump or scattered.
float dots(vec2 p, vec2 cell, float spread, float radius) {
	float sum = 0.0;
	for (int i = 0; i < 6; i++) {
		vec4 dot_ = cellRandom(cell, 10 + i);
		sum += ease(radius * mix(0.65, 1.0, dot_.z), 0.25 * radius, length(p - (spiral(i, 6) + 0.5 * (dot_.xy - 0.5)) * spread));
	}
	return saturate(sum);
}

void main() {
	vec2 cell = floor(uv * vec2(8.0, 4.0)), p = fract(uv * vec2(8.0, 4.0)) * 2.0 - 1.0;
	result = vec4(cell.y < 3.0 ? crystal(p, cell) : cell.x < 4.0 ? dots(p, cell, 0.36, 0.5) : dots(p, cell, 0.8, 0.11));
}
