package viewport

import (
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// seeThrough is the state for premultiplied things that hide behind solid ones.
var seeThrough = gpu.State{DepthFunc: gl.LEQUAL, Blend: true}

// surfacePass draws the scene. Solid surfaces go to the geometry buffer, which
// is kept while the camera is still, and are lit from there.
type surfacePass struct {
	key            geometryKey
	reflectionsKey reflectionsKey
}

type reflectionsKey struct {
	geometry geometryKey
	setting  frameBlock
}

type geometryKey struct {
	scene     *scene.Scene
	target    *gpu.Target
	quality   weather.Quality
	transform mgl32.Mat4
	nightGlow float32
}

func (p *surfacePass) drawSolid(d *gpu.Device, s *shot, t *targets, m *meshes) {
	style := meshStyle{
		fragment:  "geometry.frag",
		transform: s.uniforms.ViewProjection,
		state:     gpu.State{DepthFunc: gl.LESS, DepthWrite: true, Cull: true},
		nightGlow: s.nightGlow(),
	}
	if changed(&p.key, geometryKey{s.Scene, t.geometry, s.Quality, style.transform, style.nightGlow}) {
		t.geometry.ClearDepth(style.state)
		var nothing [4]uint32
		gl.ClearBufferuiv(gl.COLOR, 0, &nothing[0])
		m.draw(d, m.solid, style)
		if s.detail.SSAO {
			t.ssao[0].Begin(gpu.State{})
			d.Fill("ssao.frag", nil, s.qualityDefine())
			blur(d, t.ssao, 0.8)
		}
	}
	if s.wet() && changed(&p.reflectionsKey, reflectionsKey{p.key, s.setting()}) {
		t.reflections.Begin(gpu.State{})
		var nothing [4]float32
		gl.ClearBufferfv(gl.COLOR, 0, &nothing[0])
		d.FillPart("horizon.vert", "reflections.frag", nil, s.qualityDefine(), "BELOW_HORIZON")
	}
	t.hdr.Begin(gpu.State{DepthFunc: gl.GREATER})
	d.Fill("solid.frag", nil, append(s.surfaceDefines(),
		defineIf(s.detail.SSAO, "SSAO"), defineIf(s.wet(), "REFLECTIONS"))...)
}

func (p *surfacePass) drawBlended(d *gpu.Device, s *shot, t *targets, m *meshes) {
	state := seeThrough
	state.Cull = true
	t.hdr.Begin(state)
	m.draw(d, m.blendedFarToNear(s.Camera.Eye), meshStyle{
		fragment:  "blended.frag",
		defines:   s.surfaceDefines(),
		transform: s.uniforms.ViewProjection,
		state:     state,
		nightGlow: s.nightGlow(),
	})
}
