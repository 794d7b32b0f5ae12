// The scene's triangles, from any point of view. With VIEWS, each instance draws one view of a model's atlas.
#include "copy.glsl"
uniform vec4 baseColor;
uniform vec3 materialEmissive;
uniform vec4 materialFinish;
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexColor;
layout(location = 3) in vec2 vertexUV;
#if defined(INSTANCED) && !defined(VIEWS)
layout(location = 4) in vec4 copySphere;
layout(location = 5) in vec4 copyRotation;
layout(location = 6) in vec3 copyScale;
#endif
out vec3 offset; // from the origin
out vec3 normal;
out vec4 color;
out vec2 uv;
// Software renderers read these much faster than uniforms.
flat out vec3 emissive;
flat out vec4 finish;

void main() {
	color = vertexColor * baseColor;
	emissive = materialEmissive;
	finish = materialFinish;
	uv = vertexUV;
#if defined(VIEWS)
	vec2 cell = vec2(gl_InstanceID % int(views.x), gl_InstanceID / int(views.x));
	View view = viewAt(cell);
	offset = vertexPosition - modelCentre;
	normal = vertexNormal;
	vec2 inCell = 0.5 + 0.5 * vec2(dot(offset, view.right), dot(offset, view.down)) / view.halfSize;
	gl_Position = vec4(2.0 * (cell + inCell) / views - 1.0, -dot(offset, view.toward) / modelSize.z, 1.0);
#elif defined(INSTANCED)
	Copy copy = copyOf(copySphere, copyRotation, copyScale);
	offset = copy.centre + rotated((vertexPosition - modelCentre) * copy.scale, copy.rotation);
	normal = rotated(vertexNormal / copyScale, copy.rotation);
	gl_Position = transform * vec4(offset, 1.0);
#else
	offset = vertexPosition - origin;
	normal = vertexNormal;
	gl_Position = transform * vec4(offset, 1.0);
#endif
}
