// The scene's triangles, from any point of view.
uniform mat4 transform;
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexColor;
layout(location = 3) in vec2 vertexUV;
out vec3 position;
out vec3 normal;
out vec4 color;
out vec2 uv;

void main() {
	position = vertexPosition;
	normal = vertexNormal;
	color = vertexColor;
	uv = vertexUV;
	gl_Position = transform * vec4(vertexPosition, 1.0);
}
