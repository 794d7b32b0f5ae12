// Distant rain: columns about two pixels wide, each with dashes of its own length, speed and brightness.
#include "shelter.glsl"
in vec4 tint;
in vec3 position;
in vec3 surface;
flat in float clock;
out vec4 result;

void main() {
	float column = floor(surface.x), random = fract(fract(column * 0.1031) * (column * 0.37 + 33.3));
	float along = (surface.y + clock * (6.0 + 4.0 * random)) * (0.7 + 0.9 * fract(random * 17.0));
	float bright = fract(random * 91.0 + floor(along) * (0.3 + 0.4 * random));
	vec2 within = 1.0 - abs(2.0 * fract(vec2(surface.x, along)) - 1.0);
	result = tint * (within.x * within.y * square(square(bright)) + 0.05) * overridden(saturate(0.7 * surface.z), position);
}
