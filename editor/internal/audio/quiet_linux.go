package audio

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}
static void quieten(void) { snd_lib_error_set_handler(ignore); }
*/
import "C"

// With no sound card, ALSA would print dozens of errors while it looks for one.
func init() { C.quieten() }
