package session

import (
	"errors"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

// A Change alters a copy of the world's document.
type Change func(*weather.Document)

// InPlace returns a change to the place shown.
func (s *Session) InPlace(change func(*weather.Place)) Change {
	id := s.Place().ID
	return func(document *weather.Document) {
		if place := document.Place(id); place != nil {
			change(place)
		}
	}
}

// Edit makes one step of history, or none if nothing changes. A volume whose settings change is
// anchored at the playhead. It tells the user of a failure, and reports whether all went well.
func (s *Session) Edit(label string, change Change, assets ...project.Asset) bool {
	return s.TryEdit(label, change, assets...) == nil
}

// TryEdit is [Session.Edit] for a text field, which keeps what was typed if it is given the failure.
func (s *Session) TryEdit(label string, change Change, assets ...project.Asset) error {
	if s.refuseIfLocked() {
		return errLocked
	}
	s.CancelGesture()
	var anchor anchoring
	err := s.project.Edit(s.snapshot.Revision, label, s.anchored(change, &anchor), assets...)
	s.finishEdit(label, anchor, err)
	return plainly(err)
}

var errLocked = errors.New("the project is being written, so nothing can be changed until that ends")

// refuseIfLocked reports whether edits are refused just now, and if so tells the user.
func (s *Session) refuseIfLocked() bool {
	if s.locks > 0 {
		s.Warn(errLocked)
	}
	return s.locks > 0
}

// finishEdit shows the outcome of an edit.
func (s *Session) finishEdit(label string, anchor anchoring, err error) {
	revision := s.snapshot.Revision
	s.sync()
	_, invalid := errors.AsType[weather.Problems](err)
	switch {
	case invalid, errors.Is(err, project.ErrStale):
		s.Warn(plainly(err))
	case err != nil:
		s.Fail("The change was not made", err)
	case s.snapshot.Revision != revision:
		s.Say(label)
		if anchor.seek {
			s.Seek(anchor.shower)
		}
	}
}

// CanUndo reports whether Undo would do anything.
func (s *Session) CanUndo() bool { return s.gestureUndoes() || s.snapshot.Undo != "" }

func (s *Session) gestureUndoes() bool { return s.gesture != nil && s.gesture.OnUndo != nil }

// Undo takes back the last step, unless a gesture in progress has parts of its own to take back.
func (s *Session) Undo() {
	if s.gestureUndoes() {
		s.gesture.OnUndo()
	} else if label := s.snapshot.Undo; label != "" {
		s.command("Cannot undo", "Undid: "+label, s.project.Undo)
	}
}

// Redo makes the next undone step again.
func (s *Session) Redo() {
	if label := s.snapshot.Redo; label != "" {
		s.command("Cannot redo", "Redid: "+label, s.project.Redo)
	}
}

// Jump moves in the history to just after the step with a number.
func (s *Session) Jump(step int) {
	s.command("Cannot go to that step", "", func() error { return s.project.Jump(step) })
}

// Discard returns to the saved world, as a step that can be undone.
func (s *Session) Discard() {
	s.command("Cannot discard", "Returned to the saved world. Undo brings your changes back.", s.project.Discard)
}

// command runs one of the project's quick commands, such as Undo, tells the user how it went, and reports success.
func (s *Session) command(failure, success string, action func() error) bool {
	if s.refuseIfLocked() {
		return false
	}
	s.CancelGesture()
	err := action()
	s.sync()
	if err != nil {
		s.Fail(failure, err)
		return false
	}
	s.Say(success)
	return true
}
