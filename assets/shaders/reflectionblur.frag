// Blurs the rays of reflections.frag into a smooth picture. Texels that had no ray take their neighbours'
// colour, so a post that stands in a puddle has no fringe.
uniform sampler2D source;
in vec2 uv;
out vec4 result;

void main() {
	vec2 texel = abs(vec2(dFdx(uv.x), dFdy(uv.y)));
	vec4 sum = vec4(0.0);
	float weights = 1e-4;
	for (int i = 0; i < 9; i++) {
		vec2 offset = vec2(i % 3 - 1, i / 3 - 1);
		float weight = (2.0 - abs(offset.x)) * (2.0 - abs(offset.y));
		vec4 ray = textureLod(source, uv + offset * texel, 0.0);
		sum += ray * weight;
		weights += step(0.25, ray.a) * weight;
	}
	sum /= weights;
	// A trace of alpha tells sky from no ray at all.
	result = vec4(sum.rgb, max(2.0 * sum.a - 1.0, sum.a / 100.0));
}
