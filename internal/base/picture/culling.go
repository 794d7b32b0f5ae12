package picture

// Culling has the numbers that decide how much of a scene's meshes a pass draws.
// Sizes on screen are in pixels of the pass's target.
var Culling = struct {
	// PatchTriangles is the most triangles in a patch: a piece of a large mesh that is culled as one.
	PatchTriangles int `json:"patchTriangles"`
	// CoarseCells lists a patch's coarser versions, by the cells across the grid that merges its vertices.
	// One is drawn once its cells are smaller than a pixel.
	CoarseCells []int `json:"coarseCells"`
	// CoarseShare is the most of the last version's triangles that a coarser one may keep. One that saves less is not worth its memory.
	CoarseShare float64 `json:"coarseShare"`
	// GroupCopies is the most copies of a model that are tested against the frustum as one.
	GroupCopies int `json:"groupCopies"`
	// SortedCopies is how many of the nearest are put in exact order. The rest are in their groups' order.
	SortedCopies int `json:"sortedCopies"`
	// SmallestCopy is the width below which copies are thinned out. Those that stay grow to it, so they cover as much.
	SmallestCopy float32 `json:"smallestCopy"`

	// A model has stand-ins if it has so many copies and so many triangles in all, or else ManyCopies,
	// and is among the heaviest few.
	ManyCopies     int `json:"manyCopies"`
	CrowdCopies    int `json:"crowdCopies"`
	CrowdTriangles int `json:"crowdTriangles"`
	MostCrowds     int `json:"mostCrowds"`
	// A stand-in takes over when a copy has fewer pixels than this for each triangle, and is no wider than ViewSide.
	PixelsPerTriangle float32 `json:"pixelsPerTriangle"`
	// An atlas has a column of views for each bearing, and a row for each elevation. Each is ViewSide texels square.
	Bearings   int `json:"bearings"`
	Elevations int `json:"elevations"`
	ViewSide   int `json:"viewSide"`
	// CopiesPerRow is the width of the texture from which stand-ins read their places.
	CopiesPerRow int `json:"copiesPerRow"`
}{
	PatchTriangles: 4096,
	CoarseCells:    []int{64, 24, 8},
	CoarseShare:    2.0 / 3,
	GroupCopies:    64,
	SortedCopies:   256,
	SmallestCopy:   2,

	ManyCopies:        500,
	CrowdCopies:       32,
	CrowdTriangles:    100_000,
	MostCrowds:        48,
	PixelsPerTriangle: 12,
	Bearings:          16,
	Elevations:        9,
	ViewSide:          48,
	CopiesPerRow:      1024,
}

// StandInViews draws a model's atlas, once for each of its views.
var StandInViews = Draw{
	State:  State{Depth: "LESS", DepthWrite: true, Cull: true},
	Vertex: "mesh.vert", Fragment: "geometry.frag", Defines: []Define{{Name: "VIEWS"}},
}
