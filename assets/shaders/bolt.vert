// One segment of a bolt, as a band that is widened sideways on the screen. Segments run
// downwards, so their bands meet edge to edge and the glow has no seams.
#include "fog.glsl"
layout(location = 0) in vec4 from; // and its brightness
layout(location = 1) in vec3 to;
uniform vec3 foot;
uniform float brightness;

out float across;   // from −1 to 1
flat out vec3 look; // the core's half width as a share of the band's, the core's light, and the glow's

void main() {
	vec3 point = gl_VertexID < 2 ? from.xyz : to, ray = foot + point - frame.eye;
	float far = length(ray), pixel = far * frame.pixelSize, band = (0.022 * far + 9.0) * sqrt(from.w);
	vec3 side = normalize(cross(ray, vec3(0.0, 1.0, 1e-4))), along = normalize(cross(ray, to - from.xyz));
	across = gl_VertexID % 2 == 0 ? -1.0 : 1.0;
	gl_Position = frame.viewProjection * vec4(foot + point + side * (band * across), 1.0);

	float core = (0.0009 * far + 0.5) * from.w, drawn = max(core, 0.9 * pixel);
	// It comes out of the cloud by degrees, and is so bright that fog takes little of it.
	float light = brightness * ease(1000.0, 650.0, point.y) * exp(-0.12 * sqrt(far * frame.fogDensity)) / frame.exposure;
	look = vec3(drawn / (band * max(abs(dot(side, along)), 0.3)), 16.0 * light * sqrt(from.w) * core / drawn, 0.9 * light * from.w);
}
