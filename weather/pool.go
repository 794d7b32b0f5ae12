package weather

import (
	"math"

	"github.com/squall/squall/weather/internal/maths"
)

// RepeatSeconds is the period after which a volume's drops, and the gusts, repeat exactly.
const RepeatSeconds = 120

// A DropPool places the drops of a volume, in memory that it reuses. Keep one for each volume,
// since a change of seed makes it work out its drops again. It is not safe for concurrent use.
type DropPool struct {
	drops  []drop
	out    []float32
	seed   uint32
	seeded int // how many of drops belong to seed
}

// A drop's numbers are fractions of 2³², so that they wrap by overflowing.
type drop struct {
	phase        uint32 // how far it has fallen at the epoch
	x, z         uint32 // where its first fall starts
	stepX, stepZ uint32 // how far on each later fall starts
}

const (
	fixedOne = 1 << 32
	// goldenStep spreads any first n phases evenly.
	goldenStep = 0x9e3779b9
	// fadeSpan is the tenth of the fall that is spent fading in, and again fading out.
	fadeSpan = fixedOne / 10
	// snowSway is how far a flake drifts to each side, in metres.
	snowSway = 0.3
)

// NewDropPool returns a pool for volumes at the given quality.
func NewDropPool(quality Quality) *DropPool {
	n := quality.VolumeDrops()
	return &DropPool{drops: make([]drop, n), out: make([]float32, 4*n)}
}

// dropCount returns how many drops an intensity gives, and the opacity of the last.
func dropCount(limit int, intensity float64) (count int, last float64) {
	if !(intensity > 0) {
		return 0, 0
	}
	exact := float64(float64(limit) * min(1, intensity))
	count = int(math.Ceil(exact))
	return count, exact - float64(count-1)
}

// Sample returns x, y, z and opacity for each of the volume's drops at t, before shelter.
// Drop i is in the same spot at every quality and intensity.
// The slice is overwritten by the next call. Sample does not allocate.
func (p *DropPool) Sample(v *Volume, t float64) []float32 {
	count, last := dropCount(len(p.drops), v.IntensityAt(t))
	out := p.out[:4*count]
	if count == 0 {
		return out
	}
	p.scatter(v.Seed, count)

	fall := v.FallSeconds()
	_, phase := split(instant(t)-v.EpochSeconds, RepeatSeconds)
	clock := uint64(phase / fall * fixedOne) // whole falls, and the fraction of one
	falls := uint32(RepeatSeconds / fall)
	var size, corner Vec3
	for i := range size {
		size[i], corner[i] = 2*v.Bounds[i]/fixedOne, v.Position[i]-v.Bounds[i]
	}
	windX, windZ := v.Wind[0]*fall/(2*v.Bounds[0]), v.Wind[1]*fall/(2*v.Bounds[2])
	swayX, swayZ := int64(snowSway/size[0]/(1<<12)), int64(snowSway/size[2]/(1<<12))
	top, snow := v.Position[1]+v.Bounds[1], v.Kind == Snow

	for i, d := range p.drops[:count] {
		now := clock + uint64(d.phase)
		fallen, round := uint32(now), uint32(now>>32)
		if round >= falls {
			round -= falls
		}
		down := float64(fallen)
		x := d.x + round*d.stepX + uint32(int64(down*windX))
		z := d.z + round*d.stepZ + uint32(int64(down*windZ))
		if snow {
			x += uint32(sway(3*fallen+d.stepZ) * swayX >> 16)
			z += uint32(sway(2*fallen+d.stepX) * swayZ >> 16)
		}
		o := out[4*i : 4*i+4 : 4*i+4]
		o[0] = float32(corner[0] + float64(float64(x)*size[0]))
		o[1] = float32(top - float64(down*size[1]))
		o[2] = float32(corner[2] + float64(float64(z)*size[2]))
		o[3] = float32(float64(min(fallen, ^fallen, fadeSpan)) * (1.0 / fadeSpan))
	}
	out[len(out)-1] *= float32(last)
	return out
}

// sway is a sine made of two parabolas, over a phase that wraps. Its height is 2²⁸.
func sway(phase uint32) int64 {
	x := int64(int32(phase) >> 16)
	sign := x >> 63
	return x * (1<<15 - ((x ^ sign) - sign))
}

func (p *DropPool) scatter(seed uint32, count int) {
	if seed != p.seed {
		p.seed, p.seeded = seed, 0
	}
	for ; p.seeded < count; p.seeded++ {
		i := uint32(p.seeded)
		p.drops[i] = drop{
			phase: maths.Hash(seed, 0) + i*goldenStep,
			x:     maths.Hash(seed, 4*i+1), z: maths.Hash(seed, 4*i+2),
			stepX: maths.Hash(seed, 4*i+3), stepZ: maths.Hash(seed, 4*i+4),
		}
	}
}
