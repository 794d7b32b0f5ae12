// The scene's triangles, from any point of view. With VIEWS, each instance draws one view of a model's atlas.
#include "copy.glsl"
#include "sway.glsl"
uniform vec4 baseColor;
uniform vec3 materialEmissive;
uniform vec4 materialFinish;
uniform vec2 materialDepths;
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexColor;
layout(location = 3) in vec2 vertexUV;
#if defined(INSTANCED) && !defined(VIEWS)
layout(location = 4) in vec4 copySphere;
layout(location = 5) in vec4 copyRotation;
layout(location = 6) in vec3 copyScale;
#endif
#ifdef SECOND_UV
layout(location = 7) in vec2 vertexSecondUV;
out vec2 secondUV;
#endif
#ifdef SHALLOWS
uniform mat4 fromAbove;
uniform vec3 aboveOrigin; // that view's, from the origin
out vec3 inWaterHeights;
#endif
out vec3 offset; // from the origin
out vec3 normal;
out vec4 color;
out vec2 uv;
// Software renderers read these much faster than uniforms.
flat out vec3 emissive;
flat out vec4 finish;
flat out vec2 depths;

void main() {
	color = vertexColor * baseColor;
	emissive = materialEmissive;
	finish = materialFinish;
	depths = materialDepths;
	uv = vertexUV;
#ifdef SECOND_UV
	secondUV = vertexSecondUV;
#endif
#if defined(INSTANCED) && !defined(VIEWS)
	Copy copy = copyOf(copySphere, copyRotation, copyScale);
	offset = copy.centre + rotated((vertexPosition - modelCentre) * copy.scale, copy.rotation);
	normal = rotated(vertexNormal / copyScale, copy.rotation);
#elif defined(VIEWS)
	offset = vertexPosition - modelCentre;
	normal = vertexNormal;
#else
	offset = vertexPosition - origin;
	normal = vertexNormal;
#endif
#if defined(SWAY) && defined(FOLIAGE)
	offset += swayOf(origin + offset);
#endif
#ifdef SHALLOWS
	inWaterHeights = 0.5 + 0.5 * (fromAbove * vec4(offset - aboveOrigin, 1.0)).xyz;
#endif

#ifdef VIEWS
	vec2 cell = vec2(gl_InstanceID % int(views.x), gl_InstanceID / int(views.x));
	View view = viewAt(cell);
	vec2 inCell = 0.5 + 0.5 * vec2(dot(offset, view.right), dot(offset, view.down)) / view.halfSize;
	gl_Position = vec4(2.0 * (cell + inCell) / views - 1.0, -dot(offset, view.toward) / modelSize.z, 1.0);
#else
	gl_Position = transform * vec4(offset, 1.0);
#endif
#if defined(BARE) && defined(FOLIAGE)
	gl_Position = CLIPPED;
#endif
#if defined(FROM_LAMP) && defined(EMISSIVE) && !defined(EMISSIVE_MAP)
	// What glows all over is a lamp's own glass, or a lit window.
	gl_Position = CLIPPED;
#endif
}
