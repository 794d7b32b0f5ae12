package tilesheet

import (
	"math"
	"math/rand/v2"
)

// billows are fog or dust: waves with whole numbers of periods in the tile and in the loop.
type billows struct {
	opacity float64
	waves   []wave
}

type wave struct{ across, down, cycles, phase, height float64 }

func newBillows(random *rand.Rand, w Weather) billows {
	b := billows{opacity: w.haze()}
	for across := 0.0; across <= 3; across++ {
		for down := -7.0; down <= 7; down++ {
			if across == 0 && down <= 1 {
				continue
			}
			// Wisps are wider than tall, and drift to the right at different speeds.
			cycles := max(1, across-float64(random.IntN(2)))
			height := (0.5 + random.Float64()) / (1.5 + math.Hypot(2*across, down))
			b.waves = append(b.waves, wave{across, down, cycles, random.Float64(), height})
		}
	}
	return b
}

// draw fills the tile. The waves are summed on a coarse grid, and blended between its points.
func (b billows) draw(t *tile, phase float64) {
	if b.opacity == 0 {
		*t = tile{}
		return
	}
	const cell, points = 4, TileSize / 4
	var grid [points][points]float32
	for _, w := range b.waves {
		var period [points]float32
		for i := range period {
			period[i] = float32(w.height * math.Sin(2*math.Pi*(float64(i)/points+w.phase-w.cycles*phase)))
		}
		across, down := int(w.across), int(w.down)
		for y := range grid {
			for x := range points {
				grid[y][x] += period[(across*x+down*y)&(points-1)]
			}
		}
	}
	mean, swing := float32(b.opacity), float32(0.13*b.opacity*(1-b.opacity))
	for y := range t {
		above, below := &grid[y/cell], &grid[(y/cell+1)%points]
		v := float32(y%cell) / cell
		for x := range points {
			next := (x + 1) % points
			left := above[x] + (below[x]-above[x])*v
			right := above[next] + (below[next]-above[next])*v
			for i := range cell {
				t[y][x*cell+i] = mean + swing*(left+(right-left)*float32(i)/cell)
			}
		}
	}
}
