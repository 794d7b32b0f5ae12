// Shapes a streak, or with SNOW a flake. With SPLASH a triangle may be a splash instead.
#include "common.glsl"
flat in vec4 tint;
flat in vec3 picture;
in vec2 local;
out vec4 result;

#ifdef SNOW
uniform sampler2D flakes;

float coverage() {
	float flake = textureLod(flakes, (picture.xy + 0.5 + 0.5 * local) / vec2(8.0, 4.0), picture.z).r;
	// Seen small, a lacy crystal is a bright speck, not a grey one.
	return saturate(flake * (1.0 + 0.35 * picture.z)) * saturate(4.0 - 4.0 * dot(local, local));
}
#else
// Droplets fly out and fall back, above a ring that spreads.
float crown(float age, float seed) {
	vec2 p = local + vec2(0.0, 0.4);
	float sum = 0.3 * saturate(1.0 - 5.0 * abs(length(p * vec2(1.0, 3.0)) - 0.15 - 0.65 * age));
	for (int i = 0; i < 4; i++) {
		vec2 chance = fract(seed * vec2(37 + 22 * i, 91 - 17 * i));
		float lean = (float(i) - 2.0 + chance.x) * 0.4;
		vec2 to = p - vec2(lean * (0.25 + 0.8 * age), (1.0 + 2.8 * chance.y) * age * (1.2 - age) + 0.05);
		to.x -= lean * to.y;
		sum += saturate(1.2 - dot(to, to * vec2(170.0, 30.0)));
	}
	return min(sum, 1.0) * (1.0 - age * age) * saturate(0.3 + 4.0 * age);
}

float coverage() {
#ifdef SPLASH
	if (picture.z > 0.5) return crown(picture.x, picture.y);
#endif
	return saturate(1.0 - local.y - abs(local.x)) * saturate(local.y * 7.0) * 1.3;
}
#endif

void main() { result = tint * coverage(); }
