package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"syscall"
)

// ErrDiskFull matches a write that failed for lack of room.
var ErrDiskFull = errors.New("the disk is full")

// Explain turns a failure to write path into a message with its cause and remedy. Nil stays nil.
func Explain(path string, err error) error {
	var pathErr *fs.PathError
	var linkErr *os.LinkError
	switch {
	case err == nil:
		return nil
	case errors.As(err, &pathErr):
		err = pathErr.Err // Its path is the draft's, which means nothing to the user.
	case errors.As(err, &linkErr):
		err = linkErr.Err
	}
	remedy := ""
	switch {
	case outOfRoom(err):
		err = ErrDiskFull
		remedy = "; free some space, or save to another disk"
	case errors.Is(err, fs.ErrExist):
		remedy = "; choose another name"
	case errors.Is(err, fs.ErrNotExist):
		remedy = "; create its folder first"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		remedy = "; choose a folder that you can write to"
	}
	return fmt.Errorf("cannot write %s: %w%s", path, err, remedy)
}

// outOfRoom compares text because bbolt flattens the error when it cannot grow a file.
func outOfRoom(err error) bool {
	codes := []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}
	if runtime.GOOS == "windows" {
		const handleDiskFull, diskFull = 39, 112
		codes = append(codes, handleDiskFull, diskFull)
	}
	for _, code := range codes {
		if strings.HasSuffix(err.Error(), code.Error()) {
			return true
		}
	}
	return false
}
