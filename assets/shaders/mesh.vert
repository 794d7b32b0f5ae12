// The scene's triangles, from any point of view.
uniform mat4 transform;
uniform vec4 baseColor;
uniform vec3 materialEmissive;
uniform vec3 materialFinish;
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexColor;
layout(location = 3) in vec2 vertexUV;
out vec3 position;
out vec3 normal;
out vec4 color;
out vec2 uv;
// Software renderers read these much faster than uniforms.
flat out vec3 emissive;
flat out vec3 finish;

void main() {
	position = vertexPosition;
	normal = vertexNormal;
	color = vertexColor * baseColor;
	emissive = materialEmissive;
	finish = materialFinish;
	uv = vertexUV;
	gl_Position = transform * vec4(vertexPosition, 1.0);
}
