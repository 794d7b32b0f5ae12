package climatemodel

import "github.com/squall/squall/weather/climate"

// A curve is a monthly figure made continuous: a parabola for each month that meets its neighbours
// and whose mean is that month's figure. Joining the months' middles would flatten the extremes.
type curve [climate.Months]struct{ start, rise, bulge float64 }

// newCurve fits a column. meet gives the value at which two months join.
func newCurve(column []float64, meet func(a, b float64) float64) (c curve) {
	for i, mean := range column {
		start := meet(column[(i+climate.Months-1)%climate.Months], mean)
		end := meet(mean, column[(i+1)%climate.Months])
		c[i].start, c[i].rise, c[i].bulge = start, end-start, 3*(mean+mean-start-end)
	}
	return c
}

func midway(a, b float64) float64 { return (a + b) / 2 }

// nearerZero is the harmonic mean. With it a curve never dips below zero, and a month of zero is
// zero throughout.
func nearerZero(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return 2 * a * b / (a + b)
}

// at returns the value at a month from 0 to 12.
func (c *curve) at(month float64) float64 {
	i := min(int(month), climate.Months-1)
	x, p := month-float64(i), &c[i]
	return p.start + float64(x*(p.rise+float64(p.bulge*(1-x))))
}

// ceiling returns a value that the curve never exceeds.
func (c *curve) ceiling() (most float64) {
	for _, p := range c {
		most = max(most, p.start+max(0, p.rise)+max(0, p.bulge)/4)
	}
	return most
}

// smooth eases from 0 to 1 as x does, and is level outside.
func smooth(x float64) float64 {
	if x <= 0 {
		return 0
	}
	if x >= 1 {
		return 1
	}
	return float64(x * x * (3 - (x + x)))
}

// daily is a cycle from −1 at the hour low to 1 at the later hour high, with a mean of zero.
func daily(hour, low, high float64) float64 {
	if hour < low {
		hour += 24
	}
	rise := high - low
	up := smooth((hour-low)/rise) - smooth((hour-high)/(24-rise))
	return up + up - 1
}

// timesOdds returns a share of the time whose odds are the given share's, times k.
func timesOdds(share, k float64) float64 {
	if share >= 1 {
		return 1
	}
	scaled := float64(share * k)
	return scaled / (1 - share + scaled)
}

// stepOdds returns 1.6 to the power of whole steps, and runs straight between them.
func stepOdds(steps float64) float64 {
	if steps < 0 {
		return 1 / stepOdds(-steps)
	}
	k := 1.0
	for ; steps >= 1; steps-- {
		k *= 1.6
	}
	return k * (1 + float64(steps*0.6))
}
