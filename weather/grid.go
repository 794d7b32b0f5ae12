package weather

import (
	"math"

	"github.com/squall/squall/weather/internal/maths"
)

// A field is weather with no closed-form integral, such as a climate or a recording.
// It must be continuous, and level must agree with moment.
type field interface {
	moment(t float64) moment
	level(ch channel, t float64) float64
	temperature(t float64) Optional
	nextProbe(t float64) float64
}

// gridded makes a source of a field, by joining its levels on a grid of absolute time with
// straight lines. The grid does not slide with the instant asked for, so nothing shimmers.
type gridded struct {
	field
	lags  *lags
	steps [channels]float64
}

const (
	finestStep = 15 // seconds
	// groundKnots bounds the knots that the ground looks back over, and so the cost of a sample.
	groundKnots = 48
)

func (s *stage) gridded(f field) source {
	g := &gridded{field: f, lags: &s.lags}
	for ch := range channels {
		g.steps[ch] = finestStep
		if ch < groundChannels {
			g.steps[ch] = max(finestStep, math.Ceil((s.lags[ch].rise+s.lags[ch].fall)/groundKnots))
		}
	}
	return g
}

func (g *gridded) shares(t float64) shares { return shares{{g.moment(t).state, 1}} }

// knot returns the level at a grid line. The ground's run a step late, so that it is never wet before the rain.
func (g *gridded) knot(ch channel, index float64) float64 {
	if ch < groundChannels {
		index--
	}
	return g.level(ch, index*g.steps[ch])
}

func (g *gridded) integral(ch channel, from, to float64) float64 {
	step := g.steps[ch]
	index, start := split(from, step)
	last, end := split(to, step)
	sum, left := 0.0, g.knot(ch, index)
	for ; index <= last; index++ {
		right, stop := g.knot(ch, index+1), step
		if index == last {
			stop = end
		}
		sum += float64(maths.Lerp(left, right, (start+stop)/(2*step)) * (stop - start))
		left, start = right, 0
	}
	return sum
}

// remembered takes every grid line as a peak.
func (g *gridded) remembered(ch channel, since, t float64) float64 {
	step, lag := g.steps[ch], g.lags[ch]
	whole, rest := split(lag.rise, step)
	back := int(whole) + 1 // the average at a line reaches this many knots back
	first := math.Ceil(max(since, t-lag.fall)/step) - float64(back)

	var levels, sums [groundKnots + 4]float64 // sums holds the integral from the first knot
	most := 0.0
	for i := 0; i < len(levels); i++ {
		at := float64((first + float64(i)) * step)
		if at > t {
			break
		}
		levels[i] = g.knot(ch, first+float64(i))
		if i > 0 {
			sums[i] = sums[i-1] + float64((levels[i-1]+levels[i])/2*step)
		}
		if i >= back {
			inner := i - back + 1
			sum := sums[i] - sums[inner] + float64(maths.Lerp(levels[inner], levels[inner-1], rest/(2*step))*rest)
			most = max(most, sum/lag.rise-(t-at)/lag.fall)
		}
	}
	return most
}
