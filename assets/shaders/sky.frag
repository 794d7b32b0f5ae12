// The sky behind the scene: the clouds' picture, and the sun, moon and stars through its gaps.
#include "light.glsl"
uniform sampler2D cloudPicture;
uniform sampler2D noiseMap;
in vec2 uv;
out vec4 result;

// Radii in radians, larger than life.
const float SUN = 0.013, MOON = 0.024;

vec3 sunDisc(vec3 view) {
	float away = length(view - frame.sun) / SUN;
	return light.sunDisc * (30.0 * saturate((1.0 - away) * SUN / frame.pixelSize) + 2.5 / (1.0 + away * away));
}

#ifdef NIGHT
vec3 stars(vec3 view) {
	// Turn with the Earth, about the pole.
	vec3 pole = vec3(0.0, sin(frame.latitude), -cos(frame.latitude));
	vec2 round = vec2(view.x, dot(view, cross(pole, vec3(1.0, 0.0, 0.0))));
	float c = cos(frame.starTurn), s = sin(frame.starTurn);
	vec3 d = vec3(mat2(c, s, -s, c) * round, dot(view, pole)), size = abs(d);
	// One star to a cell, on the faces of a cube.
	vec3 face = size.x > max(size.y, size.z) ? d.yzx : size.y > size.z ? d.zxy : d;
	const float CELLS = 46.0;
	vec2 p = face.xy / abs(face.z) * CELLS;
	vec4 star = cellRandom(floor(p), int(sign(face.z)) + (face.z == d.x ? 3 : face.z == d.y ? 6 : 9));
	float pixels = length(fract(p) - 0.2 - 0.6 * star.xy) * abs(face.z) / (CELLS * max(frame.pixelSize, 0.0007));
	// In a small picture a pixel is much wider than a star, and shares out its light.
	float strength = (0.03 * star.z + 1.1 * square(square(square(square(star.z * star.z))))) * min(square(0.0012 / frame.pixelSize), 1.0);
	return mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.85, 0.7), star.w) * strength * square(saturate(1.25 - 0.7 * pixels));
}

// The moon in front of what is behind it.
vec3 moonOver(vec3 behind, vec3 view) {
	vec3 across = normalize(cross(frame.moon, vec3(0.0, 1.0, 1e-3))), upward = cross(across, frame.moon);
	vec2 p = vec2(dot(view, across), dot(view, upward)) / MOON;
	float away = length(view - frame.moon) / MOON, full = 0.5 - 0.5 * cos(TAU * frame.moonPhase);
	vec2 sunward = normalize(vec2(dot(frame.sun, across), dot(frame.sun, upward)) + 1e-4);
	vec3 lit = vec3(sunward * abs(sin(TAU * frame.moonPhase)), 2.0 * full - 1.0);
	float day = ease(-0.05, 0.2, dot(vec3(p, sqrt(saturate(1.0 - dot(p, p)))), lit));
	float seas = mix(0.5, 1.0, ease(0.38, 0.58, textureLod(noiseMap, p * 0.2 + 0.3, 0.0).a));
	vec3 halo = vec3(0.3, 0.42, 0.7) * full * 0.5 / (2.0 + away * away);
	return halo + mix(behind, vec3(1.0, 1.0, 0.95) * seas * (1.3 * day + 0.012), saturate((1.0 - away) * MOON / frame.pixelSize));
}
#endif

void main() {
	vec4 sky = textureLod(cloudPicture, uv, 0.0);
	result = vec4(sky.rgb, 1.0);
#ifndef OVERCAST
	vec3 view = normalize(viewRay(gl_FragCoord.xy));
	vec3 beyond = sunDisc(view);
#ifdef NIGHT
	beyond += moonOver(stars(view) * ease(-0.08, -0.2, frame.sun.y), view) * ease(0.1, -0.08, frame.sun.y);
#endif
	result.rgb += beyond * sky.a * sqrt(sky.a);
#endif
}
