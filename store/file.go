package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/squall/squall/internal/base/atomicfile"
	"github.com/squall/squall/store/internal/pages"
)

const (
	lockWait = 400 * time.Millisecond // outlasts a short command, and still answers within a second
	growBy   = 256 << 10              // bbolt's own 16 MiB would dwarf most projects
	sniffed  = 1 << 20                // how far to look for our records in a file that shows no format
)

// A file is a locked bbolt file. bbolt writes it, and package pages reads it.
type file struct {
	path   string
	db     *bolt.DB
	handle *os.File // bbolt's own
	pages  pages.File
	format int
	wedged bool // bbolt panicked, and may hold locks that its Close would wait on for ever
}

// openFile lets bbolt open path for writing only once that is known to be safe.
func openFile(path string, writable bool) (*file, error) {
	if err := checkPath(path, writable); err != nil {
		return nil, err
	}
	f, err := lockAndInspect(path, false)
	if err != nil || !writable {
		return f, err
	}
	err = f.pages.CheckFreelist()
	_ = f.close() // Nothing was written.
	if err != nil {
		return nil, damaged(path, err)
	}
	return lockAndInspect(path, true)
}

func checkPath(path string, writable bool) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return refusal(path, ErrMissing, adviceFor(path, `check the name, or create a project with "squall new"`))
	case err != nil:
		return fmt.Errorf("cannot open the project: %w", err)
	case !info.Mode().IsRegular():
		return refusal(path, ErrForeign, "it is a folder or a device, and a project is one file, NAME.squall")
	case info.Size() == 0:
		return refusal(path, ErrEmpty, adviceFor(path, "if it is a copy, copy the project again"))
	case writable && info.Mode().Perm()&0o222 == 0:
		return readOnly(path)
	}
	return nil
}

// adviceFor prefers the backup, where there is one, to the usual advice.
func adviceFor(path, usual string) string {
	if _, err := os.Stat(backupPath(path)); err == nil {
		return `"squall recover" restores it from its backup`
	}
	return usual
}

func readOnly(path string) error {
	return refusal(path, ErrReadOnly, "make it writable, or work on a copy")
}

func lock(path string, options bolt.Options) (*file, error) {
	f := &file{path: path}
	options.Timeout = lockWait
	options.PageSize = pages.Size
	options.NoStatistics = true
	options.OpenFile = func(name string, flag int, _ os.FileMode) (handle *os.File, err error) {
		f.handle, err = os.OpenFile(name, flag&^os.O_CREATE, 0)
		return f.handle, err
	}
	err := guard(func() (err error) {
		f.db, err = bolt.Open(path, 0, &options)
		return err
	})
	if err != nil {
		_ = f.handle.Close() // After a panic, bbolt leaves it open.
		return nil, err
	}
	f.db.AllocSize = growBy
	return f, nil
}

func lockAndInspect(path string, writable bool) (*file, error) {
	f, err := lock(path, bolt.Options{ReadOnly: !writable})
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, locked(path)
	case writable && (errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)):
		return nil, readOnly(path)
	case err != nil:
		return nil, diagnose(path, err)
	}
	if !f.inPlace() {
		err = locked(path) // Whoever held the lock has put a compacted file in this one's place.
	} else {
		err = f.inspect()
	}
	if err != nil {
		_ = f.close()
		return nil, err
	}
	return f, nil
}

func locked(path string) error {
	return refusal(path, ErrLocked, "close it there and try again")
}

// diagnose says why bbolt refused a file.
func diagnose(path string, cause error) error {
	handle, err := os.Open(path)
	if err == nil {
		defer func() { _ = handle.Close() }()
		if err := (&file{path: path, handle: handle}).inspect(); err != nil {
			return err
		}
	}
	return fmt.Errorf("cannot open the project %s: %w", path, cause)
}

// inspect reads the headers and the format, and tells a damaged project from a foreign file.
func (f *file) inspect() (err error) {
	var broken error
	f.pages, broken = f.readPages()
	f.format, err = recordsOf(f.pages).format(f.path)
	switch {
	case errors.Is(err, ErrTooNew):
		return err
	case err != nil && (broken == nil || errors.Is(broken, pages.ErrNotBolt)) && !f.holdsRecords():
		return refusal(f.path, ErrForeign, `a project is made by "squall new", and other files go into one with "squall import"`)
	case broken != nil:
		return damaged(f.path, broken)
	case err != nil:
		return damaged(f.path, err)
	}
	return nil
}

func (f *file) holdsRecords() (found bool) {
	pages.Scavenge(f.handle, sniffed, onlySound(func(_, _ []byte) { found = true }))
	return found
}

func (f *file) readPages() (pages.File, error) {
	info, err := f.handle.Stat()
	if err != nil {
		return pages.File{}, err
	}
	return pages.Open(f.handle, info.Size())
}

// inPlace reports whether the path still leads to the open file.
func (f *file) inPlace() bool { return f.isAt(f.path) }

func (f *file) isAt(path string) bool {
	named, err := os.Stat(path)
	open, openErr := f.handle.Stat()
	return err == nil && openErr == nil && os.SameFile(named, open)
}

// untouched reports whether the file is still at the commit last seen, and not overwritten.
func (f *file) untouched() bool {
	now, err := f.readPages()
	return err == nil && now.Same(f.pages)
}

// audit checks all that bbolt relies on when it writes, and every checksum but the assets'.
// Its cost hardly depends on their size.
func audit(commit pages.File) error {
	broken := 0
	err := commit.AuditKeysOf(bucketNames[assetSection], func(key, sealed []byte) {
		if _, sound := unseal(key, sealed); !sound {
			broken++
		}
	})
	if err == nil && broken > 0 {
		return errors.New("a record fails its checksum")
	}
	return err
}

// update runs one transaction. An error from change is returned as it is.
func (f *file) update(change func(*writer) error) error {
	var refused error
	err := guard(func() error {
		return f.db.Update(func(tx *bolt.Tx) error {
			w := writer{tx: tx}
			refused = change(&w)
			return errors.Join(refused, w.err, atomicfile.Fault())
		})
	})
	f.wedged = errors.Is(err, errPanicked)
	if refused != nil {
		return refused
	}
	if err == nil {
		err = atomicfile.Fault() // Stands for bbolt's last sync, which can fail with the commit already visible.
	}
	return atomicfile.Explain(f.path, err)
}

// guard turns a panic or a memory fault inside bbolt into an error. The audit prevents those,
// unless the disk fails or another program writes to the file while it is open.
func guard(call func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%w: %v", errPanicked, r)
		}
	}()
	return call()
}

var errPanicked = errors.New("the database failed")

// close releases the lock.
func (f *file) close() error {
	if f.wedged {
		return f.handle.Close()
	}
	return f.db.Close()
}

// SniffSize is how much of a file's start [Recognise] needs.
const SniffSize = 2 * pages.Size

// Recognise reports whether a file that starts with head may be a project, sound or not.
func Recognise(head []byte) bool {
	_, err := pages.Open(bytes.NewReader(head), int64(len(head)))
	return !errors.Is(err, pages.ErrNotBolt)
}
