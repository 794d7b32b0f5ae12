// The banks of fog, whatever stands in front of them.
#include "map.glsl"
#include "weather/bank.gdshaderinc"
uniform sampler2D fogNodes;
uniform sampler2D localLight;
uniform sampler2D noiseMap;
uniform vec3 low;
uniform vec3 high;
uniform vec2 drift;
uniform float faintest; // thinner fog than this is outside the box
in vec2 uv;
out vec4 result;

const int STEPS = QUALITY < 2 ? 8 : QUALITY == 2 ? 12 : 32;

void main() {
	SquallBanks banks = SquallBanks(low, high, frame.fogBase, max(frame.fogDensity, faintest), drift);
	result = squall_banks(banks, sceneMap(), fogNodes, localLight, noiseMap, frame.eye, normalize(viewRay(uv * frame.resolution)), STEPS);
}
