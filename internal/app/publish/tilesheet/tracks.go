package tilesheet

import (
	"cmp"
	"math"
	"math/rand/v2"
)

// A track is a path that crosses a whole number of tiles, and so closes on itself. Its drops
// are evenly spaced, and in one loop each moves up to the next one's place. That lets a drop
// go at any speed and never fade or jump.
type track struct {
	layer
	x, y   float64
	phases [2]float64 // of its sway
}

// A layer is the tracks at one distance from the viewer. Lengths are in pixels.
type layer struct {
	count        float64 // of drops in the tile
	across, down int     // the tiles that a track crosses
	loops        int     // the loops that a drop takes to go round, and so the drops on a track; no factor of down
	radius       float64
	length       float64 // of the streak behind a drop
	opacity      float64
	sway         float64
}

func newTracks(random *rand.Rand, w Weather) []track {
	// Wind blows to the right. A slant is tiles across for the tiles down.
	rainSlant := int(min(3, math.Round(w.Wind*0.5)))
	snowSlant := int(min(6, math.Round(w.Wind*w.Wind*0.45)))
	streak, blur := 12+20*w.Rain, float64(snowSlant)
	falling := []layer{
		{count: 240 * w.Rain, across: rainSlant, down: 4, loops: 3, radius: 0.5, length: 0.6 * streak, opacity: 0.4},
		{count: 90 * w.Rain, across: rainSlant, down: 4, loops: 1, radius: 0.6, length: streak, opacity: 0.6},
		{count: 14 * w.Rain, across: rainSlant, down: 4, loops: 1, radius: 0.9, length: 1.5 * streak, opacity: 0.85},
		{count: 300 * w.Snow, across: snowSlant, down: 2, loops: 11, radius: 0.9, length: 0.4 * blur, opacity: 0.6, sway: 9},
		{count: 110 * w.Snow, across: snowSlant, down: 2, loops: 7, radius: 1.5, length: 0.8 * blur, opacity: 0.85, sway: 12},
		{count: 24 * w.Snow, across: snowSlant, down: 2, loops: 5, radius: 2.5, length: 1.2 * blur, opacity: 1, sway: 14},
		{count: 110 * w.Hail, across: rainSlant / 2, down: 4, loops: 3, radius: 1.1, length: 4, opacity: 0.75},
		{count: 30 * w.Hail, across: rainSlant / 2, down: 4, loops: 1, radius: 2, length: 7, opacity: 1},
	}
	size := cmp.Or(w.DropSize, 1)
	for i := range falling {
		falling[i].radius *= size
		falling[i].length *= math.Sqrt(size)
	}
	dust := []layer{
		{count: 260 * w.Dust, across: 1, loops: 1, radius: 0.6, length: 4, opacity: 0.6, sway: 4},
		{count: 70 * w.Dust, across: 2, loops: 1, radius: 0.8, length: 14, opacity: 0.7, sway: 7},
	}
	var tracks []track
	for _, l := range append(falling, dust...) {
		for range int(math.Ceil(l.count / float64(l.loops))) {
			// The R2 low-discrepancy sequence scatters the tracks evenly. A clump would show up the tiling.
			n := float64(len(tracks))
			x := math.Mod(0.754878*n+0.07*random.Float64(), 1)
			y := math.Mod(0.569840*n+0.07*random.Float64(), 1)
			t := track{l, TileSize * x, TileSize * y, [2]float64{random.Float64(), random.Float64()}}
			t.opacity *= 0.6 + 0.4*random.Float64()
			t.length *= 0.7 + 0.6*random.Float64()
			t.radius *= 0.8 + 0.4*random.Float64()
			tracks = append(tracks, t)
		}
	}
	return tracks
}

func (k track) draw(t *tile, phase float64) {
	distance := math.Hypot(float64(k.across), float64(k.down))
	dx, dy := float64(k.across)/distance, float64(k.down)/distance
	for drop := range k.loops {
		s := (float64(drop) + phase) / float64(k.loops)
		// Neither rate is a multiple of the drops on the track, so that they do not sway in step.
		slow := math.Sin(2 * math.Pi * (s + k.phases[0]))
		fast := math.Sin(2 * math.Pi * (s*float64(k.loops/2+1) + k.phases[1]))
		sway := k.sway * (slow + 0.6*fast)
		along := s * distance * TileSize
		k.stamp(t, k.x+along*dx+sway*dy, k.y+along*dy-sway*dx, dx, dy)
	}
}

// stamp draws a drop with its head at x, y and its streak fading behind it, against the direction dx, dy.
func (k track) stamp(t *tile, x, y, dx, dy float64) {
	reach := k.radius + 0.7
	for py := int(math.Floor(y - k.length*dy - reach)); float64(py) <= y+reach; py++ {
		for px := int(math.Floor(x - k.length*dx - reach)); float64(px) <= x+reach; px++ {
			ox, oy := x-float64(px), y-float64(py)
			behind := max(0, min(ox*dx+oy*dy, k.length))
			ox, oy = ox-behind*dx, oy-behind*dy
			if squared := ox*ox + oy*oy; squared < reach*reach {
				edge := min(1, (reach-math.Sqrt(squared))/max(1.2, 0.8*k.radius))
				t.cover(px, py, k.opacity*edge*(1-behind/(k.length+3)))
			}
		}
	}
}
