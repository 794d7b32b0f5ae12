package viewport

import (
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/base/detail"
	"github.com/squall/squall/weather"
)

// A shot is a frame with everything worked out that the passes need.
type shot struct {
	Frame
	detail detail.Level
	// drawn is the size of the scene's buffers, and samples is how many of their pixels make one of the picture's, each way.
	drawn   image.Point
	samples int

	place  weather.Place
	look   weather.DrivenLook
	ground weather.Ground
	sky    weather.Sky
	clouds cloudLayers

	shadowTransform mgl32.Mat4
	uniforms        frameBlock
	lamps           []lampBlock
	footprints      []footprintBlock
}

func newShot(f Frame) *shot {
	const mostSupersampled = 2560 * 1440
	if f.Camera == (Camera{}) {
		f.Camera = CameraOf(f.Scene)
	}
	if f.Scene == nil || f.Hidden.Scene {
		f.Scene = noScene
	}
	f.Quality = min(max(f.Quality, weather.Performance), weather.Ultra)
	s := &shot{Frame: f, detail: detail.Of(f.Quality), place: f.Weather.Place(), sky: f.Weather.Sky(f.Time)}
	if s.detail.Percent > 100 && (f.Size.X*f.Size.Y > mostSupersampled || CheckSize(f.Size.Mul(2)) != nil) {
		s.detail.Percent = 100
	}
	s.drawn, s.samples = shrunk(f.Size.Mul(s.detail.Percent), 100), max(1, s.detail.Percent/100)

	if look := s.place.Look; f.Unweathered {
		s.look = weather.DrivenLook{Look: look}
		s.ground = weather.Ground{Wetness: look.Wetness, Puddles: look.Puddles, Snow: look.SnowCover}
		s.place.Volumes = nil
	} else {
		sample := f.Weather.At(f.Time)
		s.look, s.ground = sample.Look, sample.Ground
	}
	s.clouds = cloudsAt(f.Weather, f.Time)
	if f.ReducedMotion {
		s.clouds = cloudsAt(f.Weather, 0)
	}
	s.fillUniforms()
	return s
}

// setting is the frame apart from its motion. It holds still while the weather is stopped and only the drops fall.
func (s *shot) setting() frameBlock {
	block := s.uniforms
	block.Motion = 0
	return block
}

// What follows chooses the shaders' variants, so that a frame pays only for what shows in it.

func (s *shot) shadows() bool { return s.shadowsDeeperThan(0.04) }

func (s *shot) shadowsDeeperThan(shareOfAmbient float64) bool {
	return s.look.SunIntensity*s.look.ShadowStrength > shareOfAmbient*s.look.AmbientIntensity
}

func (s *shot) beams() bool {
	return s.shadows() && s.look.FogVolumetric*s.look.FogDensity*s.look.SunIntensity > 1e-4
}

func (s *shot) glows() bool {
	return s.Quality >= weather.High || s.beams() || len(s.lamps) > 0
}

func (s *shot) overcast() bool { return s.look.CloudCover >= 0.95 }

// deepest is the most of each kind that lies anywhere.
func (s *shot) deepest() mgl32.Vec3 {
	most := s.uniforms.Ground
	for _, f := range s.footprints {
		for i := range most {
			most[i] = max(most[i], f.Ground[i])
		}
	}
	return most
}

func (s *shot) wet() bool { return s.deepest()[0]+s.deepest()[1] > 0 }

func (s *shot) qualityDefine() string {
	return fmt.Sprint("QUALITY ", int(s.Quality-weather.Performance))
}

// Counts are rounded up, with empty entries, to keep the variants few.
func (s *shot) lampsDefine() string {
	spots := slices.ContainsFunc(s.lamps, func(l lampBlock) bool { return l.Cone != mgl32.Vec3{} })
	return fmt.Sprint("LAMPS ", (len(s.lamps)+1)/2*2, defineIf(spots, "\n#define SPOTS"))
}

func (s *shot) surfaceDefines() []string {
	return []string{
		s.qualityDefine(),
		s.lampsDefine(),
		s.boxesDefine(),
		defineIf(s.shadows(), "SHADOW"),
		defineIf(!s.shadowsDeeperThan(0.25), "FAINT_SHADOW"),
		defineIf(s.overcast(), "OVERCAST"),
		defineIf(s.wet(), "WET"),
		defineIf(s.deepest()[2] > 0, "SNOW"),
		defineIf(len(s.footprints) > 0, fmt.Sprint("FOOTPRINTS ", (len(s.footprints)+1)/2*2)),
	}
}

func defineIf(on bool, define string) string {
	if on {
		return define
	}
	return ""
}
