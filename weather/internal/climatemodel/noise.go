package climatemodel

import (
	"math"

	"github.com/squall/squall/weather/internal/maths"
)

// A wave is a smooth noise from −1 to 1 that takes a new random value once a period.
type wave struct {
	seed uint32
	rate float64 // periods in a second
}

func (w wave) at(t float64) float64 {
	x := float64(t * w.rate)
	cell := math.Floor(x)
	i := uint32(int64(cell))
	a, b := signed(maths.Hash(w.seed, i)), signed(maths.Hash(w.seed, i+1))
	return a + float64((b-a)*smooth(x-cell))
}

func signed(hash uint32) float64 { return float64(float64(int32(hash)) / (1 << 31)) }

// A noise is a sum of four waves, from days down to minutes.
type noise [4]wave

// rank returns where instant t stands among all instants, from 0 to 1, so that it is below any
// share for that share of the time. That is what makes the monthly figures come true.
func (s *noise) rank(t float64) float64 {
	sum := float64(0.26*s[0].at(t)) + float64(0.34*s[1].at(t)) + float64(0.28*s[2].at(t)) + float64(0.12*s[3].at(t))
	// The tail of this sum's distribution, fitted to within 0.001.
	x := math.Abs(sum)
	cube := (1 - x) * (1 - x) * (1 - x)
	tail := float64(cube * cube * (0.5 + float64(x*(1.505+float64(x*(2.04-float64(x*0.64)))))))
	if sum < 0 {
		return tail
	}
	return 1 - tail
}

// softEdge is how far the edge of [below] reaches, as a part of the share.
const softEdge = 0.2

// below is 1 for ranks below a share and 0 above it, with a soft edge that takes a spell a few
// minutes to cross. It never falls as the share grows, so a wetter place is wet whenever a drier one is.
func below(rank, share float64) float64 {
	// Nearly every rank is well clear of the edge, and needs no division.
	if rank >= share*(1+softEdge) && share < 1 || share <= 0 {
		return 0
	}
	if rank <= share*(1-softEdge) || share >= 1 {
		return 1
	}
	return smooth(0.5 + (share-rank)/(softEdge*share*(1-share)))
}
