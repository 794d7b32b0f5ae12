package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/squall/squall/internal/base/atomicfile"
)

const (
	backupInterval = 10 * time.Minute
	smallProject   = 32 << 20 // a project below this size is backed up at every close
	toleratedWaste = 2 << 20
)

// backupPath returns where the backup of the project at path is kept. It is a project itself.
func backupPath(path string) string { return path + ".backup" }

// contents gathers the open project. What the file has lost is looked for in its free pages,
// in memory and in the backup.
func (s *Store) contents() *contents {
	c := gather(s.records(), s.head, s.current, s.saved)
	if len(c.lost) > 0 {
		found, _ := scavenge(s.file.path, s.file.handle)
		backup, _ := scavengePath(backupPath(s.file.path)) // What they lack is reported as lost.
		for number, known := range s.steps {
			found.add(stepKey(number), encode(known))
		}
		c = gather(append(found, backup...).records(), s.head, s.current, s.saved)
	}
	for b := range s.put {
		if _, wanted := c.wanted[b]; !wanted && c.source.holds(assetSection, b) {
			c.wanted[b] = ""
		}
	}
	return c
}

// Verify reads the whole file, and says what is damaged. Unless it has been called, the first change does so.
func (s *Store) Verify() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.verify()
	if s.verified = err == nil; !s.verified {
		s.prepared = false
	}
	return err
}

// verify needs both checks: a page can lose records and still be well formed.
func (s *Store) verify() error {
	if s.closed || !s.file.untouched() {
		return s.unreadable("the file")
	}
	if err := s.whole(gather(s.records(), s.head, s.current, s.saved)); err != nil {
		return err
	}
	if err := s.file.audit(); err != nil {
		return damaged(s.file.path, err)
	}
	return nil
}

// whole returns an error that lists what c has lost, if anything.
func (s *Store) whole(c *contents) error {
	if len(c.lost) > 0 {
		return damaged(s.file.path, "it has lost "+strings.Join(c.lost, ", "))
	}
	return nil
}

func (s *Store) backupDue() bool {
	info, err := os.Stat(backupPath(s.file.path))
	return err != nil || time.Since(info.ModTime()).Abs() > backupInterval
}

// backUp never replaces the backup with a copy that has lost something.
func (s *Store) backUp(c *contents) error {
	if err := s.whole(c); err != nil {
		return err
	}
	return c.write(backupPath(s.file.path), s.replaceInPrivate)
}

// replaceInPrivate keeps a copy as private as the project is.
func (s *Store) replaceInPrivate(draft *atomicfile.Draft) error {
	if info, err := s.file.handle.Stat(); err == nil {
		_ = os.Chmod(draft.Name(), info.Mode().Perm()) // Some disks have no permissions.
	}
	return draft.Replace()
}

// tidy backs up and compacts a store that is about to close.
func (s *Store) tidy() error {
	info, err := s.file.handle.Stat()
	if err != nil {
		return err
	}
	if info.Size() >= smallProject && !s.backupDue() {
		return nil
	}
	clear(s.put)
	c := s.contents()
	if err := s.backUp(c); err != nil {
		return fmt.Errorf("the project is safe, but its backup is out of date: %w", err)
	}
	if s.wasteful(c) {
		return c.write(s.file.path, s.swap)
	}
	return nil
}

// wasteful reports whether the file is much larger than its contents.
func (s *Store) wasteful(c *contents) bool {
	info, err := s.file.handle.Stat()
	return err == nil && info.Size() > int64(c.size())*3/2+toleratedWaste
}

// Compact rewrites the file without its free pages and unused assets. Save and Close do so when it is worth it.
func (s *Store) Compact() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.prepare(); err != nil {
		return err
	}
	c := s.contents()
	if err := s.whole(c); err != nil {
		return err
	}
	return s.replace(c)
}

// rebuild replaces the file with what can be read of it, keeping the original under a suffix.
func (s *Store) rebuild(suffix, reason string) error {
	c := s.contents()
	original, err := s.setAside(suffix)
	if err == nil {
		err = s.replace(c)
	}
	if err != nil {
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
	return path, s.replaceInPrivate(draft)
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

// replace puts c in the open file's place and carries on there.
func (s *Store) replace(c *contents) error {
	err := c.write(s.file.path, s.swap)
	if err != nil && (s.file.inPlace() || errors.Is(err, ErrGone)) {
		return err
	}
	return errors.Join(err, s.adopt(s.file.path, s.mode, c.head))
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
	s.file, s.head, s.mode, s.stopped = fresh.file, fresh.head, mode, nil
	s.saved, s.prepared, s.changed = fresh.saved, true, true
	clear(s.steps)
	return nil
}

// SaveAs writes the whole project to another path with its current state saved, and carries on
// there, writable. The old file stays as it is. This works when the old file is read-only, gone or
// on a full disk. Unless overwrite is set, an existing file is an error that matches [fs.ErrExist];
// a project that is open elsewhere is never overwritten.
func (s *Store) SaveAs(path string, overwrite bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return s.writable()
	}
	place := (*atomicfile.Draft).Create
	if _, err := os.Lstat(path); err == nil {
		if !overwrite {
			return atomicfile.Explain(path, fs.ErrExist)
		}
		if s.file.isAt(path) && s.writable() == nil {
			return s.save()
		}
		if err := s.mayOverwrite(path); err != nil {
			return err
		}
		place = (*atomicfile.Draft).Replace
	}
	c := s.contents()
	c.saved, c.head.SavedAt, c.head.Project = c.current, c.head.Cursor, rand.Text()
	if err := c.write(path, place); err != nil {
		return err
	}
	if err := s.adopt(path, max(s.mode, ReadWrite), c.head); err != nil {
		return err
	}
	if len(c.lost) > 0 {
		s.noticef(c, "Not everything could be copied to %s.", path)
	}
	return nil
}

func (s *Store) mayOverwrite(path string) error {
	if s.file.isAt(path) && s.mode != ReadOnly {
		return nil // The lock on it is our own.
	}
	other, err := openFile(path, true)
	if err == nil {
		return other.close()
	}
	if errors.Is(err, ErrLocked) || errors.Is(err, ErrReadOnly) {
		return err
	}
	return nil
}
