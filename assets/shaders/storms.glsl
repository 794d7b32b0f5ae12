// Binds the travelling storms.
#include "weather/storm.gdshaderinc"
uniform float stormCount;

// The rows of a SquallStorm.
struct StormRows {
	vec4 disc;
	vec4 stance;
	vec4 cloud;
	vec4 shaft;
	vec4 rest;
};

layout(std140) uniform Storms { StormRows storms[8]; };

SquallStorm stormAt(int index) {
	StormRows s = storms[index];
	return SquallStorm(s.disc.xy, s.disc.z, s.disc.w, s.stance.xy, s.stance.z, s.stance.w, s.cloud.x, s.cloud.y, s.cloud.z, s.cloud.w,
		s.shaft.rgb, s.shaft.a, s.rest.x, s.rest.y, s.rest.z, s.rest.w);
}
