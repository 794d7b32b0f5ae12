// One particle of an emitter, as a quad. The inputs are a Particle of weather/particle.
#include "common.glsl"
#include "fog.glsl"
#include "lamps.glsl"
layout(location = 0) in vec4 body;   // position and size
layout(location = 1) in vec4 motion; // velocity and angle
layout(location = 2) in vec4 color;
layout(location = 3) in float blend;
layout(location = 4) in vec4 bytes;  // of its emitter's index and of its variant

struct Emitter {
	vec4 area;       // its picture's corner and size in the atlas
	vec2 sheet;      // columns and rows
	float texels;    // across one variant
	float aspect;    // height over width
	float billboard; // 0 facing, 1 upright, 2 stretched
	float stretch;
	float own;       // 1 for the author's image
	float tumble;    // 1 for a flat thing, which tips over as it spins
};

#ifdef THREE_EMITTERS
uniform Emitter emitters[THREE_EMITTERS]; // three.js sets plain uniforms, not blocks
#else
layout(std140) uniform Emitters { Emitter emitters[64]; };
#endif

out vec4 tint;         // premultiplied
flat out vec3 haze;    // the light of the fog in front of it, premultiplied
out vec3 place;        // in the atlas, and how far in front of the eye
flat out vec3 picture; // level of detail, 1 for the author's image, and 1 over the depth that it fades across

// The directions in the world of the picture's right and top, each as long as half of its side.
mat2x3 axes(SquallCamera camera, Emitter e, float radius, vec3 view) {
	vec2 size = radius * vec2(mix(1.0, 0.25 + 0.75 * abs(cos(1.7 * motion.w)), e.tumble), e.aspect);
	if (e.billboard > 1.5) {
		vec3 path = (motion.xyz - view * dot(motion.xyz, view)) + 1e-5 * camera.up;
		vec3 top = normalize(path);
		return mat2x3(cross(view, top) * size.x, top * size.y + path * (0.5 * e.stretch));
	}
	vec3 right = camera.right;
	vec3 up = camera.up;
	if (e.billboard > 0.5) {
		up = vec3(0.0, 1.0, 0.0);
		right = normalize(cross(view, up) + 1e-4 * camera.right);
	}
	mat2x3 turned = mat2x3(right, up) * squall_rotation(motion.w);
	return mat2x3(turned[0] * size.x, turned[1] * size.y);
}

void main() {
	SquallCamera camera = sceneCamera();
	SquallLighting lighting = sceneLighting();
	ivec4 numbers = ivec4(bytes * 255.0 + 0.5);
	Emitter e = emitters[numbers.x];
	vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
	vec3 ray = body.xyz - camera.eye;
	float far = length(ray) + 1e-6;
	float depth = squall_viewDepth(camera, body.xyz);
	float pixel = max(depth, 0.01) * camera.pixelSize;
	// One that is smaller than a few pixels fades instead of flickering.
	float radius = max(0.5 * body.w, 1.2 * pixel);
	float alpha = color.a * squall_square(0.5 * body.w / radius) * squall_ease(0.1, 0.3 + radius, depth);
	vec3 view = ray / far;
	vec3 offset = axes(camera, e, radius, view) * corner;
	vec3 position = body.xyz + offset;
	gl_Position = alpha > 0.004 ? toClip(position) : CLIPPED;

	// What covers is lit like a ball, brighter towards the light. What adds is its own light, which fog only dims.
	vec3 normal = normalize(offset);
	vec3 lit = squall_particleLight(lighting, view) * (1.0 + 0.22 * normal.y);
	lit += lighting.key * (0.2 * dot(normal, lighting.toKey)) + 0.5 * lampGlow(body.xyz);
	float clarity = fogClarity(view, far);
	tint = vec4(color.rgb * mix(vec3(lighting.lampExposure), lit, blend) * clarity, blend) * alpha;
	haze = fogLight(view) * ((1.0 - clarity) * blend * alpha);

	int variant = (numbers.z + 256 * numbers.w) % int(e.sheet.x * e.sheet.y + 0.5);
	int columns = int(e.sheet.x + 0.5);
	float detail = floor(clamp(log2(e.texels * pixel / (2.0 * radius)) + 0.5, 0.0, max(log2(e.texels) - 3.0, 0.0)));
	// Keeping half a texel inside stops the next variant from bleeding in.
	vec2 within = 0.5 + vec2(0.5, -0.5) * corner * max(1.0 - exp2(detail) / (e.texels * vec2(1.0, e.aspect)), 0.0);
	place = vec3(e.area.xy + e.area.zw * (vec2(variant % columns, variant / columns) + within) / e.sheet, squall_viewDepth(camera, position));
	picture = vec3(detail, e.own, 1.0 / (0.6 * radius));
}
