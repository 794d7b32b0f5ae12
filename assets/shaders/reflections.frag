// Screen-space reflections: what each level surface would show if it were still water.
// The result is roughly lit, encoded and premultiplied. Alpha is 0 where there is no ray. Otherwise it runs from
// 0.5, where the ray meets only sky or the picture cannot tell, to 1.
#include "depth.glsl"
#include "fog.glsl"
#include "local.glsl"
#include "occlusion.glsl"
#include "reflections.glsl"
#include "shadow.glsl"
#include "surface.glsl"
#ifdef WATER
uniform vec2 size; // of the target
#else
in vec2 uv;
#endif
out vec4 result;

const int STEPS = QUALITY < 2 ? 10 : QUALITY == 2 ? 16 : 48;
const int HALVINGS = QUALITY < 2 ? 3 : 4;

// Metres. A sea mirrors the hills of a far shore. A ray from a joint in paving passes through the next slab, if that is only so much higher.
#ifdef WATER
const float REACH = 5000.0;
const float JOINT = 0.0;
#else
const float REACH = 200.0;
const float JOINT = 0.04;
#endif

// Where a ray first passes into the scene, as a share of its line on the screen, or -1.
// X, Y and the reciprocal of depth all run evenly along such a line. A hit within slant is only the surface itself.
// A ray that goes in under a broad overhang meets an underside that the picture lacks, so the overhang stands for it.
float march(vec3 from, vec3 line, float slant, bool wanted) {
	float before = 0.0;
	float after = -1.0;
	int halvings = 0;
	float overhang = -1.0;
	bool wasBeneath = false;
	// The four rays of a square take their strides out of step, so that between them they miss less.
	vec2 odd = mod(floor(gl_FragCoord.xy), 2.0);
	float stagger = 0.5 * abs(odd.x - odd.y) + 0.25 * odd.y;
	for (float i = 1.0; ; i++) {
		// Stride out until the ray is behind something, then halve back to where it went in.
		float along = (i - stagger) * (1.0 / float(STEPS));
		float t = after < 0.0 ? min(along * (0.3 + 0.7 * along), 1.0) : 0.5 * (before + after);
		vec3 p = from + line * t;
		float depth = sceneDepth(p.xy);
		float behind = 1.0 / p.z - depth;
		float thickness = 1.5 * abs(1.06 / p.z - 1.0 / (from.z + line.z * before));
		bool inside = behind > slant && (after >= 0.0 || behind < thickness);
		bool beneath = behind > slant && depth * from.z > 1.0;
		if (beneath && wasBeneath && overhang < 0.0) overhang = before;
		wasBeneath = beneath;
		if (inside) after = t;
		else before = t;
		if (after >= 0.0) halvings++;
		if (!wanted || halvings > HALVINGS || (after < 0.0 && t >= 1.0)) break;
	}
	if (after < 0.0) after = overhang;
	return wanted ? after : -1.0;
}

// A surface's colour, with its shade but without lamps or weather. offset leads to it from the eye.
vec3 roughlyLit(SquallSurface s, vec3 offset) {
	vec2 shares = lightShares(frame.eye + offset);
	float key = shares.x * squall_saturate(dot(s.normal, frame.key));
#ifdef SHADOW
	key *= roughlySunlit(offset, s.normal);
#endif
	float sky = shares.y * (QUALITY == 0 ? 0.8 : skySeen(frame.eye + offset, s.normal));
	return 0.9 * s.albedo * (ambientLight(s.normal) * sky + light.key * key) + s.emissive * light.lampExposure;
}

void main() {
#ifdef WATER
	// Water is not in the geometry buffer, so its meshes are drawn here.
	vec2 pixel = gl_FragCoord.xy * frame.resolution / size;
	float depth = 1.0 / gl_FragCoord.w;
	if (depth > sceneDepth(pixel)) discard;
	bool level = true;
#else
	vec2 pixel = floor(uv * frame.resolution - 0.25) + 0.5;
	float depth = sceneDepth(pixel);
	SquallSurface here = unpackSurface(geometryAt(pixel));
	bool level = here.normal.y > 0.9 && squall_grassiness(here) < 0.9;
#endif
	vec3 ray = viewRay(pixel);
	vec3 direction = normalize(ray * vec3(1.0, -1.0, 1.0));
	level = level && direction.y > 0.0;

	// Project the reflected ray on to the screen, and cut it off at the picture's edge.
	float toward = dot(direction, frame.forward);
	float reach = min(max(REACH, 2.0 * depth), 0.8 * depth / max(-toward, 1e-3));
	vec3 end = ray * depth + direction * reach;
	float nearness = 1.0 / dot(end, frame.forward);
	vec2 endPixel = vec2(dot(end, frame.right), -dot(end, frame.up)) * nearness / frame.pixelSize + 0.5 * frame.resolution;
	vec3 from = vec3(pixel, 1.0 / depth);
	vec3 line = vec3(endPixel, nearness) - from;
	vec2 room = mix(pixel, frame.resolution - pixel, step(0.0, line.xy)) / (abs(line.xy) + 1e-3);
	line *= squall_saturate(min(room.x, room.y));

	float t = march(from, line, 0.02 + (depth * frame.pixelSize + JOINT) / (abs(direction.y) + 0.01), level);
	vec3 p = from + line * max(t, 0.0);
	SquallSurface hit = unpackSurface(geometryAt(p.xy));
	vec3 color = roughlyLit(hit, viewRay(p.xy) * sceneDepth(p.xy));
	float far = abs(1.0 / p.z - depth) / max(abs(toward), 0.3);
	// Level ground cannot be what a puddle shows, and a hit fades towards the top of the picture.
	float confidence = t >= 0.0 && hit.normal.y < 0.98 ? squall_saturate(14.0 * p.y / frame.resolution.y) : 0.0;
	color = mix(fogLight(direction), color, exp(-far * frame.fogDensity * 0.6));
	result = level ? vec4(encodeReflection(color) * confidence, 0.5 + 0.5 * confidence) : vec4(0.0);
}
