package shelf

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/viewport"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/sprite"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/particle"
)

// thumbnailTime is late enough for the ground and any emitter to have settled.
const thumbnailTime = 3600

// Thumbnail returns the frame that shows an entry on the sample village. The first call builds that, so it may be slow.
func (e *Entry) Thumbnail(size image.Point) (viewport.Frame, error) {
	document := e.World.Document()
	place := &document.Places[0]
	for i := range place.Emitters {
		place.Emitters[i].Follow = nil // so that it runs at its full rate
		place.Emitters[i].Enabled = true
		place.Emitters[i].Position[2] = 6 // the open part of the square
		place.Daylight = place.Daylight.WithMood(weather.Sunset)
	}
	world, err := weather.New(document)
	if err != nil {
		return viewport.Frame{}, err
	}
	sampler, err := world.Sampler(place.ID)
	if err != nil {
		return viewport.Frame{}, err
	}
	sprites, err := sprite.Load(sprite.Files(place.Emitters), func(name string) ([]byte, error) { return e.Images[name], nil })
	frame := viewport.Frame{
		Scene:     scene.Village(),
		Weather:   sampler,
		Sprites:   sprites,
		Time:      thumbnailTime,
		Motion:    thumbnailTime,
		Size:      size,
		Quality:   weather.Balanced,
		NoFlashes: true,
	}
	switch {
	case e.Kind == Emitter:
		frame.Camera = framingParticles(sampler, graphics.Narrow(place.Emitters[0].Position))
	case len(place.Views) > 0:
		view := place.Views[0]
		frame.Camera = viewport.Camera{Eye: graphics.Narrow(view.Eye), Target: graphics.Narrow(view.Target), FOV: float32(view.FOV)}
	}
	return frame, err
}

// framingParticles looks at an emitter and the middle of its particles, from no further than the edge of the square.
func framingParticles(sampler *weather.Sampler, emitter mgl32.Vec3) viewport.Camera {
	const (
		nearest           = 2.5
		furthest          = 7
		distancePerSpread = 3
		eyeHeight         = 1.2
	)
	live := particle.NewPool(weather.Balanced.FrameParticles()).Sample(sampler.Emitters(), sampler, thumbnailTime)
	var offset mgl32.Vec3
	var spread float32
	for _, p := range live {
		away := mgl32.Vec3(p.Position).Sub(emitter)
		offset = offset.Add(away.Mul(1 / float32(len(live))))
		spread += away.Len() / float32(len(live))
	}
	target := emitter.Add(offset.Mul(0.5))
	distance := mgl32.Clamp(distancePerSpread*spread, nearest, furthest)
	eye := target.Add(mgl32.Vec3{0.25, 0, 1}.Mul(distance))
	eye[1] = max(eyeHeight, emitter[1]-distance/2) // so that what is high up shows against the sky
	return viewport.Camera{Eye: eye, Target: target}
}
