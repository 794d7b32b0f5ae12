// The aurora: curtains that hang round the sky, lowest and brightest towards the pole.
#include "common.gdshaderinc"

// The colour of its light, on the whole.
const vec3 SQUALL_AURORA_GLOW = vec3(0.16, 1.0, 0.42);

// One curtain's light. bearing is in radians, rise is the tangent of the view's elevation, and hem that of the curtain's lower edge.
// Every wave fits a whole number of times round the sky and round the phase, so neither has a seam.
vec3 squall_curtain(float bearing, float rise, float hem, float phase, float seed, sampler2D noiseTexture) {
	// Where the cloth is gathered, more of it lies along the view.
	vec2 folds = vec2(5.0, 13.0) * (bearing + 0.05 * rise) + vec2(3.0, -7.0) * phase + seed * vec2(2.4, 5.1);
	float along = bearing + dot(sin(folds), vec2(0.11, 0.034));
	float gathered = 1.0 + dot(cos(folds), vec2(0.55, 0.44));

	vec3 waves = sin(vec3(2.0, 7.0, 17.0) * along + vec3(1.0, -4.0, 9.0) * phase + seed * vec3(1.9, 4.3, 0.7));
	float edge = hem * exp(dot(waves, vec3(0.5, 0.2, 0.055)) + 0.2 * (1.0 - cos(bearing)));
	vec2 onCloth = vec2(along / SQUALL_TAU, 0.31 * seed + phase / SQUALL_TAU);
	float rays = textureLod(noiseTexture, onCloth, 0.0).b - 0.5;
	float patches = textureLod(noiseTexture, onCloth * vec2(2.0, 1.0), 0.0).a - 0.5;

	// It is sharp below, and fades upwards through green to violet. Bright rays reach higher.
	float height = (rise - edge) / (edge + 0.1);
	float above = max(height, 0.0);
	float green = squall_ease(-0.07, 0.05, height) * exp(-above * (3.0 - 4.0 * rays));
	float violet = squall_ease(0.1, 0.9, height) * exp(-above * (1.25 - 1.2 * rays));
	float pink = squall_ease(-0.12, -0.03, height) * squall_ease(0.04, -0.04, height);
	vec3 color = vec3(0.07, 1.0, 0.3) * green + vec3(0.24, 0.04, 0.36) * violet + vec3(0.14, 0.02, 0.1) * pink;
	float strength = squall_ease(-0.2, 0.2, patches) * (0.4 + 0.6 * gathered) * max(1.0 + 2.4 * rays, 0.0);
	float halo = 0.05 * squall_ease(-0.3, 0.3, patches) / (1.0 + 3.0 * height * height);
	return color * strength + SQUALL_AURORA_GLOW * halo;
}

// The aurora's light in a unit direction. cycle runs from 0 to 1 in ten minutes, and the latitude's sign chooses the pole.
vec3 squall_aurora(vec3 view, float cycle, float latitude, sampler2D noiseTexture) {
	float bearing = atan(view.x, latitude < 0.0 ? view.z : -view.z);
	float rise = view.y / (length(view.xz) + 1e-3);
	vec3 sum = vec3(0.0);
	for (int i = 0; i < 3; i++) {
		float hem = 0.11 * pow(2.0, float(i));
		sum += squall_curtain(bearing, rise, hem, SQUALL_TAU * cycle, float(i + 1), noiseTexture);
	}
	// Overhead, where all bearings meet, there is none.
	return 0.26 * sum * (0.75 + 0.25 * cos(bearing)) * squall_ease(0.0, 0.1, view.y) * squall_ease(1.0, 0.9, view.y);
}
