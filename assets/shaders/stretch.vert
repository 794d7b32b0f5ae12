// The whole target as two triangles, which llvmpipe knows for a rectangle.
out vec2 uv;

void main() {
	uv = vec2(gl_VertexID == 1 || gl_VertexID == 4 || gl_VertexID == 5, gl_VertexID == 2 || gl_VertexID == 3 || gl_VertexID == 5);
	gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
