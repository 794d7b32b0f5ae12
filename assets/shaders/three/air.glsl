// What the entry points of drops, bolts and particles read in three.js, in place of the viewport's blocks.
#include "../weather/field.gdshaderinc"
#include "../weather/lighting.gdshaderinc"

struct Lamp {
	vec3 position;
	float falloff;
	vec3 color;
};

// The scene's own fog. A Fog gives near and far, and a FogExp2 the density.
struct SceneFog {
	vec3 color;
	float near;
	float far;
	float density;
};

uniform SquallCamera camera;
uniform SquallFall fall;
uniform SquallLighting lighting;
uniform SquallShelter squallShelter;
uniform sampler2D squallShelterHeights;
uniform SceneFog sceneFog;
uniform float weatherFogDensity;
uniform vec4 carried[SQUALL_CARRIED_STEPS];
uniform Lamp lamps[LAMPS];

#define shelterHeights squallShelterHeights

SquallCamera sceneCamera() { return camera; }
SquallFall sceneFall() { return fall; }
SquallLighting sceneLighting() { return lighting; }
SquallShelter sceneShelter() { return squallShelter; }

#ifdef VERTEX_SHADER
vec4 toClip(vec3 point) { return projectionMatrix * viewMatrix * vec4(point, 1.0); }
#endif

vec2 carriedFor(float age) {
	float steps = age * SQUALL_CARRIED_RATE;
	return mix(carried[int(steps)].xy, carried[int(steps) + 1].xy, fract(steps));
}

float fogDensity() { return weatherFogDensity; }
float fogBase() { return camera.eye.y; }
vec3 fogLight(vec3 direction) { return sceneFog.color; }

float fogClarity(vec3 direction, float far) {
	return exp(-squall_square(sceneFog.density * far)) * squall_ease(sceneFog.far, sceneFog.near, far);
}

vec3 lampGlow(vec3 point) {
	vec3 sum = vec3(0.0);
	vec3 toward;
	for (int i = 0; i < LAMPS; i++) sum += lamps[i].color * squall_lampStrength(lamps[i].position, lamps[i].falloff, point, toward);
	return squall_lampGlow(sum);
}

// The scene's depth cannot be read, so everything is as far as the sky.
float sceneDepth(vec2 pixel) { return 1e6; }
