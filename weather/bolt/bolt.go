// Package bolt gives a stroke of lightning its shape. The same seed gives the same bolt everywhere.
package bolt

import "github.com/squall/squall/weather/internal/maths"

// Height is how far above the ground a bolt leaves the cloud, in metres.
const Height = 1000

// A Segment is one straight piece of a bolt, in metres from where the bolt meets the ground.
// It always runs downwards.
type Segment struct {
	From, To [3]float64
	// Brightness is 1 along the main channel. Branches are fainter, and fade towards their tips.
	Brightness float64
}

const (
	mainSteps = 192
	// A branch forks again until it is this many forks from the main channel.
	deepestFork = 2
	// roughness is how far a piece's middle strays to the side, as a share of its drop.
	roughness = 0.19
)

// Shape appends a bolt's segments to segments: first the main channel from the cloud to the
// ground, and then its branches, none of which reaches the ground. seed is a weather.Strike's Seed.
func Shape(segments []Segment, seed uint32) []Segment {
	top := [3]float64{signed(seed, 0) * 0.3 * Height, Height, signed(seed, 1) * 0.3 * Height}
	return channel(segments, seed, Segment{top, [3]float64{}, 1}, mainSteps, 0)
}

// channel appends a crooked path along whole, and then the branches that leave it.
func channel(segments []Segment, seed uint32, whole Segment, steps, depth int) []Segment {
	first := len(segments)
	segments = crooked(segments, maths.Hash(seed, 2), whole, steps)
	if depth > 0 {
		for i := range steps {
			segments[first+i].Brightness *= 1 - float64(i)/float64(steps)
		}
	}
	if depth == deepestFork {
		return segments
	}
	forks := [deepestFork]int{9, 2}[depth]
	for fork := range forks {
		id := maths.Hash(seed, uint32(3+fork))
		// Forks are spread along the channel, so that a close strike shows some too.
		parent := segments[first+(fork*steps+int(id%uint32(steps)))/forks]
		drop := min(whole.From[1]-whole.To[1], parent.To[1]) * (0.4 + float64(0.25*signed(id, 0)))
		if pieces := int(drop * mainSteps / Height); pieces >= 3 {
			tip := [3]float64{parent.To[0] + signed(id, 1)*drop, parent.To[1] - drop, parent.To[2] + signed(id, 2)*drop}
			segments = channel(segments, maths.Hash(id, 3), Segment{parent.To, tip, 0.5 * parent.Brightness}, pieces, depth+1)
		}
	}
	return segments
}

// crooked appends a segment as so many pieces, by pushing its middle aside again and again.
func crooked(segments []Segment, seed uint32, s Segment, pieces int) []Segment {
	if pieces == 1 {
		return append(segments, s)
	}
	upper := pieces / 2
	share, stray := float64(upper)/float64(pieces), roughness*(s.From[1]-s.To[1])
	if pieces <= 8 {
		stray *= 1.6 // the finest kinks are the sharpest
	}
	var middle [3]float64
	for i := range middle {
		middle[i] = s.From[i] + float64((s.To[i]-s.From[i])*share)
	}
	middle[0] += float64(stray * signed(seed, 0))
	middle[2] += float64(stray * signed(seed, 1))
	segments = crooked(segments, maths.Hash(seed, 2), Segment{s.From, middle, s.Brightness}, upper)
	return crooked(segments, maths.Hash(seed, 3), Segment{middle, s.To, s.Brightness}, pieces-upper)
}

// signed is a seed's i-th number from −1 to 1.
func signed(seed, i uint32) float64 { return 2*maths.Unit(maths.Hash(seed, i)) - 1 }
