package probe

import (
	"context"
	"fmt"
	"math"

	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/weather"
)

// Arrivals tells when the next storm reaches the probe. It asks the forecast that a game would, off the UI thread.
type Arrivals struct {
	s         *session.Session
	onFound   func()
	found     arrival
	searching bool
}

// An arrival is the first storm to reach a point after an instant.
type arrival struct {
	sampler *weather.Sampler
	point   weather.Vec3
	after   float64
	// at is infinite if no storm comes.
	at    float64
	storm int
}

// NewArrivals returns one that calls onFound whenever it has a new answer.
func NewArrivals(s *session.Session, onFound func()) *Arrivals {
	return &Arrivals{s: s, onFound: onFound}
}

// Next says when the next storm arrives, as in "“squall” arrives in 2 min 10 s". It is empty in a
// place with no storms. While it searches, it gives the last answer if that can still be true.
func (a *Arrivals) Next() string {
	s, t := a.s, a.s.Playhead()
	storms := s.Place().Storms
	if len(storms) == 0 {
		return ""
	}
	point, _ := s.Probe()
	last := a.found
	if last.sampler != s.Sampler() || last.point != point || t < last.after || t >= last.at {
		a.search(arrival{sampler: s.Sampler(), point: point, after: t}, storms)
	}
	switch {
	case t >= last.at || last.storm >= len(storms):
		return "Looking for the next storm…"
	case math.IsInf(last.at, 1):
		return "No storm is on its way to the " + Name(s)
	}
	name := s.Name(session.Object{Kind: session.Storm, Place: s.Place().ID, Index: last.storm})
	return fmt.Sprintf("“%s” arrives in %s", name, quantity.FormatSpan(last.at-t))
}

func (a *Arrivals) search(question arrival, storms []weather.Storm) {
	if a.searching {
		return
	}
	a.searching = true
	session.Load(a.s, "", func(ctx context.Context, _ func(float64)) (arrival, error) {
		return question.answered(ctx, storms), ctx.Err()
	}, func(found arrival, err error) {
		a.searching = false
		if err == nil {
			a.found = found
		}
		a.onFound()
	})
}

// answered looks at each storm's present passage and its next, since the later ones are the same.
func (a arrival) answered(ctx context.Context, storms []weather.Storm) arrival {
	a.at = math.Inf(1)
	for index := range storms {
		storm := &storms[index]
		start := session.StormStart(storm, a.after)
		for _, start := range []float64{start, start + storm.RepeatSeconds} {
			if at, ok := a.within(ctx, index, max(a.after, start), min(a.at, start+storm.Duration)); ok {
				a.at, a.storm = at, index
			}
		}
	}
	return a
}

// within returns when, between two instants, a storm takes over at the point.
func (a arrival) within(ctx context.Context, storm int, from, to float64) (at float64, ok bool) {
	// The state changes when the storm weighs most, which among other weather is before it weighs half.
	const least, moment, horizon = 0.25, 0.01, 366 * 24 * 3600
	weight := func(t float64) float64 {
		return a.sampler.Query(t, weather.Query{Point: &a.point}).Storms[storm].Weight
	}
	for change := range a.sampler.ForecastAt(from, min(to, from+horizon), a.point) {
		if ctx.Err() != nil {
			break
		}
		if now := weight(change.Time); now >= least && now > weight(change.Time-moment) {
			return change.Time, true
		}
	}
	return 0, false
}
