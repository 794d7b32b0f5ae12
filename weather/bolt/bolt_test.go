package bolt

import (
	"slices"
	"testing"
)

func TestABoltIsOneBranchingPathFromCloudToGround(t *testing.T) {
	for seed := range uint32(100) {
		segments := Shape(nil, seed)
		if segments[0].From[1] != Height || segments[mainSteps-1].To != [3]float64{} {
			t.Fatalf("seed %d: the channel runs from %v to %v", seed, segments[0].From, segments[mainSteps-1].To)
		}
		leaving, forks := map[[3]float64]int{segments[0].From: 0}, 0
		for i, s := range segments {
			earlier, joined := leaving[s.From]
			if main := i < mainSteps; !joined || s.To[1] >= s.From[1] || main != (s.Brightness == 1) || !main && s.To[1] <= 0 {
				t.Fatalf("seed %d: segment %d is %+v, and joined is %v", seed, i, s, joined)
			}
			leaving[s.From], leaving[s.To], forks = earlier+1, 0, forks+min(earlier, 1)
		}
		if forks < 8 || len(segments) > 1500 {
			t.Errorf("seed %d: %d forks in %d segments", seed, forks, len(segments))
		}
	}
}

func TestTheSeedDecidesTheShape(t *testing.T) {
	one := Shape(nil, 1)
	if !slices.Equal(Shape([]Segment{{}}, 1)[1:], one) || slices.Equal(Shape(nil, 2), one) {
		t.Error("want the same bolt for one seed, and another for the next")
	}
}
