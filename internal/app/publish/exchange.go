package publish

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/squall/squall/internal/base/atomicfile"
)

// exchange swaps two folders, in one step where the system can.
func exchange(draft, target string) error {
	err := atomicfile.Fault()
	if err == nil && exchangeAtOnce(draft, target) != nil {
		err = exchangeByRenaming(draft, target)
	}
	if errors.Is(err, syscall.EBUSY) || errors.Is(err, syscall.EXDEV) {
		return fmt.Errorf("cannot replace %s, which is in use or is a disk of its own; publish to a new folder inside it", target)
	}
	return atomicfile.Explain(target, err)
}

// exchangeByRenaming leaves an instant with no target, though never with half of one.
func exchangeByRenaming(draft, target string) error {
	aside := draft + "-old"
	if err := os.Rename(target, aside); err != nil {
		return err
	}
	if err := os.Rename(draft, target); err != nil {
		if os.Rename(aside, target) != nil {
			return fmt.Errorf("%s; the old folder is now %s", err.Error(), aside)
		}
		return err
	}
	return os.Rename(aside, draft)
}
