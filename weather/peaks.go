package weather

import (
	"slices"
	"sort"

	"github.com/squall/squall/weather/internal/maths"
)

// A peak is an instant after which the averaged level falls faster than the ground can dry,
// so that the ground leaves it and dries at its own pace.
type peak struct{ at, level float64 }

// peaks are in order of time.
type peaks []peak

// remembered returns the most that is left at t of the peaks from since to t, or 0.
func (ps peaks) remembered(since, t, fall float64) float64 {
	most := 0.0
	first := sort.Search(len(ps), func(i int) bool { return ps[i].at >= since })
	for _, p := range ps[first:] {
		if p.at > t {
			break
		}
		most = max(most, p.level-(t-p.at)/fall)
	}
	return most
}

// A peakSearch finds the peaks of one channel. Between its knots the average is a smooth curve.
type peakSearch struct {
	src   source
	ch    channel
	lag   lag
	knots []float64
}

// addKnot marks where a turn starts or ends, and where that leaves the averaging window.
func (s *peakSearch) addKnot(t float64) { s.knots = append(s.knots, t, t+s.lag.rise) }

// keepsUp reports whether the ground can dry as fast as the average falls at t.
func (s *peakSearch) keepsUp(t float64) bool {
	return s.src.level(s.ch, t)-s.src.level(s.ch, t-s.lag.rise) >= -s.lag.rise/s.lag.fall
}

// run searches between each two knots that wanted accepts.
func (s *peakSearch) run(wanted func(from, to float64) bool) peaks {
	const probes = 16
	var found peaks
	slices.Sort(s.knots)
	knots := slices.Compact(s.knots)
	for i := 1; i < len(knots); i++ {
		if !wanted(knots[i-1], knots[i]) {
			continue
		}
		before, keptUp := knots[i-1], s.keepsUp(knots[i-1])
		for probe := 1.0; probe <= probes; probe++ {
			t := maths.Lerp(knots[i-1], knots[i], probe/probes)
			keepsUp := s.keepsUp(t)
			if keptUp && !keepsUp {
				found = append(found, s.bisect(before, t))
			}
			before, keptUp = t, keepsUp
		}
	}
	return found
}

func (s *peakSearch) bisect(before, after float64) peak {
	for range 24 {
		if middle := (before + after) / 2; s.keepsUp(middle) {
			before = middle
		} else {
			after = middle
		}
	}
	return peak{before, s.lag.average(s.src, s.ch, before)}
}
