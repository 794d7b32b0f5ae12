// Follows a vertex shader whose main function was renamed.
#undef main

void main() {
	entryMain();
#ifdef DISTANT
	// Lightning is usually beyond the far plane.
	gl_Position.z = clamp(gl_Position.z, -gl_Position.w, 0.99999 * gl_Position.w);
#endif
}
