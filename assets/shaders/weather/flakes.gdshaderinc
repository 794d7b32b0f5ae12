// The flakes' texture, which a host draws once: 24 crystals, 4 clumps and 4 swarms of distant flakes.
#include "common.gdshaderinc"

const vec2 SQUALL_FLAKE_CELLS = vec2(8.0, 4.0);
const float SQUALL_FIRST_CLUMP = 24.0;
const float SQUALL_FIRST_SWARM = 28.0;

float squall_distanceToSegment(vec2 p, vec2 from, vec2 heading, float size) {
	return length(p - from - heading * clamp(dot(p - from, heading), 0.0, size));
}

// Six arms, each with side branches and perhaps a plate at its tip, round a plate that may be hollow.
float squall_crystal(vec2 p, vec2 cell) {
	// Fold the picture on to one half of one arm, which lies along X.
	float angle = abs(mod(atan(p.y, p.x + 1e-6), SQUALL_PI / 3.0) - SQUALL_PI / 6.0);
	p = length(p) * vec2(cos(angle), sin(angle));
	vec2 branchHeading = vec2(0.5, 0.866);
	vec2 hexagonSide = vec2(0.866, 0.5);

	vec4 body = squall_cellRandom(cell, 1);
	float away = squall_distanceToSegment(p, vec2(0.0), vec2(1.0, 0.0), 0.8) - mix(0.025, 0.06, body.x);
	for (int i = 0; i < 3; i++) {
		vec4 branch = squall_cellRandom(cell, 2 + i);
		float root = 0.24 + 0.18 * float(i) + 0.08 * branch.x;
		float size = mix(0.3, 1.0, branch.y) * min(0.7 * root, 0.92 - root);
		if (branch.z > 0.2) {
			away = min(away, squall_distanceToSegment(p, vec2(root, 0.0), branchHeading, size) - mix(0.018, 0.04, branch.w));
		}
	}
	float plate = dot(p, hexagonSide) - mix(0.08, 0.48, body.y * body.y);
	away = min(away, body.z > 0.5 ? abs(plate) - 0.03 : plate);
	if (body.w > 0.6) {
		vec2 tip = abs(p - vec2(0.72, 0.0));
		away = min(away, max(dot(tip, hexagonSide), tip.y) - 0.3 * (body.w - 0.55));
	}
	float halo = 0.3 * squall_ease(0.25, 0.0, away) * squall_ease(0.95, 0.6, length(p));
	return max(squall_ease(0.025, -0.015, away), halo);
}

// Soft dots, either heaped into one lump or scattered.
float squall_dots(vec2 p, vec2 cell, float spread, float radius) {
	float sum = 0.0;
	for (int i = 0; i < 6; i++) {
		vec4 random = squall_cellRandom(cell, 10 + i);
		vec2 centre = (squall_spiral(i, 6) + 0.5 * (random.xy - 0.5)) * spread;
		sum += squall_ease(radius * mix(0.65, 1.0, random.z), 0.25 * radius, length(p - centre));
	}
	return squall_saturate(sum);
}

float squall_flakesTexel(vec2 at) {
	vec2 cell = floor(at * SQUALL_FLAKE_CELLS);
	vec2 p = fract(at * SQUALL_FLAKE_CELLS) * 2.0 - 1.0;
	float index = cell.x + cell.y * SQUALL_FLAKE_CELLS.x;
	if (index < SQUALL_FIRST_CLUMP) {
		return squall_crystal(p, cell);
	}
	return index < SQUALL_FIRST_SWARM ? squall_dots(p, cell, 0.36, 0.5) : squall_dots(p, cell, 0.8, 0.11);
}
