// Stretches a picture that was drawn small.
uniform sampler2D source;
in vec2 uv;
out vec4 result;

void main() { result = textureLod(source, uv, 0.0); }
