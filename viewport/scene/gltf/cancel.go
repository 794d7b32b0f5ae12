package gltf

import "context"

// untilCancelled runs work that takes no context, such as an image decoder, and returns as soon as ctx is
// cancelled. The work then finishes in the background, so the caller must not touch anything that it writes.
func untilCancelled(ctx context.Context, work func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
