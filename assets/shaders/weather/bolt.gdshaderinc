// A bolt of lightning. Each segment is a band that is widened sideways on the screen.
// Segments run downwards, so their bands meet edge to edge and the glow has no seams.
#include "camera.gdshaderinc"

struct SquallBoltSegment {
	vec3 foot; // where the bolt strikes; from and to are measured from there
	vec3 from;
	vec3 to;
	float weight; // 1 for the main channel, and less for a branch
	float scale;  // fits the bolt beneath a storm's own cloud; otherwise 1
};

struct SquallBoltCorner {
	vec3 point;
	float across; // -1 or 1
	vec3 look;    // the core's half width as a share of the band's, the core's light, and the glow's
};

// The half width of the main channel's glow, so many metres away.
float squall_boltBand(float far) { return 0.022 * far + min(9.0, 0.09 * far); }

// A bolt is pressed into an upright plane that faces the eye, and this is that plane's level direction.
// A segment that came towards the eye would otherwise run level on the screen, and have no band.
vec3 squall_boltSide(vec3 foot, vec3 eye) { return normalize(cross(foot - eye + vec3(1e-3, 0.0, 0.0), vec3(0.0, 1.0, 0.0))); }

// Where a point of a bolt is drawn. Seen from near, its lowest part is drawn smaller, which gives it finer kinks and lower branches.
vec3 squall_boltPoint(SquallBoltSegment segment, vec3 end, vec3 eye) {
	float smallest = clamp(length(segment.foot - eye) / 250.0, 0.1, 1.0);
	vec3 side = squall_boltSide(segment.foot, eye);
	vec3 flattened = side * dot(end, side) + vec3(0.0, end.y, 0.0);
	return segment.foot + flattened * segment.scale * mix(smallest, 1.0, squall_square(end.y / 1000.0));
}

// One of a band's four corners, which are numbered as in a strip.
SquallBoltCorner squall_boltCorner(SquallBoltSegment segment, int corner, SquallCamera camera, float brightness, float fogDensity) {
	vec3 end = corner < 2 ? segment.from : segment.to;
	vec3 point = squall_boltPoint(segment, end, camera.eye);
	vec3 ray = point - camera.eye;
	float far = length(ray);
	float band = squall_boltBand(far) * sqrt(segment.weight);
	vec3 side = squall_boltSide(segment.foot, camera.eye);
	float across = corner % 2 == 0 ? -1.0 : 1.0;

	float core = (0.0009 * far + min(0.5, 0.002 * far)) * segment.weight;
	float drawn = max(core, 0.9 * far * camera.pixelSize);
	// A band that slants is narrower than its sideways width.
	float slant = max(abs(dot(side, normalize(cross(ray, segment.to - segment.from)))), 0.3);
	// It comes out of the cloud by degrees, and is so bright that fog takes little of it.
	float shine = brightness * squall_ease(1000.0, 650.0, end.y) * exp(-0.12 * sqrt(far * fogDensity));
	// The glow dies away towards the foot, where the band is cut off square.
	float glow = 0.9 * shine * segment.weight * squall_saturate(length(point - segment.foot) / band);
	vec3 look = vec3(drawn / (band * slant), 16.0 * shine * sqrt(segment.weight) * core / drawn, glow);
	return SquallBoltCorner(point + side * (band * across), across, look);
}

// The light that a bolt adds: a white core in a violet glow.
vec3 squall_boltLight(float across, vec3 look) {
	float away = abs(across);
	float core = squall_square(squall_saturate(1.0 - away / (1.6 * look.x)));
	float glow = squall_square(1.0 - away) / (1.0 + 5.0 * away);
	return vec3(0.9, 0.92, 1.0) * (core * look.y) + vec3(0.6, 0.6, 1.25) * (glow * look.z);
}

// A corner of the triangle that holds the blaze where a bolt strikes. local runs to 1 at the blaze's rim.
vec3 squall_blazeCorner(vec3 foot, vec2 local, SquallCamera camera) {
	vec3 ray = foot - camera.eye;
	float far = length(ray);
	// It is drawn nearer than it is, so that what it strikes does not cut it.
	float nearer = 1.0 - min(0.2, 4.0 / far);
	return camera.eye + (ray + (camera.right * local.x + camera.up * local.y) * squall_boltBand(far) * 1.3) * nearer;
}

// The light that the blaze adds: a white spot, with sparks round it.
vec3 squall_blazeLight(vec2 local, float seed) {
	float away = length(local);
	float turn = atan(local.y, local.x + 1e-6);
	float sparks = pow(abs(sin(4.5 * turn + seed + sin(3.0 * turn)) * sin(2.5 * turn + 2.0 * seed)), 12.0);
	float spot = 0.02 / (0.001 + away * away);
	float glow = squall_square(squall_saturate(1.0 - away));
	return (vec3(0.9, 0.92, 1.0) * spot * (1.0 + 3.0 * sparks) + vec3(0.3, 0.3, 0.62)) * glow;
}
