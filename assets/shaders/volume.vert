// The drops of one volume, as the pool placed them. With SNOW they are flakes.
#include "drop.glsl"
layout(location = 0) in vec4 drop; // position and opacity
uniform vec3 velocity;
uniform vec2 span;   // the box's bottom and top
uniform float scale; // drops grow with their box, since their number does not

void main() {
	vec4 random = random4(uint(gl_VertexID / 3), 2u);
#ifdef SNOW
	flake(drop.xyz, mix(0.022, 0.04, random.x) * scale, floor(random.y * 0.999 * SWARMS), random.zw, drop.w);
#else
	// A drop that has met a surface is its own splash, for a while. On the box's floor it lands early to have the time.
	const float SPLASH_SECONDS = 0.3;
	float surface = roughHeight(drop.xz), landing = max(surface, span.x - velocity.y * SPLASH_SECONDS);
	float since = (drop.y - landing) / velocity.y;
	bool lands = surface > span.x - 1.0 && surface < span.y && overridden(0.0, drop.xyz) < 0.5;
	if (lands && since > 0.0 && since < SPLASH_SECONDS) {
		splash(drop.xz - velocity.xz * since, since / SPLASH_SECONDS, random.zw, 0.75);
	} else {
		vec3 trail = -normalize(velocity) * mix(0.4, 0.7, random.x) * scale;
		streak(drop.xyz, trail, 0.01 * scale, litWater(drop.xyz), drop.w * mix(0.4, 0.85, random.y));
	}
#endif
}
