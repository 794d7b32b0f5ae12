package viewport

import (
	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/viewport/scene"
)

// occlusionPass bakes ambient occlusion from above, once for each scene.
type occlusionPass struct {
	target *gpu.Target
	scene  *scene.Scene
}

func (p *occlusionPass) draw(d *gpu.Device, s *shot, m *meshes) {
	const side = 384
	if !changed(&p.scene, s.Scene) {
		return
	}
	if p.target == nil {
		p.target = smoothTarget(d, square(side), gpu.RGBA16F)
		d.Share("occlusionMap", p.target.Color)
	}
	area := occlusionArea(s.Scene)
	heights := d.NewTarget(nil, d.Blank(square(2*side), gpu.Depth, gpu.Sampling{}))
	defer heights.Free()
	m.drawDepth(d, heights, fromAbove(area))
	d.Share("heightMap", heights.Depth)
	p.target.Begin(gpu.State{})
	d.Fill("occlusion.frag", gpu.Uniforms{"extent": {area.Size().X(), area.Size().Y()}})
}
