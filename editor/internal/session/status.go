package session

import (
	"context"
	"errors"
	"time"
)

const messageLife = 20 * time.Second

// Message returns the status line's text, and whether it tells of a problem.
func (s *Session) Message() (text string, problem bool) { return s.message, s.problem }

// Say puts a message in the status line.
func (s *Session) Say(text string) { s.setMessage(text, false) }

// Warn puts an error in the status line, as for a value that was refused. Nil does nothing.
func (s *Session) Warn(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		s.setMessage(err.Error(), true)
	}
}

func (s *Session) setMessage(text string, problem bool) {
	s.message = text
	s.problem = problem
	s.stopExpiry()
	if text != "" {
		s.stopExpiry = s.After(messageLife, func() { s.Say("") })
	}
	s.announce(StatusChanged)
}

// Fail tells the user, in a dialog, of an error that must not be missed. Nil and cancellation do nothing.
func (s *Session) Fail(title string, err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		s.Post(func() { s.onFailure(title, err) })
	}
}

// OnFailure sets what shows a failure.
func (s *Session) OnFailure(show func(title string, err error)) { s.onFailure = show }
