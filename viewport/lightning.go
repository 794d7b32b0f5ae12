package viewport

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/weather/bolt"
)

// boltShape draws the bolt of the strike that is flashing.
type boltShape struct {
	mesh     *gpu.Mesh
	seed     uint32 // of the bolt in mesh
	segments int
}

// A boltSegment is one instance of bolt.vert.
type boltSegment struct {
	from       mgl32.Vec3
	brightness float32
	to         mgl32.Vec3
}

var boltAttributes = []gpu.Attribute{
	{Location: 0, Size: 4, Offset: 0, PerInstance: true},
	{Location: 1, Size: 3, Offset: 16, PerInstance: true},
}

func (b *boltShape) draw(call drawCall, s *shot) {
	if b.mesh == nil || b.seed != s.strike.Seed {
		b.load(call.device, s.strike.Seed)
	}
	call.use()
	b.mesh.DrawQuads(b.segments)
}

func (b *boltShape) load(d *gpu.Device, seed uint32) {
	if b.mesh == nil {
		b.mesh = d.NewMesh()
	}
	var segments []boltSegment
	for _, s := range bolt.Shape(nil, seed) {
		segments = append(segments, boltSegment{vec3(s.From), float32(s.Brightness), vec3(s.To)})
	}
	b.seed = seed
	b.segments = len(segments)
	gpu.SetVertices(b.mesh, 0, segments, boltAttributes...)
}
