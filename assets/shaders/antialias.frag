// Smooths stepped edges, after the manner of FXAA. Pixels off an edge keep what the target holds.
uniform sampler2D source;
in vec2 uv;
out vec4 result;

const int REACH = QUALITY == 1 ? 2 : 5;

float tone(vec2 p) { return textureLod(source, p, 0.0).g; }

float toneAt(ivec2 offset) {
	return texelFetch(source, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(source, 0) - 1), 0).g;
}

void main() {
	float here = toneAt(ivec2(0));
	vec4 around = vec4(toneAt(ivec2(-1, 0)), toneAt(ivec2(1, 0)), toneAt(ivec2(0, -1)), toneAt(ivec2(0, 1))) - here;
	vec2 change = max(abs(around.xz), abs(around.yw));
	if (max(change.x, change.y) < 0.04) discard;

	vec2 texel = 1.0 / vec2(textureSize(source, 0));
	vec4 corners = vec4(tone(uv - 0.5 * texel), tone(uv + 0.5 * texel),
		tone(uv + vec2(0.5, -0.5) * texel), tone(uv + vec2(-0.5, 0.5) * texel)) - here;
	bool level = abs(corners.x + corners.z) + abs(corners.y + corners.w) + 0.25 * change.y >
		abs(corners.x + corners.w) + abs(corners.y + corners.z) + 0.25 * change.x;
	vec2 sides = level ? around.zw : around.xy;
	float jump = abs(sides.x) > abs(sides.y) ? sides.x : sides.y;
	vec2 across = (level ? vec2(0.0, texel.y) : vec2(texel.x, 0.0)) * (jump == sides.x ? -1.0 : 1.0);
	vec2 along = level ? vec2(texel.x, 0.0) : vec2(0.0, texel.y);

	// Walk both ways along the edge to where it steps.
	vec2 walked = vec2(0.0), found = vec2(0.0), going = vec2(1.0);
	for (int i = 0; i < REACH; i++) {
		walked += going * (1.0 + 0.75 * float(i));
		found = vec2(tone(uv + 0.5 * across - along * walked.x), tone(uv + 0.5 * across + along * walked.y)) - here - 0.5 * jump;
		going = step(abs(found), vec2(0.25 * abs(jump)));
		if (going.x + going.y == 0.0) break;
	}
	float nearer = walked.x < walked.y ? found.x : found.y;
	float blend = nearer * jump > 0.0 ? 0.5 - (min(walked.x, walked.y) - 0.5) / (walked.x + walked.y - 1.0) : 0.0;
	float lone = abs(dot(around, vec4(0.25))) / abs(jump);
	result = vec4(textureLod(source, uv + across * max(blend, min(0.55 * lone, 0.3)), 0.0).rgb, 1.0);
}
