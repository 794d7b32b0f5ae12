package session

import (
	"math"
	"time"

	"github.com/squall/squall/weather"
)

const (
	tickInterval = 100 * time.Millisecond
	// LastInstant is the latest epoch that a document takes.
	LastInstant = 1e12
)

// clock holds the playhead as a value at a moment, so that it runs without being stepped.
type clock struct {
	at                 float64
	since              time.Time
	speed              float64
	playing, following bool
	stopTicks          func()
}

// Now returns the wall clock in UTC seconds.
func (s *Session) Now() float64 { return weather.Seconds(s.options.Now()) }

// nowRounded is the wall clock in whole seconds, so that epochs read well and are not in the future.
func (s *Session) nowRounded() float64 { return math.Floor(s.Now()) }

func (s *Session) elapsed() float64 { return s.options.Now().Sub(s.clock.since).Seconds() }

// Playhead returns the instant shown.
func (s *Session) Playhead() float64 {
	c := &s.clock
	switch {
	case c.following:
		return s.Now()
	case c.playing:
		return s.looped(c.at + s.elapsed()*c.speed)
	default:
		return c.at
	}
}

// Playing reports whether the playhead runs, which it also does while following the wall clock.
func (s *Session) Playing() bool { return s.clock.playing }

// Following reports whether the playhead is tied to the wall clock.
func (s *Session) Following() bool { return s.clock.following }

// Speed is how many seconds play in a real one.
func (s *Session) Speed() float64 {
	if s.clock.following {
		return 1
	}
	return s.clock.speed
}

// Seek moves the playhead, which stops it following the wall clock. It stays inside the open clip.
func (s *Session) Seek(t float64) { s.changeClock(t, s.clock.playing, false) }

// SetPlaying runs or stops the weather.
func (s *Session) SetPlaying(playing bool) {
	from := s.Playhead()
	if playing && s.atClipEnd() {
		from = s.Origin()
	}
	s.changeClock(from, playing, playing && s.clock.following)
}

// SetFollowing ties the playhead to the wall clock, or lets it play on from there.
func (s *Session) SetFollowing(following bool) {
	if following {
		s.CloseClip()
	}
	s.changeClock(s.Playhead(), following || s.clock.playing, following)
}

// SetSpeed sets the speed of play, which stops the playhead following the wall clock.
func (s *Session) SetSpeed(speed float64) {
	playhead := s.Playhead()
	s.clock.speed = speed
	s.changeClock(playhead, s.clock.playing, false)
}

func (s *Session) changeClock(at float64, playing, following bool) {
	s.setClock(at, playing, following)
	s.rememberSoon()
	s.announce(PlaybackChanged)
}

func (s *Session) setClock(at float64, playing, following bool) {
	c := &s.clock
	c.at = s.rehearsal.confine(at)
	c.since = s.options.Now()
	c.playing = playing
	c.following = following
	c.stopTicks()
	if playing {
		c.stopTicks = s.After(tickInterval, s.tick)
	}
}

func (s *Session) tick() {
	s.clock.stopTicks = s.After(tickInterval, s.tick)
	s.Tick()
}

// Tick announces that the playhead has run on, if it is playing. A timer calls it ten times a second.
func (s *Session) Tick() {
	if s.clock.playing && s.atClipEnd() {
		s.SetPlaying(false)
	}
	if s.clock.playing {
		s.announce(Ticked)
	}
}
