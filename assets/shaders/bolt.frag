// A bolt of lightning. It only adds light.
#include "weather/bolt.gdshaderinc"
#ifdef ABOVE_STORMS
#include "local.glsl"
#endif
in float across;
in vec3 look;
out vec4 result;

void main() {
	result = vec4(squall_boltLight(across, look), 0.0);
#ifdef ABOVE_STORMS
	result *= behindStormClouds(vec4(1.0), gl_FragCoord.xy / frame.resolution).a;
#endif
}
