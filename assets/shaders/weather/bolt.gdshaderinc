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

// One of a band's four corners, which are numbered as in a strip.
SquallBoltCorner squall_boltCorner(SquallBoltSegment segment, int corner, SquallCamera camera, float brightness, float fogDensity) {
	vec3 end = corner < 2 ? segment.from : segment.to;
	vec3 ray = segment.foot + end * segment.scale - camera.eye;
	float far = length(ray);
	float band = (0.022 * far + 9.0) * sqrt(segment.weight);
	vec3 side = normalize(cross(ray, vec3(0.0, 1.0, 1e-4)));
	float across = corner % 2 == 0 ? -1.0 : 1.0;

	float core = (0.0009 * far + 0.5) * segment.weight;
	float drawn = max(core, 0.9 * far * camera.pixelSize);
	// A band that slants is narrower than its sideways width.
	float slant = max(abs(dot(side, normalize(cross(ray, segment.to - segment.from)))), 0.3);
	// It comes out of the cloud by degrees, and is so bright that fog takes little of it.
	float shine = brightness * squall_ease(1000.0, 650.0, end.y) * exp(-0.12 * sqrt(far * fogDensity));
	vec3 look = vec3(drawn / (band * slant), 16.0 * shine * sqrt(segment.weight) * core / drawn, 0.9 * shine * segment.weight);
	return SquallBoltCorner(segment.foot + end * segment.scale + side * (band * across), across, look);
}

// The light that a bolt adds: a white core in a violet glow.
vec3 squall_boltLight(float across, vec3 look) {
	float away = abs(across);
	float core = squall_square(squall_saturate(1.0 - away / (1.6 * look.x)));
	float glow = squall_square(1.0 - away) / (1.0 + 5.0 * away);
	return vec3(0.9, 0.92, 1.0) * (core * look.y) + vec3(0.6, 0.6, 1.25) * (glow * look.z);
}
