// Follows a fragment shader whose main function was renamed, and applies the renderer's tone mapping and encoding.
#undef main

void main() {
	entryMain();
	// Both want a colour that is not premultiplied.
	float weight = clamp(max(max(result.r, result.g), max(result.b, result.a)), 1e-5, 1.0);
	vec3 color = result.rgb / weight;
#ifdef TONE_MAPPING
	color = toneMapping(color);
#endif
	vec3 encoded = linearToOutputTexel(vec4(color, 1.0)).rgb * weight;
	// Light that only adds skips them, or a few layers of flame would be white.
	result.rgb = mix(result.rgb, encoded, min(1.0, result.a / weight));
}
