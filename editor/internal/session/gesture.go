package session

import (
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

// A Gesture is a drag: previews in memory, then one step or none. Once it has ended, or Esc or
// another edit has cancelled it, its methods do nothing.
type Gesture struct {
	// OnUndo, if it is set, takes back part of the gesture, in place of the last step.
	OnUndo func()

	session *Session
	label   string
	inner   *project.Gesture
	last    Change // the latest preview that gave a valid world
}

// Begin starts a gesture, and cancels any other.
func (s *Session) Begin(label string) *Gesture {
	s.CancelGesture()
	g := &Gesture{session: s, label: label}
	if s.refuseIfLocked() {
		return g
	}
	inner, err := s.project.Begin(s.snapshot.Revision, label)
	if err != nil {
		s.Warn(err)
		return g
	}
	g.inner = inner
	s.gesture = g
	return g
}

// Preview shows a change to the world as it was at Begin; previews do not add up.
// A change that leaves the world invalid is reported, and the last preview stays.
func (g *Gesture) Preview(change Change) { g.session.Warn(plainly(g.Try(change))) }

// Try is [Gesture.Preview] for a caller that explains a refusal itself.
func (g *Gesture) Try(change Change) error {
	s := g.session
	if s.gesture != g {
		return nil
	}
	err := g.inner.Preview(func(document *weather.Document) error {
		change(document)
		return nil
	})
	s.sync()
	if err == nil {
		g.last = change
	}
	return err
}

// Commit records the last preview as one step, as [Session.Edit] would.
func (g *Gesture) Commit() {
	s := g.session
	defer s.announce(GestureReleased)
	if s.gesture != g {
		return
	}
	s.gesture = nil
	if g.last == nil {
		g.inner.Cancel()
		s.sync()
		return
	}
	var anchor anchoring
	err := g.inner.Preview(s.anchored(g.last, &anchor))
	if err == nil {
		err = g.inner.Commit()
	}
	g.inner.Cancel() // after a failure, the preview must not linger
	s.finishEdit(g.label, anchor, err)
}

// Select selects an object of the same timeline without ending the gesture, as when a key passes another.
func (g *Gesture) Select(o Object) {
	if s := g.session; s.gesture == g && o != s.selected && o.In(&s.document) != nil {
		s.setSelection(o)
		s.announce(SelectionChanged)
	}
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
	if g == nil {
		return false
	}
	s.gesture = nil
	g.inner.Cancel()
	s.sync()
	s.announce(GestureCancelled)
	return true
}
