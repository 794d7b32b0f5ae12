package session

import (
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
