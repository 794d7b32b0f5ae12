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

// apply makes a change, and mends the neighbours of any place that it renamed or removed.
func apply(change Change, document *weather.Document) {
	before := make([]string, len(document.Places))
	for i := range before {
		before[i] = document.Places[i].ID
	}
	change(document)
	for i, id := range before {
		switch renamed := len(before) == len(document.Places); {
		case renamed && document.Places[i].ID == id, document.Place(id) != nil:
		case renamed:
			document.ReplaceNeighbour(id, document.Places[i].ID)
		default:
			document.ReplaceNeighbour(id, "")
		}
	}
}

// Edit makes one step of history, or none if nothing changes. A volume whose settings change is
// anchored at the playhead. It tells the user of a failure, and reports whether all went well.
func (s *Session) Edit(label string, change Change, assets ...project.Asset) bool {
	s.CancelGesture()
	var anchor anchoring
	err := s.project.Edit(s.snapshot.Revision, label, s.anchored(change, &anchor), assets...)
	return s.edited(label, anchor, err)
}

func (s *Session) edited(label string, anchor anchoring, err error) bool {
	revision := s.snapshot.Revision
	s.sync()
	switch _, invalid := errors.AsType[weather.Problems](err); {
	case invalid, errors.Is(err, project.ErrStale):
		s.Warn(err)
	case err != nil:
		s.Fail("The change was not made", err)
	case s.snapshot.Revision != revision:
		s.Say(label)
		if anchor.seek {
			s.Seek(anchor.shower)
		}
	}
	return err == nil
}

// A Gesture is a drag: previews in memory, then one step or none. Once it has ended, or Esc or
// another edit has cancelled it, its methods do nothing.
type Gesture struct {
	session *Session
	label   string
	inner   *project.Gesture
	last    Change // that gave a valid world
}

// Begin starts a gesture, and cancels any other.
func (s *Session) Begin(label string) *Gesture {
	s.CancelGesture()
	inner, err := s.project.Begin(s.snapshot.Revision, label)
	g := &Gesture{session: s, label: label, inner: inner}
	if s.Warn(err); err == nil {
		s.gesture = g
	}
	return g
}

// Preview shows a change to the world as it was at Begin; previews do not add up.
// A change that leaves the world invalid is reported, and the last preview stays.
func (g *Gesture) Preview(change Change) {
	s := g.session
	if s.gesture != g {
		return
	}
	err := g.inner.Preview(func(document *weather.Document) error { apply(change, document); return nil })
	if s.sync(); err == nil {
		g.last = change
	}
	s.Warn(err)
}

// Commit records the last preview as one step, as [Session.Edit] would.
func (g *Gesture) Commit() {
	s := g.session
	if s.gesture != g || g.last == nil {
		g.Cancel()
		return
	}
	s.gesture = nil
	var anchor anchoring
	err := g.inner.Preview(s.anchored(g.last, &anchor))
	if err == nil {
		err = g.inner.Commit()
	}
	g.inner.Cancel() // after a failure, the preview must not linger
	s.edited(g.label, anchor, err)
}

// Active reports whether the gesture has yet to end.
func (g *Gesture) Active() bool { return g.session.gesture == g }

// Cancel ends the gesture and leaves no step.
func (g *Gesture) Cancel() {
	if g.session.gesture == g {
		g.session.CancelGesture()
	}
}

// CancelGesture cancels the gesture in progress, and reports whether there was one.
func (s *Session) CancelGesture() bool {
	g := s.gesture
	if g != nil {
		s.gesture = nil
		g.inner.Cancel()
		s.sync()
	}
	return g != nil
}

// Undo takes back the last step.
func (s *Session) Undo() {
	if label := s.snapshot.Undo; label != "" {
		s.act("Cannot undo", "Undid: "+label, s.project.Undo)
	}
}

// Redo makes the next undone step again.
func (s *Session) Redo() {
	if label := s.snapshot.Redo; label != "" {
		s.act("Cannot redo", "Redid: "+label, s.project.Redo)
	}
}

// Jump moves in the history to just after the step with a number.
func (s *Session) Jump(step int) {
	s.act("Cannot go to that step", "", func() error { return s.project.Jump(step) })
}

// Discard returns to the saved world, as a step that can be undone.
func (s *Session) Discard() {
	s.act("Cannot discard", "Returned to the saved world. Undo brings your changes back.", s.project.Discard)
}

// Save makes the current world the saved one, and reports whether that worked.
func (s *Session) Save() bool {
	message := "Saved " + s.snapshot.Path
	if s.snapshot.Scratch {
		message = "Saved in the scratch project. Save As gives it a name and a folder."
	}
	return s.act("Cannot save", message, s.project.Save)
}

// SaveAs saves into a copy of the project, replacing any file there, and carries on in the copy.
func (s *Session) SaveAs(path string) bool {
	saved := s.act("Cannot save", "Saved "+path, func() error { return s.project.SaveAs(path, true) })
	s.remember()
	return saved
}

func (s *Session) act(failure, success string, action func() error) bool {
	s.CancelGesture()
	err := action()
	if s.sync(); err == nil {
		s.Say(success)
	}
	s.Fail(failure, err)
	return err == nil
}
