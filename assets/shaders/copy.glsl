// The copies of a model, and the views of it that its stand-ins show.
#include "common.glsl"
uniform mat4 transform; // of points measured from the origin
uniform vec3 origin;    // in perspective, the eye
uniform vec3 modelCentre;
uniform vec3 modelSize;       // the radius and half height of an upright cylinder round it, and the radius of a sphere
uniform float smallestRadius; // of a copy; in perspective, for each metre of distance
uniform vec2 views;           // how many bearings and elevations

struct Copy {
	vec3 centre; // from the origin
	vec4 rotation;
	vec3 scale;
};

bool inPerspective() { return transform[0].w != 0.0 || transform[1].w != 0.0 || transform[2].w != 0.0; }

// A copy that is too small to see has grown, to make up for its neighbours that were left out.
Copy copyOf(vec4 sphere, vec4 rotation, vec3 scale) {
	vec3 centre = sphere.xyz - origin;
	float smallest = smallestRadius * (inPerspective() ? length(centre) : 1.0);
	return Copy(centre, rotation, scale * max(1.0, smallest / sphere.w));
}

// One of the directions from which a model is pictured, in its own space.
struct View {
	vec3 toward; // the viewer
	vec3 right;
	vec3 down;
	vec2 halfSize; // of the picture
};

View viewAt(vec2 cell) {
	float bearing = SQUALL_TAU * cell.x / views.x;
	float elevation = SQUALL_PI * (cell.y / (views.y - 1.0) - 0.5);
	vec2 level = vec2(sin(bearing), cos(bearing));
	float rise = sin(elevation);
	float run = cos(elevation);
	vec3 toward = vec3(level.x * run, rise, level.y * run);
	vec3 right = vec3(level.y, 0.0, -level.x);
	float halfHeight = min(modelSize.y * abs(run) + modelSize.x * abs(rise), modelSize.z);
	return View(toward, right, cross(right, toward), vec2(modelSize.x, halfHeight));
}

// The cell of the view that is nearest to a unit direction.
vec2 nearestView(vec3 toward) {
	float bearing = atan(toward.x, toward.z + 1e-6) / SQUALL_TAU;
	float elevation = asin(clamp(toward.y, -1.0, 1.0)) / SQUALL_PI + 0.5;
	vec2 cell = floor(vec2(bearing * views.x, elevation * (views.y - 1.0)) + 0.5);
	return vec2(cell.x < 0.0 ? cell.x + views.x : cell.x, cell.y);
}
