package graphics

// The viewport and the player both stand a small scene on a plain floor.
const (
	// LargestOnFloor is the longest side, in metres, of a scene that gets a floor.
	LargestOnFloor = 200
	// FloorGapRatio is how many times larger a scene is than the gap beneath it,
	// which avoids z-fighting with a floor that the scene has already.
	FloorGapRatio = 2000
)
