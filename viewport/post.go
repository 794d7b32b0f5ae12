package viewport

import (
	"fmt"

	"github.com/squall/squall/viewport/internal/gpu"
)

// finish turns the light in t.hdr into display colours in t.final.
func finish(d *gpu.Device, s *shot, t *targets) {
	glows := s.glows() || s.drift() > 0
	stretched := t.graded.Size != t.final.Size
	if glows {
		drawGlow(d, s, t)
	}
	t.graded.Begin(gpu.State{})
	d.Fill("grade.frag", nil, fmt.Sprint("SAMPLES ", s.samples), defineIf(glows, "GLOW"), defineIf(stretched, "STRETCHED"), t.orderDefine)
	d.Share("source", t.graded.Color)
	t.final.Begin(gpu.State{})
	if stretched {
		d.Use("stretch.vert", "stretch.frag")
		d.DrawVertices(6)
	} else {
		d.Fill("antialias.frag", nil)
	}
}

func drawGlow(d *gpu.Device, s *shot, t *targets) {
	t.glow[0].Begin(gpu.State{})
	d.Fill("glow.frag", nil, s.qualityDefine(), s.lampsDefine(), defineIf(s.beams(), "BEAMS"))
	drawDrift(d, s, t)
	for pass := range s.detail.GlowBlurs {
		blur(d, t.glow, float32((1+pass)*min(s.detail.Percent, 100))/100)
	}
}

// blur softens the first of a pair of targets, by way of the second.
func blur(d *gpu.Device, pair [2]*gpu.Target, texels float32) {
	size := pair[0].Size
	for from, stride := range [][]float32{{texels / float32(size.X), 0}, {0, texels / float32(size.Y)}} {
		d.Share("source", pair[from].Color)
		pair[1-from].Begin(gpu.State{})
		d.Fill("blur.frag", gpu.Uniforms{"stride": stride})
	}
}
