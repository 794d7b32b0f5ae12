package viewport

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// frameBlock is the Frame block of frame.glsl, which explains it, row for row.
type frameBlock struct {
	ViewProjection, ShadowMatrix mgl32.Mat4

	Eye              mgl32.Vec3
	PixelSize        float32
	Right            mgl32.Vec3
	Motion           float32
	Up               mgl32.Vec3
	Near             float32
	Forward          mgl32.Vec3
	ShadowTexel      float32
	Resolution, Wind mgl32.Vec2

	Sun            mgl32.Vec3
	Night          float32
	Moon           mgl32.Vec3
	MoonPhase      float32
	Key            mgl32.Vec3
	StarTurn       float32
	FlashDirection mgl32.Vec3
	Flash          float32

	SunColor                                                          mgl32.Vec3
	SunIntensity                                                      float32
	FogColor                                                          mgl32.Vec3
	FogDensity                                                        float32
	FogGlow, FogVolumetric, FogHeight, FogBase                        float32
	SkyHaze, CloudCover, AmbientIntensity, Exposure                   float32
	ShadowStrength, ShadowBlur, ReflectionScale, ReflectionSaturation float32
	Saturation, Contrast                                              float32
	CloudOffset                                                       mgl32.Vec2
	Rain, Snow, Dust, Gloom                                           float32
	Ground                                                            mgl32.Vec3
	Latitude                                                          float32

	Area, Rim mgl32.Vec4
}

func (s *shot) fillUniforms() {
	c, l, u := s.Camera, &s.look, &s.uniforms
	_, halfHeight := c.spread(s.Size)
	u.ViewProjection, u.Eye, u.Near = viewProjection(c, s.Size), c.Eye, nearPlane(c)
	u.Right, u.Up, u.Forward = c.Axes()
	u.Resolution, u.PixelSize = mgl32.Vec2{float32(s.drawn.X), float32(s.drawn.Y)}, 2*halfHeight/float32(s.drawn.Y)
	if !s.ReducedMotion {
		u.Motion = float32(weather.RepeatSeconds * fraction(s.Motion/weather.RepeatSeconds))
	}
	wind := s.Weather.Wind(s.Time)
	u.Wind = mgl32.Vec2{float32(wind[0]), float32(wind[1])}

	u.Sun, u.Moon, u.Key, u.FlashDirection = vec3(s.sky.Sun), vec3(s.sky.Moon), keyDirection(s.sky), worldUp
	u.Night, u.MoonPhase, u.StarTurn = float32(s.sky.Night), float32(s.sky.MoonPhase), float32(s.sky.StarTurn)
	u.Latitude = mgl32.DegToRad(float32(s.place.Daylight.Latitude))

	u.SunColor, u.SunIntensity, u.AmbientIntensity = vec3(l.SunColor), float32(l.SunIntensity), float32(l.AmbientIntensity)
	u.FogColor, u.FogDensity, u.FogHeight = vec3(l.FogColor), float32(l.FogDensity), float32(l.FogHeight)
	u.FogGlow, u.FogVolumetric, u.FogBase = float32(l.FogGlow), float32(l.FogVolumetric), s.Scene.Framing.Min.Y()
	u.SkyHaze, u.CloudCover, u.CloudOffset = float32(l.SkyHaze), float32(l.CloudCover), s.clouds.offset
	u.ReflectionScale, u.ReflectionSaturation = float32(l.ReflectionScale), float32(l.ReflectionSaturation)
	u.Saturation, u.Contrast, u.Exposure = float32(l.Saturation), float32(l.Contrast), float32(math.Exp2(l.Exposure))
	u.Rain, u.Snow, u.Dust, u.Ground = float32(l.Rain), float32(l.Snow), float32(l.Dust), groundVector(s.ground)
	// Cloud that rains is thick, and dark beneath.
	u.Gloom = float32(min(1, l.Rain+0.3*l.Snow) * l.CloudCover * l.CloudCover)

	area := occlusionArea(s.Scene)
	u.Area, u.Rim = mgl32.Vec4{area.Center().X(), area.Center().Z(), 1 / area.Size().X(), area.Min.Y()}, slabRim(s.Scene)
	centre, radius := shadowSphere(s.Scene, c)
	s.shadowTransform = fromLight(u.Key, centre, radius)
	u.ShadowMatrix = mgl32.Translate3D(0.5, 0.5, 0.5).Mul4(mgl32.Scale3D(0.5, 0.5, 0.5)).Mul4(s.shadowTransform)
	// A sun width blurs a shadow by 3 cm, or less in a scene too small to throw one far.
	u.ShadowStrength, u.ShadowBlur = float32(l.ShadowStrength), float32(l.ShadowSoftness)*min(0.03, radius/500)
	u.ShadowTexel = 2 * radius / float32(s.detail.ShadowSide)

	s.lamps, s.footprints = s.chooseLamps(), s.chooseFootprints()
}

// upload gives the shaders the shot's uniform blocks.
func (s *shot) upload(d *gpu.Device) {
	var lamps [maxLamps]lampBlock
	var footprints [maxFootprints]footprintBlock
	copy(lamps[:], s.lamps)
	copy(footprints[:], s.footprints)
	gpu.SetBlock(d, "Frame", s.uniforms)
	gpu.SetBlock(d, "Lamps", lamps)
	gpu.SetBlock(d, "Footprints", footprints)
}

