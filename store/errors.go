package store

import (
	"errors"
	"fmt"
)

// The reasons that a project cannot be opened or changed, to be matched with [errors.Is].
// The error that wraps one also names the file and says what to do.
var (
	ErrMissing  = errors.New("does not exist")
	ErrEmpty    = errors.New("is empty")
	ErrForeign  = errors.New("is not a Squall project")
	ErrReadOnly = errors.New("is read-only")
	ErrTooNew   = errors.New("was made by a newer Squall")
	ErrLocked   = errors.New("is open in another program")
	ErrDamaged  = errors.New("is damaged")
	ErrGone     = errors.New("was deleted, moved or replaced while it was open")
	ErrClosed   = errors.New("is closed")
)

// refusal words one of the errors above for the user.
func refusal(path string, reason error, advice string) error {
	return fmt.Errorf("%s %w; %s", path, reason, advice)
}

func damaged(path string, what any) error {
	return fmt.Errorf(`%s %w: %v; "squall recover" rescues what is left into a new file`, path, ErrDamaged, what)
}
