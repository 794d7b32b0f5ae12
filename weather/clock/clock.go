// Package clock follows a room, which tells its viewers two things: which release is current, and
// what time it is.
//
// [Join] is the whole client. [Clock] is its clock alone, for a game that carries the room's time
// over a network of its own.
package clock

import (
	"math"
	"sync"
	"time"

	"github.com/squall/squall/weather"
)

const (
	// runOn is the seconds for which a clock runs on from a message.
	runOn = 1
	// jitter is the most seconds that the network is taken to delay a message. A later one means that the room's time has changed.
	jitter = 0.5
	// slew is the most that a delayed message slows the clock, in seconds. That is enough to correct a machine whose clock runs fast.
	slew = 0.002
)

// Status says where a clock's time is coming from.
type Status string

// The statuses.
const (
	Local   Status = "local"   // no room has been heard, so it is this machine's wall time
	Running Status = "running" // it is following a room
	Held    Status = "held"    // it is cut off, or waiting for the room's time to catch up with it
)

// A Clock is a viewer's time. It runs on from the last message by the monotonic clock for at most
// one second, then holds, and never runs backwards. Until it has heard from a room it gives local
// wall time. The zero value is ready to use, and it is safe for concurrent use.
type Clock struct {
	mu      sync.Mutex
	reading Reading
	shown   float64 // the latest time that Now has returned
}

// A Reading is a clock's last message, to hand on to another clock in the same process.
type Reading struct {
	Authority int64
	// Time is the room's time at the instant At.
	Time float64
	At   time.Time
	// Deadline is the room's time at which the clock holds.
	Deadline float64
}

func (r Reading) exists() bool { return !r.At.IsZero() }

// extrapolated returns the room's time now, ignoring the deadline.
func (r Reading) extrapolated() float64 { return r.Time + max(0, time.Since(r.At).Seconds()) }

// Now returns the time, in UTC seconds.
func (c *Clock) Now() float64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.reading.exists() {
		return weather.Seconds(time.Now())
	}
	c.shown = max(c.shown, min(c.reading.extrapolated(), c.reading.Deadline))
	return c.shown
}

// Status says whether the clock is following a room.
func (c *Clock) Status() Status {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := c.reading.extrapolated()
	switch {
	case !c.reading.exists():
		return Local
	case t < c.reading.Deadline && t > c.shown-jitter:
		return Running
	}
	return Held
}

// Receive takes a clock message that has just arrived. It reports false, and changes nothing,
// if the message is from an older authority than one already heard.
func (c *Clock) Receive(authority int64, t float64) bool {
	next := Reading{authority, t, time.Now(), t + runOn}
	if last, ok := c.Reading(); ok {
		if late := last.extrapolated() - t; late > slew && late < jitter {
			next.Time += late - slew
		}
	}
	return c.Follow(next)
}

// Reading returns the last message. There is none while the clock is local.
func (c *Clock) Reading() (reading Reading, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.reading, c.reading.exists()
}

// Follow takes a reading of another clock. This clock then holds at the same deadline, however late
// the reading arrives. The result is as for [Clock.Receive].
func (c *Clock) Follow(r Reading) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	last := c.reading
	if !r.exists() || !finite(r.Time) || !finite(r.Deadline) {
		return false
	}
	switch {
	case !last.exists():
		c.reading = r
		c.shown = math.Inf(-1)
	case r.Authority < last.Authority:
		return false
	case r.Authority > last.Authority || r.Deadline > last.Deadline:
		c.reading = r
	}
	return true
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
