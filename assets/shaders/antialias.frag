// Smooths stepped edges, after the manner of FXAA.
uniform sampler2D source;
in vec2 uv;
out vec4 result;

vec3 colorAt(vec2 offset) { return textureLod(source, uv + offset, 0.0).rgb; }

void main() {
	vec2 texel = abs(vec2(dFdx(uv.x), dFdy(uv.y)));
	vec2 x = vec2(texel.x, 0.0);
	vec2 y = vec2(0.0, texel.y);
	vec3 here = colorAt(vec2(0.0));
	vec3 left = colorAt(-x);
	vec3 right = colorAt(x);
	vec3 above = colorAt(-y);
	vec3 below = colorAt(y);
	vec4 around = vec4(left.g, right.g, above.g, below.g) - here.g;
	vec2 change = max(abs(around.xz), abs(around.yw));
	float edge = clamp(max(change.x, change.y) * 25.0 - 0.5, 0.0, 1.0);
	bool level = change.y + 0.5 * abs(around.z + around.w) > change.x + 0.5 * abs(around.x + around.y);
	vec2 sides = level ? around.zw : around.xy;
	bool first = abs(sides.x) > abs(sides.y);
	float jump = first ? sides.x : sides.y;
	vec2 across = (level ? y : x) * (first ? -1.0 : 1.0);
	vec2 along = level ? x : y;
	vec3 beyond = level ? (first ? above : below) : (first ? left : right);

	// Walk both ways along the edge to where it steps.
	vec2 walked = vec2(0.0);
	vec2 found = vec2(0.0);
	vec2 going = vec2(edge > 0.0 ? 1.0 : 0.0);
	for (int i = 0; i < 2; i++) {
		walked += going * float(1 + 2 * i);
		vec2 back = -along * walked.x;
		vec2 on = along * walked.y;
		found = 0.5 * (vec2(colorAt(back).g + colorAt(back + across).g, colorAt(on).g + colorAt(on + across).g) - jump) - here.g;
		going *= step(abs(found), vec2(0.25 * abs(jump)));
		if (going.x + going.y == 0.0) break;
	}
	float nearer = walked.x < walked.y ? found.x : found.y;
	float blend = nearer * jump > 0.0 ? 0.5 - (min(walked.x, walked.y) - 0.5) / max(walked.x + walked.y - 1.0, 1.0) : 0.0;
	float lone = abs(dot(around, vec4(0.25))) / (abs(jump) + 1e-3);
	result = vec4(mix(here, beyond, edge * max(blend, min(0.5 * lone, 0.27))), 1.0);
}
