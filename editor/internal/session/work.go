package session

import (
	"context"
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

// A Task is slow work, which the status line shows with its progress if it has a label.
type Task struct {
	Label string
	// Cancel stops the work. It is nil for work that cannot be stopped part way.
	Cancel context.CancelFunc
	// percent is how far it is. Reports that do not change it are not passed on.
	percent atomic.Int32
	err     error // set when the work returns
}

// Fraction is how far the task is, from 0 to 1.
func (t *Task) Fraction() float64 { return float64(t.percent.Load()) / 100 }

// Work is slow work. It runs on a goroutine of its own, where it must not touch the session.
type Work func(ctx context.Context, progress func(fraction float64)) error

// Load does work that only reads, and then calls done with its result on the UI thread.
// Cancelling takes effect at once, even if read ignores ctx: done gets [context.Canceled],
// the result is dropped, and closing does not wait for it.
func Load[T any](s *Session, label string, read func(context.Context, func(float64)) (T, error), done func(T, error)) *Task {
	type result struct {
		value T
		err   error
	}
	var (
		value   T
		taskCtx context.Context
	)
	return s.Run(label, func(ctx context.Context, progress func(float64)) error {
		taskCtx = ctx
		results := make(chan result, 1)
		go func() {
			value, err := read(ctx, progress)
			results <- result{value, err}
		}()
		select {
		case r := <-results:
			value = r.value
			return r.err
		case <-ctx.Done():
			return ctx.Err()
		}
	}, func(err error) {
		if taskCtx.Err() != nil { // also when Cancel came after the read had ended
			var none T
			done(none, context.Canceled)
			return
		}
		done(value, err)
	})
}

// Run does work that has effects and stops soon after ctx is cancelled, and then calls done on the
// UI thread. Leaving the project cancels the work, and the project stays open until it returns.
// done then gets [context.Canceled], which [Session.Fail] and [Session.Warn] ignore.
func (s *Session) Run(label string, work Work, done func(error)) *Task {
	ctx, cancel := context.WithCancel(context.Background())
	task := &Task{Label: label, Cancel: cancel}
	progress := func(fraction float64) {
		percent := int32(math.Round(100 * fraction))
		if task.percent.Swap(percent) != percent {
			s.Post(func() { s.announce(StatusChanged) })
		}
	}
	owner := s.project
	s.start(task, func() error {
		return work(ctx, progress)
	}, func(err error) {
		defer cancel()
		if s.project != owner {
			err = context.Canceled
		}
		done(err)
	})
	return task
}

// RunLocked is [Session.Run] for work that holds the project's lock for long, such as an import.
// Edits are refused until it ends, since they would freeze the window while they waited.
func (s *Session) RunLocked(label string, work Work, done func(error)) {
	s.announce(SelectionLeaving) // text being typed is committed first
	s.CancelGesture()
	s.locks++
	s.Run(label, work, func(err error) {
		s.locks--
		done(err)
	})
}

// Write does work that cannot be stopped part way, such as writing a file. It has no Cancel, and
// quitting waits for it. done gets its error on the UI thread, even if another project is open by then.
func (s *Session) Write(label string, write func() error, done func(error)) {
	s.start(&Task{Label: label}, write, done)
}

func (s *Session) start(task *Task, work func() error, done func(error)) {
	s.tasks = append(s.tasks, task)
	s.working.Go(func() {
		task.err = work()
		s.Post(func() {
			s.tasks = slices.DeleteFunc(s.tasks, func(t *Task) bool { return t == task })
			s.sync()
			s.announce(StatusChanged)
			done(task.err)
		})
	})
	s.announce(StatusChanged)
}

func (s *Session) cancelTasks() {
	for _, task := range s.tasks {
		if task.Cancel != nil {
			task.Cancel()
		}
	}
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
