package weather

import (
	"math"

	"github.com/squall/squall/weather/internal/maths"
)

// A leg turns from one blend to another, and holds that until the next leg starts.
// A leg with no blends hands over to the source beneath.
type leg struct {
	start, duration float64
	from, to        *blend
	onset           float64 // how the turn is staged
	handsBack       bool    // to is what the source beneath will have when the turn ends
}

// leg returns a turn, staged if the place is.
func (pc *placeContext) leg(start, duration float64, from, to *blend) leg {
	onset := pc.onset(from.conditions.falling(), to.conditions.falling())
	return leg{start: start, duration: duration, from: from, to: to, onset: onset}
}

// holding returns a first leg, which has always been in b.
func holding(b *blend) leg { return leg{start: math.Inf(-1), from: b, to: b} }

func (l *leg) handsOver() bool { return l.to == nil }

func (l *leg) progress(t float64) float64 {
	if t >= l.start+l.duration {
		return 1
	}
	return clamp((t-l.start)/l.duration, 0, 1)
}

func (l *leg) moment(t float64) (m moment) {
	p := l.progress(t)
	if p == 1 || l.from.same(l.to) {
		return l.to.moment
	}
	m = l.from.moment
	m.stageTowards(&l.to.moment, stageAt(p, l.onset))
	m.state = l.from.shares.heaviestTowards(l.to.shares, maths.Ease(p))
	m.turn = Turn{From: l.from.state, To: l.to.state, Progress: p}
	return m
}

func (l *leg) shares(t float64) shares {
	return l.from.shares.towards(l.to.shares, maths.Ease(l.progress(t)))
}

func (l *leg) level(ch channel, t float64) float64 {
	if p := l.progress(t); p < 1 {
		return maths.Lerp(l.from.level(ch), l.to.level(ch), stageAt(p, l.onset).of(ch))
	}
	return l.to.level(ch)
}

func (l *leg) integral(ch channel, from, to float64) float64 {
	target := l.to.level(ch)
	held := float64(target * (to - from))
	if p := l.progress(from); p < 1 {
		// Until the turn ends, 1 − ease of the old level is still there.
		onset := l.onset
		if ch >= windXChannel {
			onset = 0
		}
		oldShare := unturned(l.progress(to), onset) - unturned(p, onset)
		return held + float64((l.from.level(ch)-target)*l.duration*oldShare)
	}
	return held
}

// integralOfOneMinusEase integrates from 0 to p.
func integralOfOneMinusEase(p float64) float64 { return p - float64(p*p*p*(1-p/2)) }
