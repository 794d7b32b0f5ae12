package glcontext

/*
static const char *rendererName(void *getString) {
	enum { RENDERER = 0x1F01 };
	return ((const char *(*)(unsigned))getString)(RENDERER);
}
*/
import "C"

// driverOf names the driver of a detached context, or returns "". Call it on a locked thread with no context.
func driverOf(ctx Context) string {
	if ctx.Attach() != nil {
		return ""
	}
	defer ctx.Detach()
	getString := ctx.ProcAddress("glGetString")
	if getString == nil {
		return ""
	}
	return C.GoString(C.rendererName(getString))
}
