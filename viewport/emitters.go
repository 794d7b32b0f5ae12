package viewport

import (
	"image"
	"slices"
	"unsafe"

	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/viewport/sprite"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/particle"
)

// particleShape draws the particles of all emitters, far to near, in one draw.
type particleShape struct {
	pool    *particle.Pool
	quality weather.Quality
	mesh    *gpu.Mesh

	atlas  *sprite.Atlas
	images *gpu.Texture
}

// An emitterStyle is an entry of the Emitters block.
type emitterStyle struct {
	Area                               [4]float64
	Sheet                              [2]float64
	Texels, Aspect, Billboard, Stretch float64
	Own, Tumble                        bool
}

var particleAttributes = []gpu.Attribute{
	{Location: 0, Size: 4, Offset: int(unsafe.Offsetof(particle.Particle{}.Position)), PerInstance: true},
	{Location: 1, Size: 4, Offset: int(unsafe.Offsetof(particle.Particle{}.Velocity)), PerInstance: true},
	{Location: 2, Size: 4, Offset: int(unsafe.Offsetof(particle.Particle{}.Color)), PerInstance: true},
	{Location: 3, Size: 1, Offset: int(unsafe.Offsetof(particle.Particle{}.Blend)), PerInstance: true},
	{Location: 4, Size: 4, Offset: int(unsafe.Offsetof(particle.Particle{}.Emitter)), PerInstance: true, Bytes: true},
}

func (p *particleShape) draw(call drawCall, s *shot) {
	d := call.device
	d.Driver.Flush() // sampling takes a while
	particles := p.sample(s)
	if len(particles) == 0 {
		return
	}
	if p.mesh == nil {
		p.mesh = d.NewMesh()
	}
	if p.atlas != s.Sprites {
		p.loadAtlas(d, s.Sprites)
	}
	styles := make([]emitterStyle, len(s.place.Emitters))
	for i := range styles {
		styles[i] = s.styleOf(&s.place.Emitters[i])
	}
	d.SetBlock("Emitters", struct{ Emitters []emitterStyle }{styles})
	gpu.SetVertices(p.mesh, 0, particles, particleAttributes...)
	call.use()
	p.mesh.DrawQuads(len(particles))
}

func (p *particleShape) loadAtlas(d *gpu.Device, atlas *sprite.Atlas) {
	p.atlas = atlas
	p.images.Free()
	if atlas != nil {
		// A texture takes the bytes as they are, premultiplied or not.
		p.images = d.NewPicture((*image.NRGBA)(atlas.Image), picture.RGBA8, gpu.Sampling{Linear: true})
		d.Share("images", p.images)
	}
}

func (p *particleShape) sample(s *shot) []particle.Particle {
	if p.pool == nil || p.quality != s.Quality {
		p.quality = s.Quality
		p.pool = particle.NewPool(s.Quality.FrameParticles())
	}
	var felt particle.Weather = s.Weather
	clock := s.Motion
	switch {
	case s.ReducedMotion:
		felt, clock = heldWeather{shot: s}, 0
	case s.Motion != s.Time:
		felt = heldWeather{shot: s, ahead: s.Motion - s.Time}
	}
	particles := p.pool.Sorted(s.Weather.Emitters(), felt, clock, graphics.Widen(s.Camera.Eye))
	if len(s.Hidden.Emitters) == 0 {
		return particles
	}
	return slices.DeleteFunc(particles, func(p particle.Particle) bool { return slices.Contains(s.Hidden.Emitters, int(p.Emitter)) })
}

// heldWeather is the weather at a shot's Time, as it is felt by particles whose clock has run ahead or stopped.
type heldWeather struct {
	shot  *shot
	ahead float64
}

func (w heldWeather) WindTravel(from, to float64) [2]float64 {
	if w.shot.ReducedMotion {
		wind := w.shot.carryingWind()
		return [2]float64{wind[0] * (to - from), wind[1] * (to - from)}
	}
	return w.shot.Weather.WindTravel(from-w.ahead, to-w.ahead)
}

func (w heldWeather) Condition(name string, _ float64) float64 {
	return w.shot.Weather.Condition(name, w.shot.Time)
}

// styleOf says how an emitter's particles look. One whose own image is missing has its built-in texture.
func (s *shot) styleOf(e *weather.Emitter) emitterStyle {
	style := emitterStyle{Billboard: float64(slices.Index(picture.BillboardNames, e.Billboard)), Stretch: e.Stretch}
	if e.Image == nil || s.Sprites == nil || s.Sprites.Areas[e.Image.File].Empty() {
		row := float64(slices.Index(picture.TextureNames, e.Texture))
		rows := s.values.Number("spriteRows")
		style.Area = [4]float64{0, row / rows, 1, 1 / rows}
		style.Sheet = [2]float64{s.values.Number("spriteVariants"), 1}
		style.Texels = s.values.Number("spriteSide")
		style.Aspect = 1
		style.Tumble = slices.Contains(picture.TumblingTextures, e.Texture)
		return style
	}
	area := s.Sprites.Areas[e.Image.File]
	width, height := float64(area.Dx()), float64(area.Dy())
	side := float64(s.Sprites.Image.Rect.Dx())
	style.Area = [4]float64{float64(area.Min.X) / side, float64(area.Min.Y) / side, width / side, height / side}
	style.Sheet = [2]float64{float64(e.Image.Columns), float64(e.Image.Rows)}
	style.Texels = width / style.Sheet[0]
	style.Aspect = height / style.Sheet[1] / style.Texels
	style.Own = true
	return style
}
