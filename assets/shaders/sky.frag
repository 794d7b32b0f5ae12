// The sky behind the scene: the clouds' picture, and the sun, moon and stars through its gaps.
#include "local.glsl"
#include "weather/sky.gdshaderinc"
uniform sampler2D cloudPicture;
uniform sampler2D noiseMap;
in vec2 uv;
out vec4 result;

void main() {
	vec4 sky = textureLod(cloudPicture, uv, 0.0);
	sky = skyThroughStorms(sky, uv);
	result = vec4(sky.rgb, 1.0);
#if defined(SUN) || defined(NIGHT)
	vec3 view = normalize(viewRay(gl_FragCoord.xy));
	vec3 beyond = light.sunDisc * squall_sunDisc(frame.sun, view, frame.pixelSize);
#ifdef NIGHT
	// As the sun sets, the moon comes out before the stars.
	vec3 stars = squall_stars(frame.latitude, frame.starTurn, view, frame.pixelSize) * squall_ease(-0.08, -0.2, frame.sun.y);
	beyond += squall_moonOver(stars, frame.moon, frame.moonPhase, frame.sun, noiseMap, view, frame.pixelSize) * squall_ease(0.1, -0.08, frame.sun.y);
#endif
	result.rgb += beyond * sky.a * sqrt(sky.a);
#endif
}
