package weather

import (
	"cmp"
	"math"
	"slices"

	"github.com/squall/squall/weather/internal/maths"
)

// A knot is a storm's weight at a point at one age. Knots are joined by straight lines.
type knot struct {
	age, weight float64
	distance    float64 // from the storm's centre to the point
	sum         float64 // the integral of the weight up to here
}

const (
	// featherSteps and fadeSteps are how many straight lines stand for a feather and for a fade.
	featherSteps = 8
	fadeSteps    = 16
	// knotsOnStack is enough for both fades and a path that comes by a point five times. More are allocated.
	knotsOnStack = 128
)

// appendKnots adds the ages, in order, at which the storm's progress at a point passes each step from
// least up to 1 and down again. They move smoothly with the point, which keeps the trail continuous.
func (st *stormTrack) appendKnots(knots []knot, point Vec2, least float64) []knot {
	width := st.feather * (1 - least)
	reach := st.Radius + width
	for i := range st.stretches {
		on := &st.stretches[i]
		if squaredDistanceToEdge(point, on.from, on.to) >= reach*reach {
			continue
		}
		if st.speed == 0 {
			distance := length(minus(point, on.from))
			knots = append(knots, knot{age: 0, distance: distance}, knot{age: st.Duration, distance: distance})
			break
		}
		// The centre is within a ring's radius of the point for half a chord either side of its nearest.
		offset := minus(point, on.from)
		nearest, aside := dot(offset, on.direction), cross(offset, on.direction)
		var halfChords [featherSteps + 1]float64
		for ring := range halfChords {
			radius := reach - float64(width*float64(ring)/featherSteps)
			halfChords[ring] = math.Sqrt(max(0, float64(radius*radius)-float64(aside*aside)))
		}
		add := func(along float64) {
			along = clamp(along, 0, on.length)
			if age := (on.start + along) / st.speed; len(knots) == 0 || age > knots[len(knots)-1].age {
				knots = append(knots, knot{age: age, distance: length(Vec2{along - nearest, aside})})
			}
		}
		for _, half := range halfChords {
			add(nearest - half)
		}
		for ring := featherSteps; ring >= 0; ring-- {
			add(nearest + halfChords[ring])
		}
	}
	return st.appendFadeKnots(knots, point)
}

// appendFadeKnots adds the steps of each fade that lie among the knots.
func (st *stormTrack) appendFadeKnots(knots []knot, point Vec2) []knot {
	if len(knots) == 0 {
		return knots
	}
	first, last := knots[0].age, knots[len(knots)-1].age
	if first >= st.fade && last <= st.Duration-st.fade {
		return knots
	}
	for step := 1.0; step <= fadeSteps; step++ {
		into := float64(st.fade * step / fadeSteps)
		for _, age := range [2]float64{into, st.Duration - into} {
			if age > first && age < last {
				knots = append(knots, knot{age: age, distance: length(minus(point, st.centre(age)))})
			}
		}
	}
	slices.SortFunc(knots, func(a, b knot) int { return cmp.Compare(a.age, b.age) })
	return knots
}

// A passage is how much of a storm has fallen on one point, up to an instant.
type passage struct {
	knots   []knot // of one coming
	highest float64
	period  float64 // or 0
	// age and earlier are those of the instant.
	age, earlier float64
}

// weigh fills in the knots' weights and sums, and returns the highest weight.
func (st *stormTrack) weigh(knots []knot) (highest float64) {
	for i := range knots {
		k := &knots[i]
		k.weight = fallWeight(st.fadeAt(k.age)*st.nearness(k.distance), st.onset)
		highest = max(highest, k.weight)
		if i > 0 {
			before := &knots[i-1]
			k.sum = before.sum + float64((before.weight+k.weight)/2*(k.age-before.age))
		}
	}
	return highest
}

