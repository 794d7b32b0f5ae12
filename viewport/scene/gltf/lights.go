package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/viewport/scene"
)

func (r *reader) placeLight(l *layout, n *node, world mgl64.Mat4) error {
	source, err := item(r.doc.Extensions.Punctual.Lights, "lights", n.Extensions.Punctual.Light)
	if err != nil {
		return err
	}
	if source.Type != "point" && source.Type != "spot" {
		r.warnf("directional lights are left out, because the sun and the moon belong to the weather")
		r.leaveOut("directional lights")
		return nil
	}
	lamp := scene.Light{
		Position:  graphics.Narrow(world.Col(3).Vec3()),
		Color:     saturate4(or(source.Color, mgl32.Vec3{1, 1, 1}).Vec4(1)).Vec3(),
		Intensity: max(or(source.Intensity, 1), 0),
		Range:     source.Range,
		NightOnly: source.Extras.NightOnly || n.Extras.NightOnly,
	}
	if source.Type == "spot" {
		lamp.Kind = scene.SpotLight
		lamp.Direction = unit(world.Col(2).Vec3().Mul(-1))
		lamp.OuterCone = mgl32.Clamp(or(source.Spot.Outer, math.Pi/4), 0.01, 1.57)
		lamp.InnerCone = mgl32.Clamp(source.Spot.Inner, 0, 0.99*lamp.OuterCone)
	}
	l.lights = append(l.lights, lamp)
	return checkPosition(lamp.Position)
}

const (
	brightestLight = 20   // about two of the village's street lamps
	faintestLight  = 0.05 // where a lamp with no range of its own ends
)

// dimLights dims lamps in proportion. Exporters disagree on their unit by a
// factor of thousands, so only their ratios can be trusted.
func dimLights(lights []scene.Light) {
	var brightest float32 = brightestLight
	for _, lamp := range lights {
		brightest = max(brightest, lamp.Intensity)
	}
	for i := range lights {
		lights[i].Intensity *= brightestLight / brightest
	}
}

// endLights gives a range to each lamp that has none.
func endLights(lights []scene.Light) {
	for i, lamp := range lights {
		if lamp.Range <= 0 {
			lights[i].Range = max(1, float32(math.Sqrt(float64(lamp.Intensity)/faintestLight)))
		}
	}
}
