package tilesheet

import (
	"math"
	"testing"
)

var kinds = map[string]Weather{
	"rain":     {Rain: 0.5, Wind: 1.9},
	"blizzard": {Snow: 1, Wind: 3},
	"sleet":    {Rain: 0.3, Snow: 0.3, Wind: 1},
	"hail":     {Hail: 1, DropSize: 2, Wind: 3},
	"dust":     {Dust: 1, Wind: 3},
	"fog":      {Fog: 30, Wind: 0.3},
}

func TestTheLastFrameLeadsIntoTheFirst(t *testing.T) {
	for name, w := range kinds {
		frame := newAnimation(w)
		var first, second, after tile
		frame(&first, 0)
		frame(&second, 1.0/Frames)
		frame(&after, 1)
		var moved, jumped float64
		for y := range first {
			for x := range TileSize {
				moved += math.Abs(float64(first[y][x] - second[y][x]))
				jumped += math.Abs(float64(first[y][x] - after[y][x]))
			}
		}
		if moved < 50 || jumped > 0.1 {
			t.Errorf("%s changes by %g in a frame, and by %g in a whole loop", name, moved, jumped)
		}
	}
}

func TestEdgesMeetLikeAnyOtherNeighbours(t *testing.T) {
	for name, w := range kinds {
		frame := newAnimation(w)
		var steps [2][TileSize]float64 // from each column, and from each row, to the next
		var f tile
		for i := range Frames {
			frame(&f, float64(i)/Frames)
			for y := range f {
				for x := range TileSize {
					steps[0][x] += math.Abs(float64(f[y][x] - f[y][(x+1)%TileSize]))
					steps[1][y] += math.Abs(float64(f[y][x] - f[(y+1)%TileSize][x]))
				}
			}
		}
		for axis, step := range steps {
			var largest float64
			for _, s := range step[:TileSize-1] {
				largest = max(largest, s)
			}
			if seam := step[TileSize-1]; seam > 1.1*largest {
				t.Errorf("%s: the seam on axis %d is %g, and no other step is above %g", name, axis, seam, largest)
			}
		}
	}
}

func TestHarderWeatherCoversMore(t *testing.T) {
	coverage := func(w Weather) (sum int) {
		for _, opacity := range Draw(w).Pix {
			sum += int(opacity)
		}
		return sum
	}
	for _, pair := range [][2]Weather{{{Rain: 0.1}, {Rain: 1}}, {{Snow: 0.1}, {Snow: 1}}, {{Fog: 8}, {Fog: 80}}} {
		if light, heavy := coverage(pair[0]), coverage(pair[1]); light == 0 || heavy < 2*light {
			t.Errorf("%+v cover %d and %d", pair, light, heavy)
		}
	}
	if overcast := (Weather{Fog: 3, Wind: 1.5}); overcast.Visible() || coverage(overcast) != 0 {
		t.Error("a dull day has a sheet")
	}
}
