package view

import (
	"math"
	"slices"
	"time"
)

const (
	// frameBudget leaves a margin under the 41.7 ms of 24 frames a second.
	frameBudget = 38 * time.Millisecond
	// framesPerJudgement is how many frames make one judgement. Their median ignores a hiccup, such as a scene's upload.
	framesPerJudgement = 7
	// Each level has this much of the width and height of the one before.
	levelRatio = 0.84
	levelCount = 8
	// maxPatience bounds the wait, in judgements, before trying a level that was too slow.
	maxPatience = 64
)

// A governor lowers the resolution while frames are slow, and raises it when there is time to spare.
// The zero value starts at full resolution.
type governor struct {
	level    int
	times    []time.Duration
	calm     int  // judgements in a row with time to spare
	patience int  // how many of those it takes to go up a level
	probing  bool // the level was just raised
}

// Scale is the fraction of the full width and height at which to draw.
func (g *governor) Scale() float64 { return math.Pow(levelRatio, float64(g.level)) }

// Observe records how long a frame took at the current scale.
func (g *governor) Observe(took time.Duration) {
	g.times = append(g.times, took)
	if len(g.times) < framesPerJudgement {
		return
	}
	slices.Sort(g.times)
	load := float64(g.times[framesPerJudgement/2]) / float64(frameBudget)
	probing := g.probing
	g.times = g.times[:0]
	g.probing = false
	switch {
	case load > 1:
		// Time goes with the number of pixels at best, so this never overshoots.
		g.level = min(g.level+int(math.Ceil(math.Log(load)/-math.Log(levelRatio*levelRatio))), levelCount-1)
		g.calm = 0
		if probing {
			g.patience = min(2*g.patience+2, maxPatience)
		}
	case load < 0.8 && g.level > 0:
		g.calm++
		if g.calm > g.patience || load < 0.5 {
			g.level -= 1
			g.calm = 0
			g.probing = true
		}
	default:
		g.calm = 0
	}
}
