package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/squall/squall/store/internal/delta"
)

// MaxSteps is how many steps the history keeps. Beyond that, the oldest are dropped.
const MaxSteps = 20_000

// A Step is one entry in the history.
type Step struct {
	Number int // counts from 1 over the project's life
	Label  string
	Time   time.Time
}

// History is the steps that can be undone or redone. A position in it is the number of the last
// step applied.
type History struct {
	Steps   []Step // oldest first
	Oldest  int    // the position before the first step that is kept
	Current int
	Saved   int // the position of the last save; below Oldest if it is no longer in the history
}

// step is a Step as it is stored.
type step struct {
	Label  string      `json:"label"`
	Time   int64       `json:"time"`
	Delta  delta.Delta `json:"delta"`
	Before uint32      `json:"before"` // checksums of the versions on either side
	After  uint32      `json:"after"`
	Assets []Blob      `json:"assets,omitempty"` // those that it adds or removes, which must be kept
}

func stepKey(number int) []byte {
	return binary.BigEndian.AppendUint64(stepSection.key(nil), uint64(number))
}

// steps visits the sound steps numbered from first to last.
func (r records) steps(first, last int, visit func(number int, s step)) {
	r(stepKey(first), stepKey(last), func(key, value []byte) {
		var s step
		if len(key) == len(stepKey(0)) && json.Unmarshal(value, &s) == nil {
			visit(int(binary.BigEndian.Uint64(key[1:])), s)
		}
	})
}

// loadSteps brings the steps from first to last into s.steps, or names one that is unreadable.
func (s *Store) loadSteps(first, last int) error {
	missing, found := s.firstMissingStep(first, last)
	if found && s.file.untouched() {
		s.records().steps(missing, last, func(number int, read step) { s.steps[number] = read })
		missing, found = s.firstMissingStep(missing, last)
	}
	if found {
		return s.unreadable(fmt.Sprintf("step %d of the history", missing))
	}
	return nil
}

func (s *Store) firstMissingStep(first, last int) (number int, found bool) {
	for number := first; number <= last; number++ {
		if _, loaded := s.steps[number]; !loaded {
			return number, true
		}
	}
	return 0, false
}

func (s *Store) label(number int) string {
	if number <= s.head.Oldest || number > s.head.Newest {
		return ""
	}
	if s.loadSteps(number, number) != nil {
		return "a damaged step"
	}
	return s.steps[number].Label
}

// History returns every step that is kept.
func (s *Store) History() (History, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	h := s.head
	if err := s.loadSteps(h.Oldest+1, h.Newest); err != nil {
		return History{}, err
	}
	steps := make([]Step, 0, h.Newest-h.Oldest)
	for number := h.Oldest + 1; number <= h.Newest; number++ {
		found := s.steps[number]
		steps = append(steps, Step{number, found.Label, time.Unix(found.Time, 0).UTC()})
	}
	return History{steps, h.Oldest, h.Cursor, h.SavedAt}, nil
}

// Commit makes state the current one, as a step that abandons any undone steps. If it is the
// current one already, nothing is recorded. Its assets must have been put.
func (s *Store) Commit(label string, state State) error {
	if label == "" {
		return errors.New("a step needs a label")
	}
	next := versionOf(state)
	s.mu.Lock()
	defer s.mu.Unlock()
	if bytes.Equal(next.text, s.current.text) {
		return nil
	}
	if err := s.prepare(); err != nil {
		return err
	}
	before := s.head
	added := onlyIn(next.State, s.current.State)
	made := step{
		Label:  label,
		Time:   time.Now().Unix(),
		Delta:  delta.Between(s.current.text, next.text),
		Before: before.Sum,
		Assets: append(added, onlyIn(s.current.State, next.State)...),
	}
	err := s.moveTo(next, made.Delta, func(w *writer, h *head) {
		if h.SavedAt > h.Cursor {
			h.SavedAt = noStep
		}
		h.Cursor++
		h.Newest = h.Cursor
		h.Oldest = max(h.Oldest, h.Cursor-s.maxSteps)
		made.After = h.Sum
		w.put(stepKey(h.Cursor), encode(made))
		eachDroppedStep(before, *h, func(number int) { w.delete(stepKey(number)) })
	})
	if err == nil {
		for _, b := range added { // The history keeps them from now on.
			s.pending[b]--
			if s.pending[b] <= 0 {
				delete(s.pending, b)
			}
		}
		s.steps[s.head.Cursor] = made
		eachDroppedStep(before, s.head, func(number int) { delete(s.steps, number) })
	}
	return err
}

