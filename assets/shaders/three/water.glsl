// Puts the wind's waves and the rain's rings on a game's own water.
#include "../weather/water.gdshaderinc"
uniform vec2 squallGusts;

// The normal and the position are in view space, as three.js has them.
void squall_weatherWater(inout vec3 normal, inout vec3 emissive, float roughness, vec3 viewPosition) {
	vec3 offset = viewPosition * mat3(viewMatrix);
	vec3 eye = -viewMatrix[3].xyz * mat3(viewMatrix);
	SquallSurface surface = SquallSurface(vec3(0.0), normal * mat3(viewMatrix), emissive, 0.0, 0.0, vec3(0.0), 1.0);
	SquallSite site = squall_site(surface, squallNoise, eye, offset, squall_spanOf(offset));
	vec2 tilt = vec2(0.0);
#if !defined(USE_NORMALMAP) && !defined(USE_BUMPMAP)
	// Water with a map has waves of its own.
	tilt = squall_waves(squallNoise, site.point.xz, length(fwidth(offset)), length(squallGusts), squallClock, false).slope;
#endif
	if (squallGround.rain > 0.0) {
		float open = squall_openness(squallShelter, squallShelterHeights, site.position, surface.normal, true);
		vec3 rings = squall_ringsOnWater(site, squallGround.rain * open, squallClock, 2);
		tilt += rings.xy;
		emissive += 0.25 * rings.z * squallSky;
	}
	normal = normalize(normal + mat3(viewMatrix) * vec3(tilt.x, 0.0, tilt.y) * site.level);
	emissive += 0.75 * squallSky * squall_skyShown(normal, viewPosition) * (1.0 - roughness) * site.level;
}
