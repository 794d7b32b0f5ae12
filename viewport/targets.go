package viewport

import (
	"image"

	"github.com/squall/squall/viewport/internal/gpu"
)

// targets are the buffers whose size follows the picture's.
type targets struct {
	geometry    *gpu.Target // packed surfaces
	hdr         *gpu.Target // linear light; shares the geometry's depth
	reflections *gpu.Target
	clouds      *gpu.Target
	ssao, glow  [2]*gpu.Target
	graded      *gpu.Target
	final       *gpu.Target

	sizes       targetSizes
	orderDefine string // for the shaders that write colours to graded and final
}

type targetSizes struct{ drawn, reflections, clouds, graded, output image.Point }

// fit makes the targets again if the shot needs other sizes.
func (t *targets) fit(d *gpu.Device, s *shot) {
	sizes := targetSizes{s.drawn, shrunk(s.drawn, s.detail.ReflectionShrink), shrunk(s.Size, s.detail.CloudShrink), s.drawn.Div(s.samples), s.Size}
	if !changed(&t.sizes, sizes) {
		return
	}
	for _, old := range []*gpu.Target{t.geometry, t.hdr, t.reflections, t.clouds, t.ssao[0], t.ssao[1], t.glow[0], t.glow[1], t.graded, t.final} {
		old.Free()
	}
	depth := d.Blank(sizes.drawn, gpu.Depth, gpu.Sampling{})
	t.geometry = d.NewTarget(d.Blank(sizes.drawn, gpu.RGBA32UI, gpu.Sampling{}), depth)
	t.hdr = d.NewTarget(d.Blank(sizes.drawn, d.LightFormat(), gpu.Sampling{}), depth)
	t.reflections = smoothTarget(d, sizes.reflections, gpu.RGBA16F)
	t.clouds = smoothTarget(d, sizes.clouds, gpu.RGBA16F)
	for i := range t.glow {
		t.ssao[i] = smoothTarget(d, shrunk(sizes.drawn, 3), gpu.R8)
		t.glow[i] = smoothTarget(d, shrunk(sizes.graded, 4), gpu.RGBA16F)
	}
	display, order := d.DisplayFormat()
	t.orderDefine = order
	t.graded = d.NewTarget(d.Blank(sizes.graded, display, gpu.Sampling{Linear: sizes.graded != sizes.output}), nil)
	t.final = d.NewTarget(d.Blank(sizes.output, display, gpu.Sampling{}), nil)
	d.Share("geometry", t.geometry.Color)
	d.Share("picture", t.hdr.Color)
	d.Share("cloudPicture", t.clouds.Color)
	d.Share("reflections", t.reflections.Color)
	d.Share("ssao", t.ssao[0].Color)
	d.Share("glow", t.glow[0].Color)
}

func smoothTarget(d *gpu.Device, size image.Point, format gpu.Format) *gpu.Target {
	return d.NewTarget(d.Blank(size, format, gpu.Smooth), nil)
}

// shrunk divides a size, rounding up.
func shrunk(size image.Point, by int) image.Point { return size.Add(image.Pt(by-1, by-1)).Div(by) }
