package viewport

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/weather"
)

// volumeShape draws each volume from a buffer of its own, in one draw.
type volumeShape struct {
	buffers map[int]*volumeBuffer // by the volume's index
	corners [][4]float32          // each drop three times over: 96 KiB for the most that a volume has
}

type volumeBuffer struct {
	mesh    *gpu.Mesh
	pool    *weather.DropPool
	quality weather.Quality
}

// A volumeShare is a volume that has drops in this frame.
type volumeShare struct {
	index, drops int
	intensity    float64
}

// shareAmongVolumes gives drops to the nearest volumes first, and returns how many it gave.
func (s *shot) shareAmongVolumes(budget int) (shares []volumeShare, used int) {
	volumes := s.place.Volumes
	order := indices(len(volumes))
	distance := func(i int) float32 { return s.distanceToBox(volumes[i].Position, volumes[i].Bounds) }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	for _, i := range order {
		intensity := volumes[i].IntensityAt(s.volumeClock(&volumes[i], s.Time))
		drops := min(budget-used, int(math.Ceil(intensity*float64(s.Quality.VolumeDrops()))))
		if drops > 0 && !slices.Contains(s.Hidden.Volumes, i) {
			shares = append(shares, volumeShare{i, drops, intensity})
			used += drops
		}
	}
	return shares, used
}

// volumeClock is t, unless reduced motion holds the volume at its epoch.
func (s *shot) volumeClock(v *weather.Volume, t float64) float64 {
	if s.ReducedMotion {
		return v.EpochSeconds
	}
	return t
}

func (p *volumeShape) draw(call drawCall, s *shot) {
	volumes := s.place.Volumes
	// A clear spell keeps its buffer for the next shower.
	for i, buffer := range p.buffers {
		if i >= len(volumes) || !volumes[i].Enabled || volumes[i].Intensity == 0 {
			buffer.mesh.Free()
			delete(p.buffers, i)
		}
	}
	for _, share := range slices.Backward(s.volumes) {
		// The cycle stands at Time while the drops fall by Motion.
		v := volumes[share.index]
		v.Cycle, v.Intensity = nil, share.intensity
		buffer := p.buffer(call.device, share.index, s.Quality)
		drops := buffer.pool.Sample(&v, s.volumeClock(&v, s.Motion))
		p.corners = p.corners[:0]
		for numbers := range slices.Chunk(drops[:4*share.drops], 4) {
			drop := [4]float32(numbers)
			p.corners = append(p.corners, drop, drop, drop)
		}
		gpu.SetVertices(buffer.mesh, 0, p.corners, gpu.Attribute{Size: 4})

		setVolumeUniforms(call.use(picture.VolumeDefines[v.Kind]), &v)
		gl.DrawArrays(gl.TRIANGLES, 0, int32(len(p.corners)))
	}
}

func setVolumeUniforms(program *gpu.Program, v *weather.Volume) {
	own := picture.NewValues()
	own.Set("volumePosition", v.Position[:]...)
	own.Set("volumeBounds", v.Bounds[:]...)
	own.Set("volumeWind", v.Wind[:]...)
	own.Set("fallSeconds", v.FallSeconds())
	program.Set("velocity", own.Floats("volumeVelocity")...)
	program.Set("span", own.Floats("volumeSpan")...)
	program.Set("scale", own.Floats("volumeScale")...)
}

func (p *volumeShape) buffer(d *gpu.Device, index int, quality weather.Quality) *volumeBuffer {
	if p.buffers == nil {
		p.buffers = map[int]*volumeBuffer{}
	}
	b := p.buffers[index]
	if b == nil {
		b = &volumeBuffer{mesh: d.NewMesh()}
		p.buffers[index] = b
	}
	if b.pool == nil || b.quality != quality {
		b.quality = quality
		b.pool = weather.NewDropPool(quality)
	}
	return b
}
