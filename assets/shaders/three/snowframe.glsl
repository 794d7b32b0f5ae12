// What the passes of the sheet of snow read in three.js, in place of the viewport's Frame block.
struct Frame {
	vec2 downwind;
};

uniform Frame frame;
