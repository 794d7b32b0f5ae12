// Fine streaks of distant rain or, with DRIFT, billows that the wind carries past.
#include "depth.glsl"
#include "fall.glsl"
uniform float radius;
uniform sampler2D noiseMap;
in vec4 tint;
in vec3 position;
in vec3 surface;
out vec4 result;

#ifdef DRIFT
// Two patterns take turns, each blown for ten seconds from where it began.
float billows(float shift) {
	float lived = fract(frame.motion / 10.0 + shift);
	vec2 p = position.xz - 1.3 * carriedFor(lived * 10.0);
	float noise = textureLod(noiseMap, (p + position.y * vec2(2.3, -1.9)) / (5.0 * radius) + shift, 0.0).a;
	return (noise - 0.5) * min(lived, 1.0 - lived) * 2.0;
}

float coverage() {
	float behind = saturate((sceneDepth(gl_FragCoord.xy) - viewDepth(position)) / (0.6 * radius));
	return saturate(0.4 + 3.5 * (billows(0.0) + billows(0.5))) * behind / (1.0 + square(max(position.y - frame.fogBase, 0.0) / radius));
}
#else
// Columns about two pixels wide, each with dashes of its own length, speed and brightness.
float coverage() {
	float across = surface.x * floor(TAU / (1.9 * frame.pixelSize * max(1.0, frame.resolution.y / 1080.0)));
	uint column = scramble(uint(across));
	vec4 random = unpackBytes(column);
	float along = (surface.y + frame.motion * (6.0 + 4.0 * random.x)) * (0.7 + 0.9 * random.y) + 512.0 + random.z;
	float bright = float(int((column + uint(along)) * 0x9e3779b9u >> 24)) / 255.0;
	vec2 within = 1.0 - abs(2.0 * fract(vec2(across, along)) - 1.0);
	return within.x * within.y * square(square(bright)) + 0.06;
}
#endif

void main() { result = tint * (coverage() * overridden(saturate(0.7 * surface.z), position)); }
