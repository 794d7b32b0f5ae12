// The blaze where a bolt strikes. It only adds light.
#include "weather/bolt.gdshaderinc"
in vec2 local;
flat in float shine;
flat in float seed;
out vec4 result;

void main() { result = vec4(squall_blazeLight(local, seed) * shine, 0.0); }
