// One direction of a Gaussian blur, in three smooth taps.
uniform sampler2D source;
uniform vec2 stride; // one texel along the blur
in vec2 uv;
out vec4 result;

void main() {
	result = 0.3 * textureLod(source, uv, 0.0) +
		0.35 * (textureLod(source, uv + stride * 1.4, 0.0) + textureLod(source, uv - stride * 1.4, 0.0));
}