// keyDirection points at the sun until its light has gone, and then at the moon.
// It stays a little above the horizon, and moves in steps too small to see, so that a shadow map lasts.
func keyDirection(sky weather.Sky) mgl32.Vec3 {
	const sunGone, lowest, step = -0.03, 0.07, 1.0 / 2048
	key := vec3(sky.Sun)
	if key.Y() < sunGone {
		key = vec3(sky.Moon)
	}
	return mgl32.Vec3{rounded(key.X(), step), rounded(max(key.Y(), lowest), step), rounded(key.Z(), step)}.Normalize()
}

// nightGlow is how brightly lamps and windows shine. People light up on a dark, wet day too.
func (s *shot) nightGlow() float32 {
	return max(s.uniforms.Night, rounded(0.8*min(1, 5*s.uniforms.Gloom), 1.0/128))
}

// cloudLayers places two layers of cloud noise, in tiles. Each layer lives for two spans, drifting
// with the wind since its birth, so no change of wind makes a jump and no date loses precision.
type cloudLayers struct {
	offset mgl32.Vec2 // of the older layer
	shift  mgl32.Vec2 // of the younger from the older
	blend  float32    // towards the younger
}

func cloudsAt(w *weather.Sampler, t float64) cloudLayers {
	const (
		span          = 600        // seconds
		tilesPerMetre = 6.0 / 12e3 // wind aloft is six times that on the ground, and a tile is 12 km
	)
	stride := weather.Vec2{0.7548776662, 0.5698402910} // from where one layer starts to where the next does
	generation := math.Floor(t / span)
	born := generation * span
	before, since := w.WindTravel(born-span, born), w.WindTravel(born, t)
	layers := cloudLayers{blend: rounded(float32((t-born)/span), 1.0/256)}
	for i := range stride {
		layers.offset[i] = float32(fraction(fraction(generation*stride[i]) - (before[i]+since[i])*tilesPerMetre))
		layers.shift[i] = float32(fraction(stride[i] + before[i]*tilesPerMetre))
	}
	return layers
}

const maxLamps = 16

// lampBlock is a Lamp of lamps.glsl.
type lampBlock struct {
	Position mgl32.Vec3
	Falloff  float32
	Color    mgl32.Vec3
	ConeBias float32
	Cone     mgl32.Vec3
	_        float32
}

// chooseLamps returns the lit lamps that are nearest to the eye.
func (s *shot) chooseLamps() []lampBlock {
	// By day their pools of light are faint, and are left to the better qualities.
	glow := s.uniforms.Night
	if s.Quality >= weather.High {
		glow = max(glow, 0.55*s.nightGlow())
	}
	var lamps []lampBlock
	for _, light := range append(s.emitterLights(), s.Scene.Lights...) {
		if light.NightOnly {
			light.Intensity *= glow
		}
		if light.Intensity <= 0 {
			continue
		}
		lamp := lampBlock{Position: light.Position, Falloff: 1 / (light.Range * light.Range), Color: light.Color.Mul(light.Intensity / math.Pi), ConeBias: 1}
		if light.Kind == scene.SpotLight {
			inner, outer := float32(math.Cos(float64(light.InnerCone))), float32(math.Cos(float64(light.OuterCone)))
			scale := 1 / max(inner-outer, 0.01)
			lamp.Cone, lamp.ConeBias = light.Direction.Mul(scale), -outer*scale
		}
		lamps = append(lamps, lamp)
	}
	return nearest(lamps, s.detail.Lamps, func(l lampBlock) float32 { return l.Position.Sub(s.Camera.Eye).Len() })
}

const maxFootprints = 8

// footprintBlock is a Footprint of ground.glsl.
type footprintBlock struct {
	Area      mgl32.Vec4
	Ground    mgl32.Vec3
	Rain, Top float32
	_         [3]float32
}

// chooseFootprints returns the nearest patches of ground that volumes have marked.
func (s *shot) chooseFootprints() []footprintBlock {
	var footprints []footprintBlock
	for i, v := range s.place.Volumes {
		t := s.Time
		if s.ReducedMotion {
			t = v.EpochSeconds
		}
		ground := s.Weather.Footprint(i, t)
		if ground != (weather.Ground{}) && !slices.Contains(s.Hidden.Volumes, i) {
			centre, half := vec3(v.Position), vec3(v.Bounds)
			f := footprintBlock{Area: mgl32.Vec4{centre.X(), centre.Z(), half.X(), half.Z()}, Ground: groundVector(ground), Top: centre.Y() + half.Y()}
			if v.Kind == weather.Rain {
				f.Rain = float32(v.IntensityAt(t))
			}
			footprints = append(footprints, f)
		}
	}
	eye := s.Camera.Eye
	return nearest(footprints, maxFootprints, func(f footprintBlock) float32 {
		return max(mgl32.Abs(eye.X()-f.Area[0])-f.Area[2], mgl32.Abs(eye.Z()-f.Area[1])-f.Area[3])
	})
}

// nearest keeps at most n items, in place.
func nearest[T any](items []T, n int, distance func(T) float32) []T {
	if len(items) <= n {
		return items
	}
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(distance(a), distance(b)) })
	return items[:n]
}

func vec3[V ~[3]float64](v V) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])}
}

func groundVector(g weather.Ground) mgl32.Vec3 { return vec3([3]float64{g.Wetness, g.Puddles, g.Snow}) }

func fraction(v float64) float64 { return v - math.Floor(v) }
