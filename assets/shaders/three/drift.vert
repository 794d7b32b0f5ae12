// Billows of dust or of blown snow. The scene's depth cannot be read, so each layer is cut into SLICES
// that the depth test hides one by one. A slice is one triangle over the whole view, and the furthest comes first.
#include "air.glsl"
#include "../weather/drift.gdshaderinc"
out vec3 ray;             // a metre deep
flat out vec2 slice;      // its layer's distance, and how many slices of that layer are nearer
flat out vec2 depthTerms; // of the projection
flat out vec4 blown;

void main() {
	int corner = gl_VertexID % 3;
	int nearer = SQUALL_BILLOW_LAYERS * SLICES - 1 - gl_VertexID / 3;
	vec2 screen = vec2(corner == 1 ? 3.0 : -1.0, corner == 2 ? 3.0 : -1.0);
	ray = vec3((screen + projectionMatrix[2].xy) / vec2(projectionMatrix[0].x, projectionMatrix[1].y), -1.0) * mat3(viewMatrix);
	slice = vec2(squall_billowDistance(nearer / SLICES), nearer % SLICES);
	depthTerms = vec2(projectionMatrix[2].z, projectionMatrix[3].z);
	vec2 ages = squall_billowAges(fall.clock);
	blown = vec4(carriedFor(ages.x), carriedFor(ages.y));
	gl_Position = vec4(screen, 0.0, 1.0);
}
