package atomicfile

import (
	"errors"
	"sync/atomic"
)

// ErrInjected is the failure that [FailAt] injects.
var ErrInjected = errors.New("injected disk fault")

var faultHook atomic.Pointer[func() error]

// Fault returns the error that a test wants the next disk operation to fail with, if any. Code that
// writes calls it before each write, sync and rename; outside tests it costs one atomic load.
func Fault() error {
	if fail := faultHook.Load(); fail != nil {
		return (*fail)()
	}
	return nil
}

// Intercept runs action with hook called before each disk operation, which fails if hook does.
// It affects the whole process, so its tests must not run in parallel.
func Intercept(hook func() error, action func()) {
	faultHook.Store(&hook)
	defer faultHook.Store(nil)
	action()
}

// FailAt runs action with its nth disk operation failing, counting from 1, and reports whether
// the action got that far. Like [Intercept], it affects the whole process.
func FailAt(n int, action func()) (reached bool) {
	var seen atomic.Int64
	fail := func() error {
		if seen.Add(1) == int64(n) {
			return ErrInjected
		}
		return nil
	}
	Intercept(fail, action)
	return seen.Load() >= int64(n)
}
