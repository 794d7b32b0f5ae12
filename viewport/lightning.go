package viewport

import (
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/bolt"
)

// lightningPass draws the bolt of the strike that is flashing.
type lightningPass struct {
	strike     weather.Strike
	brightness float64

	mesh     *gpu.Mesh
	seed     uint32 // of the bolt in mesh
	segments int
}

// light finds the frame's strike, and gives its flash to the shot before that is uploaded.
func (p *lightningPass) light(s *shot) {
	if p.brightness = 0; s.NoFlashes || s.ReducedMotion || s.Unweathered {
		return
	}
	p.strike, p.brightness = s.Weather.Flash(s.Time, s.Speed)
	// While the weather stands still its author may scrub at any rate, so the bolt shows without its flash.
	if p.brightness == 0 || s.Speed == 0 {
		return
	}
	toCloud := vec3(p.strike.Position).Add(mgl32.Vec3{0, 0.6 * bolt.Height, 0}).Sub(s.Camera.Eye)
	const halfBright = 1400 // metres away
	far := toCloud.Len() / halfBright
	// The picture of a night is already brightened, as by an eye that is used to the dark.
	strength := float32(p.brightness * (0.9 - 0.5*s.sky.Night))
	s.uniforms.Flash, s.uniforms.FlashDirection = strength/(1+far*far), toCloud.Normalize()
}

func (p *lightningPass) draw(d *gpu.Device, t *targets) {
	if p.brightness == 0 {
		return
	}
	if changed(&p.seed, p.strike.Seed) || p.mesh == nil {
		p.load(d)
	}
	t.hdr.Begin(seeThrough)
	foot := vec3(p.strike.Position)
	program := d.Use("bolt.vert", "bolt.frag")
	program.Set("foot", foot[:]...)
	program.Set("brightness", float32(p.brightness))
	p.mesh.Bind()
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(p.segments))
}

func (p *lightningPass) load(d *gpu.Device) {
	if p.mesh == nil {
		p.mesh = d.NewMesh()
	}
	var records [][2]mgl32.Vec4
	for _, s := range bolt.Shape(nil, p.seed) {
		records = append(records, [2]mgl32.Vec4{vec3(s.From).Vec4(float32(s.Brightness)), vec3(s.To).Vec4(0)})
	}
	p.segments = len(records)
	gpu.SetVertices(p.mesh, 0, records,
		gpu.Attribute{Size: 4, PerInstance: true}, gpu.Attribute{Location: 1, Size: 3, Offset: 16, PerInstance: true})
}
