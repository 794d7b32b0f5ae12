package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/squall/squall/internal/base/atomicfile"
	"github.com/squall/squall/store/internal/pages"
)

// A Report says what a rescue found.
type Report struct {
	Steps, Assets, Releases int      // how many were rescued
	Lost                    []string // what was not, each as a noun phrase
}

// Rescue writes what is left of a project to a new file. It draws on every page of the file,
// free ones too, and on its backup, and changes neither. It never overwrites.
func Rescue(path, to string) (Report, error) {
	if _, err := os.Lstat(to); err == nil {
		return Report{}, atomicfile.Explain(to, fs.ErrExist)
	}
	f, openErr := openFile(path, false)
	if openErr == nil {
		defer func() { _ = f.close() }() // Its lock keeps writers out meanwhile.
	} else if errors.Is(openErr, ErrLocked) || errors.Is(openErr, ErrTooNew) {
		return Report{}, openErr
	}
	own, err := scavengePath(path)
	if errors.Is(err, ErrTooNew) {
		return Report{}, err
	}
	backup, _ := scavengePath(backupPath(path))
	source := append(own, backup...).records()

	// A backup may have been left by another project of the same name, or by a later state of
	// this one that an older copy has since replaced.
	var newest head
	known := false // that no later head has been lost
	if ownHeads := own.records().heads(""); len(ownHeads) > 0 {
		newest = ownHeads[0]
		known = headInUse(path)
	}
	heads := source.heads(newest.Project)
	if known {
		heads = slices.DeleteFunc(heads, func(h head) bool { return h.Serial > newest.Serial })
	}
	c := salvage(source, heads)
	switch {
	case c == nil && openErr != nil && !errors.Is(openErr, ErrDamaged):
		return Report{}, openErr
	case c == nil:
		return Report{}, fmt.Errorf("%s %w beyond rescue: no world is left in it, or in a backup", path, ErrDamaged)
	case !known:
		c.losef("any changes after step %d", c.head.Cursor)
	}
	return c.rescueTo(to)
}

// Rescue is the function [Rescue] for a project that is open, whose lock would keep that one out.
func (s *Store) Rescue(to string) (Report, error) {
	s.upkeep.Lock()
	defer s.upkeep.Unlock()
	if err := s.checkOpen(); err != nil {
		return Report{}, err
	}
	return s.sharedView(context.Background()).contents(nil).rescueTo(to)
}

func (c *contents) rescueTo(path string) (Report, error) {
	c.head.Project = rand.Text()
	report := Report{len(c.steps), len(c.wanted), len(c.catalog.Releases), c.lost}
	return report, c.write(path, (*atomicfile.Draft).Create)
}

// headInUse reports whether a file still leads to a head. If not, a later one may have been lost.
func headInUse(path string) bool {
	handle, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = handle.Close() }()
	commit, _ := (&file{handle: handle}).readPages()
	return len(recordsOf(commit).heads("")) > 0
}

// salvage gathers around the newest head that still has a world, or returns nil.
func salvage(source records, heads []head) *contents {
	for i, h := range heads {
		current, hasCurrent := source.current(h)
		saved, hasSaved := source.saved(h)
		var lost []string
		if i > 0 && h.Revision < heads[0].Revision {
			lost = append(lost, fmt.Sprintf("the changes after step %d", h.Cursor))
		}
		if !hasCurrent {
			current, hasCurrent = source.replay(h, heads[i:])
		}
		switch {
		case !hasCurrent && !hasSaved:
			continue
		case !hasCurrent:
			current = saved
			h.Sum = checksum(saved.text)
			h.Cursor = max(h.SavedAt, 0)
			h.Oldest = min(h.Oldest, h.Cursor)
			lost = append(lost, "the unsaved changes")
		case !hasSaved:
			if BlobOf(current.text) != h.Saved {
				lost = append(lost, "the saved world (the current one is now saved)")
			}
			saved = current
			h.SavedAt = h.Cursor
		}
		c := gather(source, h, current, saved)
		c.lost = append(lost, c.lost...)
		return c
	}
	return nil
}

// replay rebuilds the current version of h by way of the history, from any version that the heads still lead to.
func (r records) replay(h head, heads []head) (version, bool) {
	steps := outline(r, h, version{}, version{}).steps
	for _, from := range heads {
		if saved, sound := r.saved(from); sound {
			if v, sound := applySteps(steps, saved, from.SavedAt, h.Cursor); sound && checksum(v.text) == h.Sum {
				return v, true
			}
		}
		if current, sound := r.current(from); sound {
			if v, sound := applySteps(steps, current, from.Cursor, h.Cursor); sound && checksum(v.text) == h.Sum {
				return v, true
			}
		}
	}
	return version{}, false
}

// heads returns the heads of a project, or of any if it is "", newest first.
func (r records) heads(project string) []head {
	heads := decodeAll[head](r, headKey)
	if project != "" {
		heads = slices.DeleteFunc(heads, func(h head) bool { return h.Project != project })
	}
	slices.SortStableFunc(heads, func(a, b head) int { return cmp.Compare(b.Serial, a.Serial) })
	return heads
}

func scavengePath(path string) (pool, error) {
	if err := checkPath(path, false); err != nil {
		return nil, err
	}
	handle, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = handle.Close() }()
	return scavenge(path, handle)
}

// scavenge returns every sound record in a file, in the current format, with those in use first.
func scavenge(path string, handle *os.File) (pool, error) {
	info, err := handle.Stat()
	if err != nil {
		return nil, err
	}
	type identity struct {
		key string
		sum uint32
	}
	var found pool
	seen := map[identity]bool{}
	add := onlySound(func(key, value []byte) {
		if id := (identity{string(key), checksum(value)}); !seen[id] {
			seen[id] = true
			found.add(key, value)
		}
	})
	file, _ := pages.Open(handle, info.Size())
	_ = file.Audit(add) // Damage is expected here.
	pages.Scavenge(handle, info.Size(), add)

	format, err := found.records().format(path)
	if errors.Is(err, errNoFormat) {
		return found, nil // The current format is the best guess, and the checksums will judge it.
	} else if err != nil {
		return nil, err
	}
	var upgraded pool
	source := found.records().upgraded(format)
	for in := range bucketNames {
		source.all(in, upgraded.add)
	}
	return upgraded, nil
}
