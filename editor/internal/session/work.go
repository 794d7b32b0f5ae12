package session

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"time"
)

// Post runs a function on the UI thread. It may be called from any goroutine, never waits, and
// does nothing once the session is closed.
func (s *Session) Post(call func()) {
	if s.closed.Load() {
		return
	}
	s.options.Post(func() {
		if !s.closed.Load() {
			call()
		}
	})
}

// After runs a function on the UI thread after a delay, unless the function that it returns is called first.
func (s *Session) After(delay time.Duration, call func()) (cancel func()) {
	cancelled := false
	timer := time.AfterFunc(delay, func() {
		s.Post(func() {
			if !cancelled {
				call()
			}
		})
	})
	return func() {
		cancelled = true
		timer.Stop()
	}
}

// A Task is slow work, which the status line shows with its progress and a way to cancel it.
type Task struct {
	Label  string
	Cancel context.CancelFunc
	// percent is how far it is. Reports that do not change it are not passed on.
	percent atomic.Int32
}

// Fraction is how far the task is, from 0 to 1.
func (t *Task) Fraction() float64 { return float64(t.percent.Load()) / 100 }

// Run does work on another goroutine, where it must not touch the session, and then calls done on
// the UI thread. Opening another project or closing cancels the work and waits for it; done then
// gets [context.Canceled], which [Session.Fail] and [Session.Warn] ignore.
// Work with no label is not shown.
func (s *Session) Run(label string, work func(ctx context.Context, progress func(fraction float64)) error, done func(error)) *Task {
	ctx, cancel := context.WithCancel(context.Background())
	task, owner := &Task{Label: label, Cancel: cancel}, s.project
	s.tasks = append(s.tasks, task)
	s.working.Go(func() {
		defer cancel()
		err := work(ctx, func(fraction float64) {
			if percent := int32(math.Round(100 * fraction)); task.percent.Swap(percent) != percent {
				s.Post(func() { s.Announce(Status) })
			}
		})
		s.Post(func() {
			s.tasks = slices.DeleteFunc(s.tasks, func(t *Task) bool { return t == task })
			if s.sync(); s.project != owner {
				err = context.Canceled
			}
			s.Announce(Status)
			done(err)
		})
	})
	s.Announce(Status)
	return task
}

// Busy returns the latest task in progress that has a label, or nil.
func (s *Session) Busy() *Task {
	for _, task := range slices.Backward(s.tasks) {
		if task.Label != "" {
			return task
		}
	}
	return nil
}

// Idle reports whether no task is in progress, with or without a label.
func (s *Session) Idle() bool { return len(s.tasks) == 0 }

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
	s.message, s.problem = text, problem
	if s.stopExpiry(); text != "" {
		s.stopExpiry = s.After(messageLife, func() { s.Say("") })
	}
	s.Announce(Status)
}

// Fail tells the user, in a dialog, of an error that must not be missed. Nil and cancellation do nothing.
func (s *Session) Fail(title string, err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		s.Post(func() { s.onFailure(title, err) })
	}
}

// OnFailure sets what shows a failure.
func (s *Session) OnFailure(show func(title string, err error)) { s.onFailure = show }
