package weather

import (
	"iter"
	"math"
	"slices"
)

// A Threshold is a level that a condition may pass.
type Threshold struct {
	// Condition is any name that [Sampler.Condition] takes, in any letter case, or "temperature".
	Condition string
	// Level is passed while the condition is above it. So "rain" at 0 is any rain at all.
	Level float64
	// Point, if not nil, is where in the place to look, so that zones, storms and fronts count.
	Point *Vec3
}

// A Crossing is an instant at which a condition rises above a threshold, or comes back down to it.
type Crossing struct {
	// Time is the first whole millisecond on the new side.
	Time   float64 `json:"time"`
	Rising bool    `json:"rising"`
}

// Crossings yields the crossings of a threshold after one instant and up to another, in order.
// The error is for a condition that the world lacks.
//
// It probes as [Sampler.Forecast] does. The ground, the wind, the night and the temperature are
// also probed every 15 seconds, so a level that is passed and left again between two probes is missed.
func (s *Sampler) Crossings(threshold Threshold, from, to float64) (iter.Seq[Crossing], error) {
	w, err := s.watch(threshold)
	if err != nil {
		return nil, err
	}
	return func(yield func(Crossing) bool) {
		for change := range changes(from, to, w.side, w.nextProbe) {
			if !yield(Crossing{Time: change.Time, Rising: change.To == sideAbove}) {
				return
			}
		}
	}, nil
}

// Next returns the first instant at which a condition is above a threshold, searching horizon seconds
// on from an instant, as [Sampler.Crossings] does. If it is above already, that is from itself.
// The answer is not Valid if it stays at or below throughout.
func (s *Sampler) Next(threshold Threshold, from, horizon float64) (Optional, error) {
	w, err := s.watch(threshold)
	if err != nil {
		return Optional{}, err
	}
	from = instant(from)
	if w.side(from) == sideAbove {
		return Optional{Value: from, Valid: true}, nil
	}
	for change := range changes(from, from+instant(horizon), w.side, w.nextProbe) {
		return Optional{Value: change.Time, Valid: true}, nil
	}
	return Optional{}, nil
}

const (
	sideAbove, sideBelow = "above", "below"
	temperatureCondition = "temperature"
	// restlessStride is the seconds between probes of a condition that moves between turns too.
	restlessStride = 15
)

var (
	groundConditions   = []string{"wetness", "puddles", "snowCover"}
	restlessConditions = append([]string{"wind", "night", temperatureCondition}, groundConditions...)
)

// A watch searches for a threshold, with its two sides as states.
type watch struct {
	side      func(t float64) string
	nextProbe func(t float64) float64
}

func (s *Sampler) watch(threshold Threshold) (watch, error) {
	known := slices.Concat(followable, s.world.values.names, []string{temperatureCondition})
	index := findName(known, threshold.Condition)
	if index < 0 {
		return watch{}, unknownCondition(threshold.Condition, known[len(followable):])
	}
	name := known[index]
	level := func(t float64) float64 { return s.conditionAt(name, t, nil) }
	w := watch{nextProbe: s.source.nextProbe}
	if threshold.Point != nil {
		point := inLevel(*threshold.Point)
		level = func(t float64) float64 { return s.conditionAt(name, t, &point) }
		w.nextProbe = s.probesAt(point)
	}
	if slices.Contains(restlessConditions, name) {
		turns := w.nextProbe
		w.nextProbe = func(t float64) float64 { return min(turns(t), nextMultiple(t, restlessStride)) }
	}
	w.side = func(t float64) string {
		if level(t) > threshold.Level {
			return sideAbove
		}
		return sideBelow
	}
	return w, nil
}

// conditionAt is [Sampler.Condition] at a point, or for the place if there is none. A missing temperature is NaN.
func (s *Sampler) conditionAt(name string, t float64, point *Vec3) float64 {
	isTemperature := name == temperatureCondition && findValue(s.world.values.names, name) < 0
	if name == "night" || point == nil && !isTemperature {
		return s.Condition(name, t)
	}
	var r reading
	if point == nil {
		r.temperature = s.Temperature(t)
	} else {
		s.readPoint(&r, t, *point, &layerReader{skyOnly: !isTemperature && !slices.Contains(groundConditions, name)})
	}
	switch {
	case isTemperature && !r.temperature.Valid:
		return math.NaN()
	case isTemperature:
		return r.temperature.Value
	case name == "wind" && s.place.Weather.Drive.Has(DriveWind):
		return length(s.keys().wind(r.wind, t))
	case name == "wind":
		return s.Condition(name, t)
	case slices.Contains(groundConditions, name):
		return s.withLook(r.ground).condition(name)
	}
	return s.momentCondition(name, &r.moment)
}

// condition picks out one of groundConditions.
func (g Ground) condition(name string) float64 {
	switch name {
	case "wetness":
		return g.Wetness
	case "puddles":
		return g.Puddles
	}
	return g.Snow
}

// momentCondition returns a level of the driven look or one of the world's values, by name, or 0.
func (s *Sampler) momentCondition(name string, m *moment) float64 {
	look := s.place.Look.Driven(m.conditions, s.place.Weather.Drive)
	switch name {
	case "rain":
		return look.Rain
	case "snow":
		return look.Snow
	case "dust":
		return look.Dust
	case "hail":
		return look.Hail
	case "rainbow":
		return look.Rainbow
	case "aurora":
		return look.Aurora
	}
	if i := findValue(s.world.values.names, name); i >= 0 {
		return m.values.at(i)
	}
	return 0
}