// eachDroppedStep visits the steps that were kept before and no longer are.
func eachDroppedStep(before, after head, visit func(number int)) {
	for number := before.Oldest + 1; number <= after.Oldest; number++ {
		visit(number)
	}
	for number := after.Newest + 1; number <= before.Newest; number++ {
		visit(number)
	}
}

// onlyIn lists the assets that a has and b lacks under the same name.
func onlyIn(a, b State) []Blob {
	var only []Blob
	for name, blob := range a.Assets {
		if b.Assets[name] != blob {
			only = append(only, blob)
		}
	}
	return only
}

// Jump undoes or redoes every step up to a position, in one transaction. It first shows the
// state there to accept, if that is not nil, and stops at its error; accept must not call the store.
func (s *Store) Jump(position int, accept func(State) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if position == s.head.Cursor {
		return nil
	}
	if err := s.prepare(); err != nil {
		return err
	}
	if position < s.head.Oldest || position > s.head.Newest {
		return fmt.Errorf("the history runs from step %d to step %d, and has no step %d", s.head.Oldest, s.head.Newest, position)
	}
	next, err := s.versionAt(position)
	if err == nil && accept != nil {
		err = accept(next.State)
	}
	if err != nil {
		return err
	}
	return s.moveTo(next, delta.Between(s.current.text, next.text), func(_ *writer, h *head) { h.Cursor = position })
}

func (s *Store) versionAt(position int) (version, error) {
	at := s.head.Cursor
	if err := s.loadSteps(min(at, position)+1, max(at, position)); err != nil {
		return version{}, err
	}
	v, sound := applySteps(s.steps, s.current, at, position)
	if !sound {
		return version{}, s.unreadable(fmt.Sprintf("the history up to step %d", position))
	}
	return v, nil
}

// applySteps takes a version from one position to another, and checks that it arrives whole.
func applySteps(steps map[int]step, from version, at, position int) (version, bool) {
	text, want := from.text, checksum(from.text)
	var err error
	for ; err == nil && at > position; at-- {
		text, err = steps[at].Delta.Reverse().Apply(text)
		want = steps[at].Before
	}
	for ; err == nil && at < position; at++ {
		text, err = steps[at+1].Delta.Apply(text)
		want = steps[at+1].After
	}
	v, sound := parseVersion(text)
	return v, sound && checksum(text) == want
}

// moveTo writes the next version and what moved in the history, in one transaction.
func (s *Store) moveTo(next version, patch delta.Delta, move func(*writer, *head)) error {
	err := s.transact(func(w *writer, h *head) error {
		h.advance(w, next, patch)
		move(w, h)
		if s.mode == SaveAtOnce {
			h.save(w, next)
		}
		return nil
	})
	if err != nil {
		return err
	}
	s.current = next
	if s.mode == SaveAtOnce {
		s.saved = next
	}
	return nil
}

// Save makes the current state the saved one. If that changed anything, it then calls [Store.BackUpIfDue].
func (s *Store) Save() error {
	unsaved := s.Status().Unsaved
	if err := s.SaveWithoutBackup(); err != nil {
		return err
	}
	if unsaved {
		s.BackUpIfDue()
	}
	return nil
}

// SaveWithoutBackup makes the current state the saved one. It is one transaction, as quick as an edit.
func (s *Store) SaveWithoutBackup() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.unsaved() {
		return s.writable()
	}
	if err := s.prepare(); err != nil {
		return err
	}
	err := s.transact(func(w *writer, h *head) error {
		h.save(w, s.current)
		return nil
	})
	if err != nil {
		return err
	}
	s.saved = s.current
	return nil
}