// sum returns the integral of the weight from the start of the latest coming, so it is negative before that.
func (p *passage) sum(age float64) float64 {
	last := &p.knots[len(p.knots)-1]
	whole := 0.0
	if age < 0 && p.earlier > 0 {
		comings := max(-p.earlier, math.Floor(age/p.period))
		whole, age = float64(comings*last.sum), age-float64(comings*p.period)
	}
	if age <= p.knots[0].age {
		return whole
	}
	if age >= last.age {
		return whole + last.sum
	}
	next, high := 1, len(p.knots)-1
	for next < high {
		if middle := (next + high) / 2; p.knots[middle].age <= age {
			next = middle + 1
		} else {
			high = middle
		}
	}
	a, b := &p.knots[next-1], &p.knots[next]
	into := age - a.age
	return whole + a.sum + float64(maths.Lerp(a.weight, b.weight, into/(2*(b.age-a.age)))*into)
}

func (p *passage) average(age, span float64) float64 { return (p.sum(age) - p.sum(age-span)) / span }

// trail returns what is left on the ground of a storm with the given level. Its peaks are the knots,
// and the ages at which they leave the averaging window.
func (p *passage) trail(level float64, l lag) float64 {
	most := float64(level * p.average(p.age, l.rise))
	for i := len(p.knots) - 1; i >= 0; i-- {
		for _, peak := range [2]float64{p.knots[i].age + l.rise, p.knots[i].age} {
			since := p.age - peak
			if p.period > 0 && (since < 0 || since > p.period) {
				_, since = split(since, p.period)
			}
			dried := since / l.fall
			if since >= 0 && float64(level*p.highest)-dried > most {
				most = max(most, float64(level*p.average(p.age-since, l.rise))-dried)
			}
		}
	}
	return min(1, most)
}

// soaks reports whether the storm has been at full strength over a point for as long as the ground takes
// to rise, and is at least as wet as the ground beneath. Its levels are then the ground's, with no need of knots.
func (st *stormTrack) soaks(g *Ground, age float64, point Vec2, ls *lags) bool {
	c, rise := &st.weather.conditions, 0.0
	for ch := range groundChannels {
		if groundLevel(c, ch) > 0 {
			rise = max(rise, ls[ch].rise)
		}
	}
	if g.Wetness > c.Wetness || g.Puddles > c.Puddles || g.Snow > c.SnowCover || st.progress(age, point) < 1 || st.progress(age-rise, point) < 1 {
		return false
	}
	before, _ := st.stretchAt(age - rise)
	now, _ := st.stretchAt(age)
	return before == now
}

// over returns the ground where the storm has passed over ground that would otherwise be at beneath.
func (p *passage) over(beneath, level float64, l lag) float64 {
	if beneath > level {
		// Drier weather lets the ground dry while it stays, and the ground rises again behind it.
		kept := min(p.average(p.age, l.fall), p.average(p.age, l.rise))
		beneath = min(beneath, maths.Lerp(1, level, kept))
	}
	if level == 0 {
		return beneath
	}
	return max(beneath, p.trail(level, l))
}

// leaveTrail changes the ground at a point by what the storm has left there at t.
func (st *stormTrack) leaveTrail(g *Ground, t float64, point Vec2, pc *placeContext) {
	age, earlier := st.age(t)
	memory := pc.lags.memory()
	if age <= 0 && earlier == 0 || age > st.Duration+memory {
		return
	}
	c := &st.weather.conditions
	if st.soaks(g, age, point, &pc.lags) {
		g.Wetness, g.Puddles, g.Snow = c.Wetness, c.Puddles, c.SnowCover
		return
	}
	least := 0.0
	if st.onset == 1 {
		least = 0.5 // nothing falls in the outer half of the feather
	}
	var onStack [knotsOnStack]knot
	knots := st.appendKnots(onStack[:0], point, least)
	if len(knots) == 0 || age <= knots[0].age && earlier == 0 {
		return
	}
	p := passage{knots: knots, highest: st.weigh(knots), period: st.RepeatSeconds, age: age, earlier: earlier}
	g.Wetness = p.over(g.Wetness, c.Wetness, pc.lags[wetnessChannel])
	g.Puddles = p.over(g.Puddles, c.Puddles, pc.lags[puddlesChannel])
	snow := p.over(g.Snow, c.SnowCover, pc.lags[snowChannel])
	if snow > g.Snow || !pc.place.Ground.Snowpack {
		g.Snow = snow
	}
}

// memory returns for how long the ground can show any weather.
func (ls *lags) memory() float64 {
	return max(ls[0].rise+ls[0].fall, ls[1].rise+ls[1].fall, ls[2].rise+ls[2].fall)
}
