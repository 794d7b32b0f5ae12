// Shapes a streak, with SNOW a flake, or with HAIL or LANDED a stone. With SPLASH a triangle may be a splash instead.
#include "weather/hail.gdshaderinc"
uniform sampler2D flakes;
flat in vec4 tint;
flat in vec3 picture;
in vec2 local;
out vec4 result;

float coverage() {
#if defined(SNOW)
	return squall_flakeCoverage(flakes, local, picture);
#elif defined(SPLASH)
	return picture.z > 0.5 ? squall_splashCoverage(local, picture) : squall_streakCoverage(local);
#else
	return squall_streakCoverage(local);
#endif
}

void main() {
#if defined(HAIL) || defined(LANDED)
	result = tint * squall_stoneShade(local, picture);
#else
	result = tint * coverage();
#endif
}
