package viewport

import (
	"fmt"

	"github.com/squall/squall/viewport/internal/gpu"
)

// finish turns the light in t.hdr into display colours, and returns the target that has them.
func finish(d *gpu.Device, s *shot, t *targets) *gpu.Target {
	if s.glows() {
		drawGlow(d, s, t)
	}
	t.graded.Begin(gpu.State{})
	d.Fill("grade.frag", nil, fmt.Sprint("SAMPLES ", s.samples), defineIf(s.glows(), "GLOW"))
	d.Share("source", t.graded.Color)
	t.final.Begin(gpu.State{})
	if s.detail.undersample {
		d.Fill("enlarge.frag", nil)
	} else {
		d.Fill("antialias.frag", nil, s.qualityDefine())
	}
	return t.final
}

func drawGlow(d *gpu.Device, s *shot, t *targets) {
	t.glow[0].Begin(gpu.State{})
	d.Fill("glow.frag", nil, s.qualityDefine(), s.lampsDefine(), defineIf(s.beams(), "BEAMS"))
	size := t.glow[0].Size
	for pass := range s.detail.glowBlurs {
		spread := float32(1 + pass)
		for from, stride := range [][]float32{{spread / float32(size.X), 0}, {0, spread / float32(size.Y)}} {
			d.Share("source", t.glow[from].Color)
			t.glow[1-from].Begin(gpu.State{})
			d.Fill("blur.frag", gpu.Uniforms{"stride": stride})
		}
	}
}
