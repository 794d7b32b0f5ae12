package store

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"

	"github.com/squall/squall/internal/base/atomicfile"
)

// SaveAs writes the whole project to another path with its current state saved, and carries on
// there, writable. The old file stays as it is. This works when the old file is read-only, gone or
// on a full disk. Unless overwrite is set, an existing file is an error that matches [fs.ErrExist];
// a project that is open elsewhere is never overwritten.
//
// Edits can go on while the assets are copied. They are unsaved steps in the old file, and saved in the new one.
func (s *Store) SaveAs(path string, overwrite bool) error {
	if overwrite && s.writesTo(path) {
		return s.Save()
	}
	s.upkeep.Lock()
	defer s.upkeep.Unlock()
	if err := s.checkOpen(); err != nil {
		return err
	}
	place := (*atomicfile.Draft).Create
	if _, err := os.Lstat(path); err == nil {
		if !overwrite {
			return atomicfile.Explain(path, fs.ErrExist)
		}
		s.mu.Lock()
		lockedByUs := s.file.isAt(path) && s.mode != ReadOnly
		s.mu.Unlock()
		place = (*atomicfile.Draft).Replace
		if !lockedByUs {
			if err := mayOverwrite(path); err != nil {
				return err
			}
			place = func(d *atomicfile.Draft) error { return replaceUnlessOpen(d, path) }
		}
	}
	return s.copyProject(path, func(d *draft, c *contents) error {
		c.saved = c.current
		c.head.SavedAt = c.head.Cursor
		c.head.Project = rand.Text()
		if err := d.finish(c, place); err != nil {
			return err
		}
		if err := s.adopt(path, max(s.mode, ReadWrite), c.head); err != nil {
			return err
		}
		if len(c.lost) > 0 {
			s.noticef(c, "Not everything could be copied to %s.", path)
		}
		return nil
	})
}

// writesTo reports whether path is the open file, and that can be written.
func (s *Store) writesTo(path string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.file.isAt(path) && s.writable() == nil
}

// replaceUnlessOpen checks path again, since it may have been opened during a long copy.
func replaceUnlessOpen(d *atomicfile.Draft, path string) error {
	if err := mayOverwrite(path); err != nil {
		return err
	}
	return d.Replace()
}

// mayOverwrite refuses a project that is read-only or open elsewhere.
func mayOverwrite(path string) error {
	other, err := openFile(path, true)
	if err == nil {
		return other.close()
	}
	if errors.Is(err, ErrLocked) || errors.Is(err, ErrReadOnly) {
		return err
	}
	return nil
}
