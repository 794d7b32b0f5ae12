package glcontext

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

// EGL is loaded at run time, so that a machine without it can still run everything else.
enum {
	NONE = 0x3038, OPENGL_API = 0x30A2, SURFACELESS = 0x31DD, DEVICE = 0x313F,
	MAJOR = 0x3098, MINOR = 0x30FB, PROFILE = 0x30FD, CORE = 1,
};

static void *(*find)(const char *);

static void *eglFind(const char *name) { return find(name); }

static int eglLoad(void) {
	void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_GLOBAL);
	if (library) find = dlsym(library, "eglGetProcAddress");
	return find != NULL;
}

static void *eglStart(unsigned platform, void *native) {
	void *(*get)(unsigned, void *, const int32_t *) = find("eglGetPlatformDisplayEXT");
	unsigned (*start)(void *, int32_t *, int32_t *) = find("eglInitialize");
	void *display = get ? get(platform, native, NULL) : NULL;
	return display && start(display, NULL, NULL) ? display : NULL;
}

// Mesa has a surfaceless platform; other drivers offer their devices instead.
static void *eglDisplay(void) {
	void *display = eglStart(SURFACELESS, NULL);
	if (display) return display;
	unsigned (*list)(int32_t, void **, int32_t *) = find("eglQueryDevicesEXT");
	void *device;
	int32_t count = 0;
	if (!list || !list(1, &device, &count) || count == 0) return NULL;
	return eglStart(DEVICE, device);
}

static void eglUseGL(void) {
	unsigned (*bind)(unsigned) = find("eglBindAPI");
	bind(OPENGL_API);
}

static void *eglContext(void *display) {
	const int32_t wanted[] = {MAJOR, 3, MINOR, 3, PROFILE, CORE, NONE};
	void *(*create)(void *, void *, void *, const int32_t *) = find("eglCreateContext");
	eglUseGL();
	return create(display, NULL, NULL, wanted);
}

static unsigned eglCurrent(void *display, void *context) {
	unsigned (*makeCurrent)(void *, void *, void *, void *) = find("eglMakeCurrent");
	eglUseGL();
	return makeCurrent(display, NULL, NULL, context);
}

static void eglDestroy(void *display, void *context) {
	unsigned (*destroy)(void *, void *) = find("eglDestroyContext");
	destroy(display, context);
}
*/
import "C"

import (
	"fmt"
	"sync"
	"unsafe"
)

type surfaceless struct{ display, context unsafe.Pointer }

// The display is shared by every context, and lasts as long as the process.
var openDisplay = sync.OnceValues(func() (unsafe.Pointer, error) {
	if C.eglLoad() == 0 {
		return nil, fmt.Errorf("%w (libEGL.so.1 was not found)", ErrNoGL)
	}
	display := C.eglDisplay()
	if display == nil {
		return nil, fmt.Errorf("%w (EGL found no driver)", ErrNoGL)
	}
	return display, nil
})

// Headless makes a context that needs no display.
func Headless() (Context, error) {
	display, err := openDisplay()
	if err != nil {
		return nil, err
	}
	context := C.eglContext(display)
	if context == nil {
		return nil, fmt.Errorf("%w (the driver offers only an older version)", ErrNoGL)
	}
	return surfaceless{display, context}, nil
}

func (s surfaceless) Attach() error {
	if C.eglCurrent(s.display, s.context) == 0 {
		return fmt.Errorf("%w (the driver cannot draw without a window)", ErrNoGL)
	}
	return nil
}

func (s surfaceless) Detach() { C.eglCurrent(s.display, nil) }

func (surfaceless) ProcAddress(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.eglFind(text)
}

func (s surfaceless) Destroy() { C.eglDestroy(s.display, s.context) }
