package viewport

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/viewport/scene"
)

// shadowPass keeps the key light's shadow map, and draws it again only when the light or its reach has moved.
type shadowPass struct {
	target *gpu.Target
	key    shadowKey
}

type shadowKey struct {
	scene     *scene.Scene
	transform mgl32.Mat4
	side      int
}

func (p *shadowPass) draw(d *gpu.Device, s *shot, m *meshes) {
	side := s.detail.ShadowSide
	if !s.shadows() || !changed(&p.key, shadowKey{s.Scene, s.shadowTransform, side}) {
		return
	}
	if p.target == nil || p.target.Size.X != side {
		p.target.Free()
		p.target = d.NewTarget(nil, d.Blank(square(side), gpu.Depth, gpu.Sampling{Linear: true, Compare: true}))
		d.Share("shadowMap", p.target.Depth)
	}
	m.drawDepth(d, p.target, s.shadowTransform)
}
