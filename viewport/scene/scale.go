package scene

import "slices"

// Scaled returns the scene enlarged about the origin by a factor above zero.
// Its lamps light it just as they did. At a factor of 1 it is the same scene.
func (s *Scene) Scaled(by float32) *Scene {
	if by == 1 {
		return s
	}
	out := s.derived()
	out.Meshes = scaledMeshes(s.Meshes, by)
	out.Unseen = scaledMeshes(s.Unseen, by)
	out.Bounds = Box{s.Bounds.Min.Mul(by), s.Bounds.Max.Mul(by)}
	out.Framing = Box{s.Framing.Min.Mul(by), s.Framing.Max.Mul(by)}
	out.View = View{s.View.Eye.Mul(by), s.View.Target.Mul(by)}
	out.Views = slices.Clone(s.Views)
	for i := range out.Views {
		for axis := range 3 {
			out.Views[i].Eye[axis] *= float64(by)
			out.Views[i].Target[axis] *= float64(by)
		}
	}
	out.Lights = slices.Clone(s.Lights)
	for i := range out.Lights {
		lamp := &out.Lights[i]
		lamp.Position = lamp.Position.Mul(by)
		lamp.Range *= by
		lamp.Intensity = lamp.Intensity * by * by
	}
	return out
}

func scaledMeshes(meshes []Mesh, by float32) []Mesh {
	scaled := slices.Clone(meshes)
	for i := range scaled {
		m := &scaled[i]
		m.Positions = slices.Clone(m.Positions)
		for j, p := range m.Positions {
			m.Positions[j] = p.Mul(by)
		}
		m.Instances = slices.Clone(m.Instances)
		for j, instance := range m.Instances {
			m.Instances[j].Position = instance.Position.Mul(by)
		}
	}
	return scaled
}
