package weather

import (
	"math"
	"sync"

	"github.com/squall/squall/weather/internal/maths"
)

// How snow gathers and melts, in metres for each day of a real year. A shorter year runs faster in proportion.
const (
	snowfallRate = 0.3  // at a level of 1
	warmthMelt   = 0.02 // for each °C above freezing
	rainMelt     = 0.3  // at a level of 1, so that sleet adds nothing
	deepestSnow  = 5
	// coveringSnow is the depth that hides the ground.
	coveringSnow = 0.02
)

const (
	meanYearSeconds = 365.2425 * daySeconds
	// snowStep is the longest step of the sum, in seconds at a pace of 1. A year has at most maxSnowSteps.
	snowStep     = 600
	maxSnowSteps = 65536
	// snowBand is the °C between the heights that are summed. It is narrower than the range of sleet,
	// so snow falls at any point between two bands while either gains.
	snowBand     = 1.5
	maxSnowBands = 60
	// maxSnowYears is how many years, of any band, are kept.
	maxSnowYears = 128
)

// snowCover returns how much of the ground a depth of snow hides.
func snowCover(depth float64) float64 {
	bare := max(0, 1-depth/coveringSnow)
	return 1 - float64(bare*bare)
}

// A snowpack sums snowfall less melt, a year at a time from midsummer. What it keeps changes no answer.
type snowpack struct {
	layer *Sampler

	ready sync.Once // sets the rest, on first use
	clock snowClock
	*snowSums
}

// A snowYear is one year at one band of height.
type snowYear struct{ year, band float64 }

// A snowClock cuts time into years, and years into steps.
type snowClock struct {
	origin, year float64 // a midsummer, and a year's length
	steps        int
}

func newSnowClock(world *World, w *Weather) snowClock {
	settings, calendar := world.doc.climateSettings(), world.Calendar()
	midsummer := 195.0 * daySeconds // of 1970
	if settings.Latitude < 0 {
		midsummer = 14 * daySeconds
	}
	c, step := snowClock{origin: midsummer, year: meanYearSeconds}, snowStep/settings.Pace
	switch {
	case w.Source == SourceRecording:
		speed := w.Recording.Speed
		if math.Abs(speed) < 1e-3 {
			speed = 1
		}
		c.origin = w.EpochSeconds + (midsummer-w.EpochSeconds-w.Recording.OffsetSeconds)/speed
		c.year, step = meanYearSeconds/math.Abs(speed), snowStep/math.Abs(speed)
	case calendar.IsGame():
		c.year = 4 * float64(settings.Calendar.SeasonDays) * calendar.DaySeconds()
		c.origin = settings.Calendar.EpochSeconds + float64(c.year*3/8)
		step = min(step, calendar.DaySeconds()/24)
	}
	c.steps = int(min(maxSnowSteps, math.Ceil(c.year/step)))
	return c
}

// depth returns the metres of snow at a site. The fronts bring the origin's snow to it later.
func (p *snowpack) depth(t float64, at site) float64 {
	p.ready.Do(func() {
		p.clock = newSnowClock(p.layer.world, &p.layer.thermometer.place.Weather)
		p.snowSums = p.layer.world.options.snow.sumsFor(p.layer)
	})
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.layer == p.layer.thermometer { // a held preset does not travel
		t -= at.delay
	}
	year, into := split(t-p.clock.origin, p.clock.year)
	position := float64(into / p.clock.year * float64(p.clock.steps))
	step := min(int(position), p.clock.steps-1)
	inBand := func(band float64) float64 {
		depths := p.depths(snowYear{year, band})
		return maths.Lerp(float64(depths[step]), float64(depths[step+1]), position-float64(step))
	}
	height := clamp(at.warming/snowBand, -maxSnowBands, maxSnowBands)
	band := math.Floor(height)
	if band == height {
		return inBand(band)
	}
	return maths.Lerp(inBand(band), inBand(band+1), height-band)
}

// depths returns the depth at each step of a year, and at its end.
func (p *snowpack) depths(key snowYear) []float32 {
	if depths := p.years[key]; depths != nil {
		return depths
	}
	if len(p.years) >= maxSnowYears {
		clear(p.years)
	}
	depths := make([]float32, p.clock.steps+1)
	p.sum(key, 0, p.left(snowYear{key.year - 1, key.band}, depths), depths)
	p.years[key] = depths
	return depths
}

// left returns how much of a year's own snow is left at its end. It overwrites scratch.
func (p *snowpack) left(key snowYear, scratch []float32) float64 {
	// Where the last weeks would melt even the deepest snow, the rest of the year makes no difference.
	own, total := p.sum(key, p.clock.steps*7/8, deepestSnow, scratch)
	if own != total {
		own, _ = p.sum(key, 0, 0, scratch)
	}
	return own
}

// sum fills a year's depths from its first step on, and returns what is left of its own snow, and of that with the old.
// The old snow counts for less and less, so that nothing older than the year before matters.
func (p *snowpack) sum(key snowYear, first int, old float64, depths []float32) (own, total float64) {
	at := site{warming: key.band * snowBand}
	src := p.layer.sourceAt(at)
	defer p.layer.release(src)

	steps := float64(p.clock.steps)
	start, step := p.clock.origin+float64(key.year*p.clock.year), p.clock.year/steps
	days := meanYearSeconds / daySeconds / steps
	total = old
	depths[first] = float32(old)
	for i := first + 1; i <= p.clock.steps; i++ {
		from := start + float64(float64(i-1)*step)
		change := float64(snowfallRate * leastSnowfall(src, from, step))
		if change > 0 || total > 0 {
			middle := from + step/2
			warmth := max(0, p.layer.temperatureAt(middle, at).Value)
			change -= float64(warmthMelt*warmth) + float64(rainMelt*src.level(rainChannel, middle))
		}
		own = clamp(own+float64(change*days), 0, deepestSnow)
		total = clamp(total+float64(change*days), 0, deepestSnow)
		depths[i] = float32(maths.Lerp(total, own, float64(i)/steps))
	}
	return own, total
}

// leastSnowfall returns the lowest of five levels across a step, so that snow gathers only where it falls throughout.
func leastSnowfall(src source, from, step float64) float64 {
	least := 1.0
	for quarter := 0.0; quarter <= 4 && least > 0; quarter++ {
		least = min(least, src.level(snowfallChannel, from+float64(quarter*step/4)))
	}
	return least
}
