// One segment of a bolt.
#include "fog.glsl"
#include "weather/bolt.gdshaderinc"
layout(location = 0) in vec4 from; // and its weight
layout(location = 1) in vec3 to;
uniform vec3 foot;
uniform float brightness;
uniform float scale;

out float across;
out vec3 look;

void main() {
	SquallBoltSegment segment = SquallBoltSegment(foot, from.xyz, to, from.w, scale);
	SquallBoltCorner corner = squall_boltCorner(segment, gl_VertexID, sceneCamera(), brightness / sceneLighting().exposure, fogDensity());
	across = corner.across;
	look = corner.look;
	gl_Position = toClip(corner.point);
}
