package weather

import "math"

// A pin says how far a preset has eased in over the source at an instant.
type pin struct {
	blend    *blend  // nil where nothing is pinned
	progress float64 // linear, from 0 to 1 and back
	leaving  bool
}

// An overlay cross-fades pinned presets over a source. Its pins must ease slowly next to
// the ground's rise and the spans of wind travel, which are weighed at their middle.
type overlay struct {
	base source
	pin  func(t float64) pin
	lags *lags
}

func (o *overlay) moment(t float64) moment {
	p := o.pin(t)
	if p.progress == 1 {
		return p.blend.moment
	}
	m := o.base.moment(t)
	if p.progress == 0 {
		return m
	}
	m.blendTowards(&p.blend.moment, ease(p.progress))
	switch {
	case m.state == p.blend.state:
		m.turn = Turn{}
	case p.leaving:
		m.turn = Turn{From: p.blend.state, To: m.state, Progress: 1 - p.progress}
	default:
		m.turn = Turn{From: m.state, To: p.blend.state, Progress: p.progress}
	}
	if p.progress > 0.5 || p.progress == 0.5 && !p.leaving {
		m.state = p.blend.state
	}
	return m
}

func (o *overlay) shares(t float64) shares {
	if p := o.pin(t); p.progress > 0 {
		return o.base.shares(t).towards(p.blend.shares, ease(p.progress))
	}
	return o.base.shares(t)
}

func (o *overlay) level(ch channel, t float64) float64 {
	if p := o.pin(t); p.progress > 0 {
		return lerp(o.base.level(ch, t), p.blend.level(ch), ease(p.progress))
	}
	return o.base.level(ch, t)
}

func (o *overlay) integral(ch channel, from, to float64) float64 {
	sum := o.base.integral(ch, from, to)
	if p := o.pin((from + to) / 2); p.progress > 0 {
		return lerp(sum, float64(p.blend.level(ch)*(to-from)), ease(p.progress))
	}
	return sum
}

// remembered fades the base's peaks out with the base, and adds the pin's own, on a grid.
func (o *overlay) remembered(ch channel, since, t float64) float64 {
	const knots = 16
	lag := o.lags[ch]
	most := o.base.remembered(ch, since, t) * (1 - ease(o.pin(t-lag.rise/2).progress))
	step := lag.fall / knots
	for i := math.Ceil(since / step); float64(i*step) <= t; i++ {
		at := float64(i * step)
		if p := o.pin(at - lag.rise/2); p.progress > 0 {
			most = max(most, float64(p.blend.level(ch)*ease(p.progress))-(t-at)/lag.fall)
		}
	}
	return most
}
