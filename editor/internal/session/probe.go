package session

import (
	"time"

	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/weather"
)

// Probe returns the point whose weather the timeline and the readouts show: the one that the
// author has pinned in the place shown, or else the camera's eye.
func (s *Session) Probe() (point weather.Vec3, pinned bool) {
	if point, pinned := s.memory.Probes[s.Place().ID]; pinned {
		return point, true
	}
	return weather.Vec3(graphics.Widen(s.Camera().Eye)), false
}

// PinProbe holds the probe at a point. The project remembers it, outside its history.
func (s *Session) PinProbe(point weather.Vec3) {
	s.memory.Probes[s.Place().ID] = point
	s.rememberSoon()
	s.announce(ProbeMoved | DisplayChanged)
}

// UnpinProbe lets the probe follow the camera again.
func (s *Session) UnpinProbe() {
	delete(s.memory.Probes, s.Place().ID)
	s.rememberSoon()
	s.announce(ProbeMoved | DisplayChanged)
}

// followCamera announces that the probe has moved with the camera, where that matters. It does so
// a few times a second at most, since each announcement repaints the window.
func (s *Session) followCamera() {
	const rest = 300 * time.Millisecond
	if _, pinned := s.Probe(); pinned || s.probeResting || !s.sampler.Varies() {
		return
	}
	s.probeResting = true
	s.announce(ProbeMoved)
	announced := s.Camera().Eye
	s.After(rest, func() {
		s.probeResting = false
		if s.Camera().Eye != announced {
			s.followCamera()
		}
	})
}
