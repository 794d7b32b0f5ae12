// The sheet of snow.
#include "snowsheet.glsl"
uniform highp sampler2D snowTops;
uniform highp sampler2D snowFacings;
uniform mat4 transform; // from the eye
uniform vec2 firstNode; // X and Z from the eye
uniform vec3 shown;     // the centre's X and Z from the eye, and the radius
out vec3 normal;

void main() {
	vec4 vertex = squall_sheetVertex(sceneSheet(), snowTops, snowFacings, gl_VertexID, firstNode, shown, normal);
	gl_Position = vertex.w > 0.0 ? transform * vec4(vertex.x, vertex.y - frame.eye.y, vertex.z, 1.0) : CLIPPED;
}
