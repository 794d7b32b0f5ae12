package viewport

import (
	"image"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/sprite"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/particle"
)

// emitterPass draws the particles of all emitters, far to near, in one draw.
type emitterPass struct {
	pool    *particle.Pool
	quality weather.Quality
	mesh    *gpu.Mesh

	builtIn *gpu.Target
	atlas   *sprite.Atlas
	images  *gpu.Texture
}

// emitterBlock is an Emitter of particle.vert.
type emitterBlock struct {
	Area                            mgl32.Vec4
	Sheet                           mgl32.Vec2
	Texels, Aspect                  float32
	Billboard, Stretch, Own, Tumble float32
}

// The rows of sprites.frag and the billboards of particle.vert are in the order of the parameter table's choices.
var (
	textureNames   = weather.Schema().Find("places.emitters.texture").Choices
	billboardNames = weather.Schema().Find("places.emitters.billboard").Choices
)

const (
	maxEmitters = 64
	// Built-in pictures have this many pixels each way, and this many variants.
	spriteSide, spriteVariants = 128, 4
)

var particleAttributes = []gpu.Attribute{
	{Location: 0, Size: 4, Offset: int(unsafe.Offsetof(particle.Particle{}.Position)), PerInstance: true},
	{Location: 1, Size: 4, Offset: int(unsafe.Offsetof(particle.Particle{}.Velocity)), PerInstance: true},
	{Location: 2, Size: 4, Offset: int(unsafe.Offsetof(particle.Particle{}.Color)), PerInstance: true},
	{Location: 3, Size: 1, Offset: int(unsafe.Offsetof(particle.Particle{}.Blend)), PerInstance: true},
	{Location: 4, Size: 4, Offset: int(unsafe.Offsetof(particle.Particle{}.Emitter)), PerInstance: true, Bytes: true},
}

func (p *emitterPass) draw(d *gpu.Device, s *shot, t *targets) {
	particles := p.sample(s)
	if len(particles) == 0 {
		return
	}
	if p.mesh == nil {
		p.mesh, p.builtIn = d.NewMesh(), drawAtlas(d, "sprites", image.Pt(spriteVariants, len(textureNames)).Mul(spriteSide))
	}
	if changed(&p.atlas, s.Sprites) {
		p.images.Free()
		if p.atlas != nil {
			p.images = gpu.NewTexture(d, p.atlas.Image.Rect.Size(), gpu.RGBA8, gpu.Sampling{Linear: true, Mipmaps: true}, p.atlas.Image.Pix)
			d.Share("images", p.images)
		}
	}
	var styles [maxEmitters]emitterBlock
	for i := range s.place.Emitters {
		styles[i] = p.style(&s.place.Emitters[i])
	}
	gpu.SetBlock(d, "Emitters", styles)
	gpu.SetVertices(p.mesh, 0, particles, particleAttributes...)
	t.hdr.Begin(seeThrough)
	d.Use("particle.vert", "particle.frag", s.lampsDefine(), defineIf(p.atlas != nil, "IMAGES"))
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(len(particles)))
}

func (p *emitterPass) sample(s *shot) []particle.Particle {
	if changed(&p.quality, s.Quality) || p.pool == nil {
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
	eye := s.Camera.Eye
	particles := p.pool.Sorted(s.Weather.Emitters(), felt, clock, [3]float64{float64(eye[0]), float64(eye[1]), float64(eye[2])})
	if len(s.Hidden.Emitters) == 0 {
		return particles
	}
	return slices.DeleteFunc(particles, func(p particle.Particle) bool { return slices.Contains(s.Hidden.Emitters, int(p.Emitter)) })
}

// emitterLights returns a lamp for each emitter that gives light, as strong as its rate is now.
func (s *shot) emitterLights() []scene.Light {
	var lights []scene.Light
	for i := range s.place.Emitters {
		e := &s.place.Emitters[i]
		strength := slices.Max(e.Light[:])
		if strength == 0 || e.Demand() == 0 || slices.Contains(s.Hidden.Emitters, i) {
			continue
		}
		intensity := 1.0
		if e.Follow != nil {
			intensity = e.Follow.ShareAt(s.Weather.Condition(e.Follow.Condition, s.Time))
		}
		if turns := 2*math.Pi*float64(s.uniforms.Motion) + float64(i); !s.NoFlashes {
			intensity *= 1 + 0.07*math.Sin(1.3*turns) + 0.05*math.Sin(2.35*turns)
		}
		const ahead = 0.7 // metres, into the flames
		lights = append(lights, scene.Light{
			Position: vec3(e.Position).Add(vec3(e.Direction).Normalize().Mul(ahead)), Color: vec3(e.Light),
			Intensity: float32(intensity), Range: float32(4 * math.Sqrt(strength)), NightOnly: true,
		})
	}
	return lights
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

// style says how an emitter's particles look. One whose own image is missing has its built-in texture.
func (p *emitterPass) style(e *weather.Emitter) emitterBlock {
	row, rows := float32(slices.Index(textureNames, e.Texture)), float32(len(textureNames))
	style := emitterBlock{
		Area: mgl32.Vec4{0, row / rows, 1, 1 / rows}, Sheet: mgl32.Vec2{spriteVariants, 1}, Texels: spriteSide, Aspect: 1,
		Billboard: float32(slices.Index(billboardNames, e.Billboard)), Stretch: float32(e.Stretch),
	}
	if e.Image != nil && p.atlas != nil && !p.atlas.Areas[e.Image.File].Empty() {
		area, side := p.atlas.Areas[e.Image.File], float32(p.atlas.Image.Rect.Dx())
		style.Area = mgl32.Vec4{float32(area.Min.X), float32(area.Min.Y), float32(area.Dx()), float32(area.Dy())}.Mul(1 / side)
		style.Sheet, style.Own = mgl32.Vec2{float32(e.Image.Columns), float32(e.Image.Rows)}, 1
		style.Texels = float32(area.Dx()) / style.Sheet[0]
		style.Aspect = float32(area.Dy()) / style.Sheet[1] / style.Texels
	} else if e.Texture == "leaf" || e.Texture == "flake" {
		style.Tumble = 1
	}
	return style
}
