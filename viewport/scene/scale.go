package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Scaled returns the scene enlarged about the origin by a factor above zero.
// Its lamps light it just as they did. At a factor of 1 it is the same scene.
func (s *Scene) Scaled(by float32) *Scene {
	if by == 1 {
		return s
	}
	out := &Scene{
		Meshes:  slices.Clone(s.Meshes),
		Lights:  slices.Clone(s.Lights),
		Bounds:  Box{s.Bounds.Min.Mul(by), s.Bounds.Max.Mul(by)},
		Framing: Box{s.Framing.Min.Mul(by), s.Framing.Max.Mul(by)},
		View:    View{s.View.Eye.Mul(by), s.View.Target.Mul(by)},
	}
	for i, m := range s.Meshes {
		out.Meshes[i].Positions = make([]mgl32.Vec3, len(m.Positions))
		for j, p := range m.Positions {
			out.Meshes[i].Positions[j] = p.Mul(by)
		}
	}
	for i := range out.Lights {
		lamp := &out.Lights[i]
		lamp.Position = lamp.Position.Mul(by)
		lamp.Range *= by
		lamp.Intensity = lamp.Intensity * by * by
	}
	return out
}
