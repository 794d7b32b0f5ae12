package viewport

import (
	"image"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/viewport/internal/gpu"
)

// A painter holds what the passes keep between frames. All of it is cache: no picture depends on an earlier one.
type painter struct {
	device    *gpu.Device
	targets   targets
	meshes    meshes
	occlusion occlusionPass
	shadow    shadowPass
	sky       skyPass
	shelter   shelterPass
	surfaces  surfacePass
	lightning lightningPass
	emitters  emitterPass
	fall      fallPass
	overlay   overlayPass
}

func newPainter() *painter { return &painter{device: gpu.NewDevice(assets.Shaders())} }

// paint runs the passes in order.
func (p *painter) paint(f Frame, into *image.RGBA) error {
	d, t, s := p.device, &p.targets, newShot(f)
	t.fit(d, s)
	p.meshes.load(d, s.Scene)
	p.lightning.light(s)
	s.upload(d)

	p.occlusion.draw(d, s, &p.meshes)
	p.shadow.draw(d, s, &p.meshes)
	p.sky.prepare(d, s, t)
	p.shelter.prepare(d, s)

	p.surfaces.drawSolid(d, s, t, &p.meshes)
	p.sky.draw(d, s, t)
	p.surfaces.drawBlended(d, s, t, &p.meshes)
	showShelter(d, s, t)
	p.drawAir(s)

	finish(d, s, t)
	p.overlay.draw(d, s, t)
	t.final.Read(into)
	return d.Err()
}

// drawAir draws what floats and falls, roughly from far to near.
func (p *painter) drawAir(s *shot) {
	d, t := p.device, &p.targets
	p.lightning.draw(d, t)
	p.fall.drawVeil(d, s, t)
	d.Flush()
	p.emitters.draw(d, s, t)
	p.fall.drawDrops(d, s, t)
}

// changed stores a cache's new key, and reports whether it differs from the last.
func changed[K comparable](last *K, key K) bool {
	if *last == key {
		return false
	}
	*last = key
	return true
}
