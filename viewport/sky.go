package viewport

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/weather"
)

// skyPass draws the atmosphere and the clouds, and works out the light that they give.
type skyPass struct {
	noise, table, probe, field *gpu.Target

	tableKey   [2]float32
	fieldKey   [5]float32
	pictureKey skyKey
}

type skyKey struct {
	target  *gpu.Target
	quality weather.Quality
	setting frameBlock
	clouds  cloudLayers
}

// lightTexels is the number of rows in the Light block.
const lightTexels = 15

func (p *skyPass) start(d *gpu.Device) {
	tiled := func() *gpu.Target { return d.NewTarget(d.Blank(square(512), gpu.RGBA8, gpu.Tiled), nil) }
	p.noise, p.field = tiled(), tiled()
	p.table = smoothTarget(d, image.Pt(64, 48), gpu.RGBA16F)
	p.probe = d.NewTarget(d.Blank(image.Pt(lightTexels, 1), gpu.RGBA32F, gpu.Sampling{}), nil)
	p.tableKey[0], p.fieldKey[0] = -2, -2 // no frame has these
	d.Share("noiseMap", p.noise.Color)
	d.Share("cloudField", p.field.Color)
	d.Share("skyTable", p.table.Color)
	p.noise.Begin(gpu.State{})
	d.Fill("noise.frag", nil)
}

// prepare fills the Light block and draws the sky at low resolution.
func (p *skyPass) prepare(d *gpu.Device, s *shot, t *targets) {
	if p.noise == nil {
		p.start(d)
	}
	u := &s.uniforms
	// Below this the sky only dims, which the probe sees to.
	const deepestTwilight = -0.085
	if rise := max(u.Sun.Y(), deepestTwilight); changed(&p.tableKey, [2]float32{rise, u.SkyHaze}) {
		p.table.Begin(gpu.State{})
		d.Fill("atmosphere.frag", gpu.Uniforms{"sunRise": {rise}})
	}
	p.probe.Begin(gpu.State{})
	d.Fill("probe.frag", nil)
	p.probe.CopyToBlock("Light")

	const sunGone = -0.11 // clouds keep the sun after the ground has lost it
	light := u.Key
	if u.Sun.Y() > sunGone {
		light = u.Sun
	}
	lightward := mgl32.Vec2{rounded(light.X(), 1.0/32), rounded(light.Z(), 1.0/32)}
	layers := gpu.Uniforms{"blend": {s.clouds.blend}, "shift": s.clouds.shift[:], "lightward": lightward[:]}
	if changed(&p.fieldKey, [5]float32{s.clouds.blend, s.clouds.shift[0], s.clouds.shift[1], lightward[0], lightward[1]}) {
		p.field.Begin(gpu.State{})
		d.Fill("cloudfield.frag", layers)
	}
	if !changed(&p.pictureKey, skyKey{t.clouds, s.Quality, s.setting(), s.clouds}) {
		return
	}
	t.clouds.Begin(gpu.State{})
	d.FillPart("horizon.vert", "clouds.frag", nil, s.qualityDefine(), "BELOW_HORIZON")
	d.FillPart("horizon.vert", "clouds.frag", layers, s.qualityDefine(), "ABOVE_HORIZON", defineIf(s.look.CloudCover <= 0.6, "OPEN_SKY"))
}

// draw fills whatever the solid scene has left empty.
func (p *skyPass) draw(d *gpu.Device, s *shot, t *targets) {
	t.hdr.Begin(gpu.State{DepthFunc: gl.LEQUAL})
	d.Fill("sky.frag", nil, defineIf(s.overcast(), "OVERCAST"), defineIf(!s.overcast() && s.uniforms.Sun.Y() < 0.1, "NIGHT"))
}
