// The blaze where a bolt strikes, as one triangle.
#include "fog.glsl"
#include "weather/bolt.gdshaderinc"
#include "weather/drops.gdshaderinc"
uniform vec3 foot;
uniform float brightness;

out vec2 local;
flat out float shine;
flat out float seed;

void main() {
	local = squall_discCorner(gl_VertexID);
	float far = length(foot - sceneCamera().eye);
	// From far off, only the bolt shows.
	shine = brightness / sceneLighting().exposure * squall_ease(600.0, 150.0, far);
	seed = mod(foot.x + foot.z, SQUALL_TAU);
	gl_Position = toClip(squall_blazeCorner(foot, local, sceneCamera()));
}
