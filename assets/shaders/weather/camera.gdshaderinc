// The point of view.
#include "common.gdshaderinc"

struct SquallCamera {
	vec3 eye;
	vec3 right;
	vec3 up;
	vec3 forward;
	float pixelSize; // metres that a pixel spans, one metre away
	float rows;      // the picture's height in pixels
};

// How far in front of the eye a point is.
float squall_viewDepth(SquallCamera camera, vec3 point) { return dot(point - camera.eye, camera.forward); }

// The pixel size for falling things. None is drawn finer than in a picture 1080 pixels high.
float squall_finestPixel(SquallCamera camera) { return camera.pixelSize * max(1.0, camera.rows / 1080.0); }

// Metres that the finest pixel spans at a point.
float squall_pixelAt(SquallCamera camera, vec3 point) { return squall_viewDepth(camera, point) * squall_finestPixel(camera); }
