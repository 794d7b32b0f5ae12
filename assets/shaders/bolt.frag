// A bolt of lightning. It only adds light.
#include "weather/bolt.gdshaderinc"
in float across;
flat in vec3 look;
out vec4 result;

void main() { result = vec4(squall_boltLight(across, look), 0.0); }
