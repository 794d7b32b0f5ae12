package viewport

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/weather"
)

// fallPass draws the rain, snow and dust of the whole place, and the volumes. The place's own
// drops have no buffer: field.vert works each one out from its number.
type fallPass struct {
	flakes  *gpu.Target
	volumes volumePass
}

// fallBlock is the Fall block of fall.glsl.
type fallBlock struct {
	Wind        mgl32.Vec2
	Seed, Reach float32
	Carried     [32]mgl32.Vec4
}

// A dropPlan shares out a frame's budget of drops.
type dropPlan struct {
	rain, splashes, snow, dust float64
	volumes                    []volumeShare // nearest first
}

func (s *shot) planDrops() dropPlan {
	budget, l := s.Quality.FrameDrops(), &s.look
	// The eye judges by ratios, so a light fall gets more drops than its level.
	rain, snow, dust := math.Pow(l.Rain, 0.7), math.Pow(l.Snow, 0.7), 0.5*l.Dust
	wanted := rain + snow + dust
	// Volumes may have what the field does not want, and half in any case.
	volumes, used := s.shareAmongVolumes(int(float64(budget) * (1 - min(wanted, 0.5))))
	const kinds = 4 // each is rounded up
	each := float64(max(0, budget-used-kinds)) / max(wanted, 1-float64(used)/float64(budget), 1e-9)
	const splashing = 0.13
	return dropPlan{each * rain * (1 - splashing), each * rain * splashing, each * snow, each * dust, volumes}
}

// drawVeil draws the rain that is too far off to be drawn drop by drop. It also uploads the Fall block.
func (p *fallPass) drawVeil(d *gpu.Device, s *shot, t *targets) {
	gpu.SetBlock(d, "Fall", s.fallBlock())
	if s.look.Rain > 0 {
		const sides, rings = 32, 4 // as in veil.vert
		t.hdr.Begin(seeThrough)
		d.Use("veil.vert", "veil.frag", s.boxesDefine())
		d.DrawVertices(6 * sides * rings)
	}
}

// drift is how thickly dust, or heavy snow in a wind, billows past.
func (s *shot) drift() float32 {
	return float32(0.7 * max(s.look.Dust, 0.6*(s.look.Snow-0.5)*min(1, s.look.WindSpeed/5)))
}

// drawDrift adds the billows to the glow, before that is blurred.
func drawDrift(d *gpu.Device, s *shot, t *targets) {
	if s.drift() > 0 {
		t.glow[0].Begin(gpu.State{Blend: true})
		d.Fill("drift.frag", gpu.Uniforms{"strength": {s.drift()}}, s.boxesDefine())
	}
}

func (p *fallPass) drawDrops(d *gpu.Device, s *shot, t *targets) {
	if p.flakes == nil && s.snows() {
		p.flakes = drawAtlas(d, "flakes", image.Pt(8*64, 4*64))
	}
	plan := s.planDrops()
	t.hdr.Begin(seeThrough)
	p.volumes.draw(d, s, plan.volumes)
	drawField(d, s, "SPLASH", plan.splashes)
	drawField(d, s, "DUST", plan.dust)
	drawField(d, s, "RAIN", plan.rain)
	drawField(d, s, "SNOW", plan.snow)
}

func drawField(d *gpu.Device, s *shot, kind string, count float64) {
	if count > 0 {
		d.Use("field.vert", "drop.frag", kind, s.lampsDefine(), s.boxesDefine()).Set("count", float32(count))
		d.DrawVertices(3 * int(math.Ceil(count)))
	}
}

// drawAtlas runs name.frag once into a texture with mipmaps, which shaders then know by that name.
func drawAtlas(d *gpu.Device, name string, size image.Point) *gpu.Target {
	atlas := d.NewTarget(d.Blank(size, gpu.RGBA8, gpu.Sampling{Linear: true, Mipmaps: true}), nil)
	atlas.Begin(gpu.State{})
	d.Fill(name+".frag", nil)
	atlas.Color.Remip()
	d.Share(name, atlas.Color)
	return atlas
}

func (s *shot) snows() bool {
	for _, v := range s.place.Volumes {
		if v.Kind == weather.Snow {
			return true
		}
	}
	return s.look.Snow > 0
}

// fallBlock looks back from Time, so while the weather stands still drops keep to the paths that it left them on.
func (s *shot) fallBlock() fallBlock {
	const stepsPerSecond = 3
	block := fallBlock{
		Wind: vec2(s.carryingWind()), Seed: float32(s.place.Seed % (1 << 16) * 256),
		Reach: float32(math.Pow(float64(s.Quality.FrameDrops())/float64(weather.Balanced.FrameDrops()), 0.17)),
	}
	for i := 1; i < len(block.Carried) && !s.ReducedMotion; i++ {
		leg := vec2(s.Weather.WindTravel(s.Time-float64(i)/stepsPerSecond, s.Time-float64(i-1)/stepsPerSecond))
		block.Carried[i] = block.Carried[i-1].Add(leg.Vec4(0, 0))
	}
	return block
}

// carryingWind is the wind with its gusts, or without them under reduced motion.
func (s *shot) carryingWind() weather.Vec2 {
	if !s.ReducedMotion {
		return s.Weather.Wind(s.Time)
	}
	sin, cos := math.Sincos(s.look.WindFrom * math.Pi / 180)
	return weather.Vec2{-s.look.WindSpeed * sin, s.look.WindSpeed * cos}
}
