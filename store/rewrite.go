package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"strings"

	"github.com/squall/squall/internal/base/atomicfile"
)

// Compact rewrites the file without its free pages and unused assets. Save and Close do so when it is worth it.
// Edits can go on while the assets are copied.
func (s *Store) Compact() error {
	s.upkeep.Lock()
	defer s.upkeep.Unlock()
	return s.compact()
}

func (s *Store) compact() error {
	s.mu.Lock()
	path := s.file.path
	err := s.prepare()
	s.mu.Unlock()
	if err != nil {
		return err
	}
	return s.copyProject(path, func(d *draft, c *contents) error {
		if err := s.writable(); err != nil {
			return err
		}
		if err := c.whole(path); err != nil {
			return err
		}
		return s.adoptReplacement(c, d.finish(c, s.swap))
	})
}

// copyProject copies the assets into a draft of path while edits go on. It then takes the lock, and has
// finish complete the draft from the project as it stands by then. The caller holds s.upkeep.
func (s *Store) copyProject(path string, finish func(*draft, *contents) error) error {
	d, err := newDraft(path)
	if err != nil {
		return err
	}
	defer d.discard()
	for { // Each round takes the assets that were added during the one before.
		before := len(d.copied)
		if err := s.copyAssets(d); err != nil {
			return err
		}
		if len(d.copied) == before {
			break
		}
		if err := d.temporary.Sync(); err != nil { // This leaves little to sync under the lock.
			return err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return finish(d, s.lockedView().contents(d.copied))
}

// copyAssets copies each whole asset that the project needs and the draft lacks.
func (s *Store) copyAssets(d *draft) error {
	v := s.sharedView(context.Background())
	wanted := outline(v.source, v.head, v.current, v.saved).wanted
	for b := range v.pending {
		wanted[b] = ""
	}
	for _, b := range sortedBlobs(wanted) {
		if d.copied[b] || !v.source.holds(assetSection, b) {
			continue
		}
		if err := d.copyBlob(v.source, assetSection, b); err != nil {
			return err
		}
	}
	return nil
}

// rebuild replaces the file with what can be read of it, keeping the original under a suffix.
func (s *Store) rebuild(suffix, reason string) error {
	c := s.lockedView().contents(nil)
	original, err := s.setAside(suffix)
	if err != nil {
		return err
	}
	if err := s.adoptReplacement(c, c.write(s.file.path, s.swap)); err != nil {
		return err
	}
	s.noticef(c, "%s %s. The original is kept as %s.", s.file.path, reason, original)
	return nil
}

func (s *Store) noticef(c *contents, format string, args ...any) {
	notice := fmt.Sprintf(format, args...)
	if len(c.lost) > 0 {
		notice += " Lost: " + strings.Join(c.lost, ", ") + "."
	}
	s.notices = append(s.notices, notice)
}

// setAside copies the file, byte for byte, to a free name.
func (s *Store) setAside(suffix string) (string, error) {
	path := s.file.path + "." + suffix
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			break
		}
		path = fmt.Sprintf("%s.%s-%d", s.file.path, suffix, n)
	}
	draft, err := atomicfile.New(path)
	if err != nil {
		return "", err
	}
	defer draft.Discard()
	if _, err := io.Copy(draft, io.NewSectionReader(s.file.handle, 0, math.MaxInt64)); err != nil {
		return "", err
	}
	return path, s.lockedView().replaceInPrivate(draft)
}

// swap puts a draft in the open file's place. The lock is held until then, except on Windows,
// which refuses to replace a file that anyone has open.
func (s *Store) swap(draft *atomicfile.Draft) error {
	if !s.file.inPlace() {
		return s.gone()
	}
	if runtime.GOOS == "windows" {
		_ = s.file.close()
	}
	return draft.Replace()
}

// adoptReplacement carries on in the file that c has been written to, in the open file's place.
// A write that failed may still have placed it.
func (s *Store) adoptReplacement(c *contents, writeErr error) error {
	if writeErr != nil && (s.file.inPlace() || errors.Is(writeErr, ErrGone)) {
		return writeErr
	}
	return errors.Join(writeErr, s.adopt(s.file.path, s.mode, c.head))
}

// adopt carries on in a file that has just been written from this store's contents.
func (s *Store) adopt(path string, mode Mode, written head) error {
	fresh, err := Open(path, mode)
	if err != nil {
		return err
	}
	if fresh.head.Project != written.Project || fresh.head.Serial != written.Serial {
		return errors.Join(s.gone(), fresh.Close())
	}
	_ = s.file.close() // Everything in it has been copied.
	s.file = fresh.file
	s.head = fresh.head
	s.saved = fresh.saved
	s.mode = mode
	s.stopped = nil
	s.prepared = true
	s.changed = true
	clear(s.steps)
	return nil
}
