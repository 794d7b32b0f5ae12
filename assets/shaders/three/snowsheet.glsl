// Places the vertices of the sheet of snow, in a standard material of three.js. The mesh stands beneath the eye.
#include "../weather/snowsheet.gdshaderinc"
uniform sampler2D squallSnowTops;
uniform sampler2D squallSnowFacings;
uniform vec4 squallSheetGrid;  // its first node's X and Z from the eye, the metres between nodes, and their number along a side
uniform vec3 squallSheetShown; // the centre's X and Z from the eye, and the radius

vec3 squall_placeSheet(out vec3 facing) {
	SquallSheet sheet = SquallSheet(squallSheetGrid.xy, squallSheetGrid.z, squallSheetGrid.w, vec2(0.0), 0.0, vec2(0.0));
	vec4 vertex = squall_sheetVertex(sheet, squallSnowTops, squallSnowFacings, gl_VertexID, sheet.corner, squallSheetShown, facing);
	// A cell that is not drawn shrinks to a point.
	return vertex.xyz * vertex.w;
}
