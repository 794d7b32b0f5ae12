package weather

// A loop repeats a run of legs for all time. The first leg starts at 0.
type loop struct {
	lap    script
	period float64
	totals [channels]float64 // the integral of one lap
	lags   *lags
	peaks  [groundChannels]peaks // of one lap
}

func newLoop(legs []leg, period float64, lags *lags) *loop {
	l := &loop{lap: script{legs: legs}, period: period, lags: lags}
	for ch := range channels {
		l.totals[ch] = l.lap.integral(ch, 0, period)
	}
	for ch := range groundChannels {
		search := peakSearch{src: l, ch: ch, lag: lags[ch], knots: []float64{period}}
		for _, leg := range legs {
			search.addKnot(leg.start)
			search.addKnot(leg.start + leg.duration)
		}
		for i, knot := range search.knots[1:] {
			search.knots[i+1] = l.phase(knot)
		}
		l.peaks[ch] = search.run(func(_, _ float64) bool { return true })
	}
	return l
}

func (l *loop) phase(t float64) float64 {
	_, phase := split(t, l.period)
	return phase
}

// moment goes straight to the leg, since a lap never hands over and a moment is costly to pass on.
func (l *loop) moment(t float64) moment {
	phase := l.phase(t)
	return l.lap.legs[l.lap.find(phase)].moment(phase)
}

func (l *loop) shares(t float64) shares { return l.lap.shares(l.phase(t)) }

func (l *loop) level(ch channel, t float64) float64 { return l.lap.level(ch, l.phase(t)) }

func (l *loop) integral(ch channel, from, to float64) float64 {
	start := l.phase(from)
	laps, rest := split(to-from, l.period)
	sum := float64(laps*l.totals[ch]) + l.lap.integral(ch, start, min(l.period, start+rest))
	if start+rest > l.period {
		sum += l.lap.integral(ch, 0, start+rest-l.period)
	}
	return sum
}

// remembered searches one period only: an older peak has decayed further than its latest repeat.
func (l *loop) remembered(ch channel, since, t float64) float64 {
	now, fall := l.phase(t), l.lags[ch].fall
	from := now - (t - since)
	thisLap := l.peaks[ch].remembered(from, now, fall)
	lastLap := l.peaks[ch].remembered(max(now, from+l.period), now+l.period, fall)
	return max(thisLap, lastLap)
}
