package store

import "context"

// A check says how far the file is known to be sound, and so what the first change has left to do.
type check int

const (
	unchecked   check = iota // the first change reads the whole file
	verifyBegun              // Verify reads the assets, so the first change only audits the pages
	audited                  // bbolt can safely write to the file
)

// Verify reads the whole file, and says what is damaged. Unless it has been called, the first change does so.
// Edits can go on meanwhile. If it finds damage, the next change repairs the file.
func (s *Store) Verify() error { return s.VerifyContext(context.Background()) }

// VerifyContext is [Store.Verify] that stops when ctx ends, with its error.
func (s *Store) VerifyContext(ctx context.Context) error {
	s.mu.Lock()
	s.checked = max(s.checked, verifyBegun)
	s.mu.Unlock()

	s.upkeep.Lock()
	defer s.upkeep.Unlock()
	// Both checks are needed: a page can lose records and still be well formed.
	pagesErr := s.auditShared()
	v := s.sharedView(ctx)
	recordsErr := v.gather().whole(v.path)
	if err := ctx.Err(); err != nil {
		return err
	}
	if pagesErr == nil && recordsErr == nil {
		return nil
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.checked = unchecked
	s.prepared = false
	switch {
	case s.closed || !s.file.untouched():
		return s.unreadable("the file")
	case recordsErr != nil:
		return recordsErr // It says what is lost.
	}
	return pagesErr
}

// auditShared audits the pages without holding the lock. A change made meanwhile may reuse the
// pages being read, so a failure counts only if it comes again under the lock.
func (s *Store) auditShared() error {
	s.mu.Lock()
	commit := s.file.pages
	s.mu.Unlock()
	failed := audit(commit) != nil

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || !s.file.untouched() {
		return s.unreadable("the file")
	}
	if failed {
		if err := audit(s.file.pages); err != nil {
			return damaged(s.file.path, err)
		}
	}
	s.checked = audited
	return nil
}

// checkBeforeWriting does whatever checking [Store.Verify] has not taken on. The caller holds the lock.
func (s *Store) checkBeforeWriting() error {
	if s.checked == audited {
		return nil
	}
	if s.checked == unchecked {
		if err := s.lockedView().gather().whole(s.file.path); err != nil {
			return err
		}
	}
	return audit(s.file.pages)
}
