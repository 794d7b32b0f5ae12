// What the bed of the sheet of snow reads in three.js, in place of the viewport's ground.glsl.
#define SQUALL_BOXES BOXES
#include "../weather/snow.gdshaderinc"
uniform SquallShelter squallShelter;
uniform sampler2D squallShelterHeights;
uniform sampler2D noiseMap;
#ifdef FOOTPRINTS
uniform SquallFootprint squallFootprints[FOOTPRINTS];
#endif

#define shelterHeights squallShelterHeights

SquallShelter sceneShelter() { return squallShelter; }

SquallGround groundAmid(SquallSite site, vec4 everywhere) {
	SquallGround ground = SquallGround(everywhere.x, everywhere.y, everywhere.z, everywhere.w);
#ifdef FOOTPRINTS
	for (int i = 0; i < FOOTPRINTS; i++) ground = squall_withFootprint(ground, squallFootprints[i], site);
#endif
	return ground;
}
