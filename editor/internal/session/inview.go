package session

import "github.com/go-gl/mathgl/mgl32"

// InView returns where a new object should stand: on the surface beneath what the camera looks at,
// and on this side of any wall in the way.
func (s *Session) InView() mgl32.Vec3 {
	camera := s.Camera()
	spot := camera.Target
	level := s.Scene()
	if level == nil {
		return spot
	}
	const share = 0.9 // of the distance to a wall, so as to stop short of it
	_, _, forward := camera.Axes()
	if hit, ok := level.Cast(camera.Eye, forward); ok && hit.Distance < camera.Distance() {
		spot = camera.Eye.Add(forward.Mul(share * hit.Distance))
	}
	if height, ok := level.Ground(spot); ok {
		spot[1] = height
	}
	return spot
}
