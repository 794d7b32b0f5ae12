// Binds the shelter. BOXES says how many boxes there are, and may be 0.
#define SQUALL_BOXES BOXES
#include "frame.glsl"
#include "weather/shelter.gdshaderinc"
uniform highp sampler2D shelterHeights; // the near grid, with the far one below it

struct ShelterGrid {
	vec2 corner; float cell; float firstRow;
	vec2 cells;  vec2 texelSize;
};

struct ShelterBox {
	vec3 centre;   float open;
	vec3 halfSize; float unused;
};

layout(std140) uniform Shelter {
	ShelterGrid near, far;
	vec2 slant;     // metres that rain is blown for each that it falls
	float roofs;    // 1 if the scene gives cover
	float unused;
	ShelterBox boxes[16];
} shelter;

SquallShelter sceneShelter() {
	SquallShelter cover;
	// The relay passes on single members, and not whole structs.
	cover.near = SquallShelterGrid(shelter.near.corner, shelter.near.cell, shelter.near.firstRow, shelter.near.cells, shelter.near.texelSize);
	cover.far = SquallShelterGrid(shelter.far.corner, shelter.far.cell, shelter.far.firstRow, shelter.far.cells, shelter.far.texelSize);
	cover.slant = shelter.slant;
	cover.roofs = shelter.roofs;
#if BOXES > 0
	for (int i = 0; i < BOXES; i++) {
		cover.boxes[i] = SquallShelterBox(shelter.boxes[i].centre, shelter.boxes[i].open, shelter.boxes[i].halfSize);
	}
#endif
	return cover;
}
