//go:build !linux

package glcontext

import (
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Headless makes a context that shows no window. Call it on the main thread.
func Headless() (Context, error) {
	if err := glfw.Init(); err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrNoGL, err)
	}
	return Hidden()
}
