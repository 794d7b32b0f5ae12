// Package fault lets tests make the disk fail at a chosen moment. Code that writes calls
// [Check] before each write, sync and rename; outside tests that costs one atomic load.
package fault

import (
	"errors"
	"sync/atomic"
)

// ErrInjected is the failure that [At] injects.
var ErrInjected = errors.New("injected disk fault")

var hook atomic.Pointer[func() error]

// Check returns the error that the next disk operation must fail with, if any.
func Check() error {
	if fail := hook.Load(); fail != nil {
		return (*fail)()
	}
	return nil
}

// At runs action with its nth disk operation failing, counting from 1, and reports whether
// the action got that far. It affects the whole process, so its tests must not run in parallel.
func At(n int, action func()) (reached bool) {
	var seen atomic.Int64
	fail := func() error {
		if seen.Add(1) == int64(n) {
			return ErrInjected
		}
		return nil
	}
	hook.Store(&fail)
	defer hook.Store(nil)
	action()
	return seen.Load() >= int64(n)
}
