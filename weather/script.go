package weather

import (
	"math"
	"sort"
)

// A script is a run of legs, in order of time, over a base source that any of them may hand over to.
type script struct {
	legs  []leg
	base  source
	lags  *lags
	peaks [groundChannels]peaks
}

func (pc *placeContext) script(legs []leg, base source) *script {
	made := &script{legs: legs, base: base, lags: &pc.lags}
	for ch := range groundChannels {
		made.peaks[ch] = made.findPeaks(ch)
	}
	return made
}

// find returns the index of the leg in force at t.
func (s *script) find(t float64) int {
	return max(0, sort.Search(len(s.legs), func(i int) bool { return s.legs[i].start > t })-1)
}

func (s *script) end(i int) float64 {
	if i+1 < len(s.legs) {
		return s.legs[i+1].start
	}
	return math.Inf(1)
}

func (s *script) moment(t float64) moment {
	if l := &s.legs[s.find(t)]; !l.handsOver() {
		return l.moment(t)
	}
	return s.base.moment(t)
}

func (s *script) shares(t float64) shares {
	if l := &s.legs[s.find(t)]; !l.handsOver() {
		return l.shares(t)
	}
	return s.base.shares(t)
}

func (s *script) level(ch channel, t float64) float64 {
	if l := &s.legs[s.find(t)]; !l.handsOver() {
		return l.level(ch, t)
	}
	return s.base.level(ch, t)
}

func (s *script) integral(ch channel, from, to float64) float64 {
	sum := 0.0
	for i := s.find(from); from < to; i++ {
		until := min(to, s.end(i))
		if l := &s.legs[i]; l.handsOver() {
			sum += s.base.integral(ch, from, until)
		} else {
			sum += l.integral(ch, from, until)
		}
		from = until
	}
	return sum
}

func (s *script) remembered(ch channel, since, t float64) float64 {
	lag := s.lags[ch]
	most := s.peaks[ch].remembered(since, t, lag.fall)
	for i := s.find(since); s.base != nil && i < len(s.legs) && s.legs[i].start <= t; i++ {
		// The base's peaks count once nothing of the legs before is left in the average.
		from, until := max(since, s.legs[i].start+lag.rise), min(t, s.end(i))
		if s.legs[i].handsOver() && from <= until {
			most = max(most, s.base.remembered(ch, from, until)-(t-until)/lag.fall)
		}
	}
	return most
}

// findPeaks searches wherever a turn, or the end of one, is inside the ground's averaging window.
func (s *script) findPeaks(ch channel) peaks {
	search := peakSearch{src: s, ch: ch, lag: s.lags[ch]}
	for i, l := range s.legs[1:] {
		search.addKnot(l.start)
		if end := l.start + l.duration; !l.handsOver() && end < s.end(i+1) {
			search.addKnot(end)
		}
	}
	return search.run(func(from, to float64) bool {
		l := &s.legs[s.find((from+to)/2)]
		return !l.handsOver() || (from+to)/2 < l.start+search.lag.rise
	})
}
