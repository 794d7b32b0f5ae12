// Shapes a streak, or with SNOW a flake. With SPLASH a triangle may be a splash instead.
#include "weather/drops.gdshaderinc"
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

void main() { result = tint * coverage(); }
