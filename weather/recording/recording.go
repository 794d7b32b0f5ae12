// Package recording holds recorded weather: its observations, its file form, and how it is played back.
// Package observe makes recordings from other people's files and services; package weather plays them in a place.
package recording

import (
	"cmp"
	"slices"
)

// MaxObservations is the most that a recording may hold: 57 years of hours.
const MaxObservations = 500_000

// Observation is the weather at one instant. What the source lacks is empty or nil, never zero.
type Observation struct {
	Time          float64  `json:"time"`                    // UTC seconds
	State         string   `json:"state,omitempty"`         // the name of a preset
	Temperature   *float64 `json:"temperature,omitempty"`   // °C
	WindSpeed     *float64 `json:"windSpeed,omitempty"`     // m/s
	WindFrom      *float64 `json:"windFrom,omitempty"`      // degrees clockwise from north
	Precipitation *float64 `json:"precipitation,omitempty"` // mm/h of water
	CloudCover    *float64 `json:"cloudCover,omitempty"`    // 0–1
	Visibility    *float64 `json:"visibility,omitempty"`    // m
	Thunder       bool     `json:"thunder,omitempty"`       // lightning, whatever the state
	Description   string   `json:"description,omitempty"`   // what the source called it, in lower-case words
	Station       string   `json:"station,omitempty"`       // who observed it, in a file that may hold several
}

// Location is where weather was observed.
type Location struct {
	Name      string  `json:"name,omitempty"`
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
}

// Credit is what a provider asks to have shown wherever its data is.
type Credit struct {
	Text    string `json:"text"`
	URL     string `json:"url,omitempty"`
	Licence string `json:"licence,omitempty"`
}

// String returns the credit as one line.
func (c Credit) String() string {
	line := c.Text
	if c.Licence != "" {
		line += " (" + c.Licence + ")"
	}
	if c.URL != "" {
		line += ", " + c.URL
	}
	return line
}

// Recording is a list of observations and where they came from.
type Recording struct {
	Source       string        `json:"source,omitempty"` // the service or kind of file, such as "METAR"
	Location     *Location     `json:"location,omitempty"`
	Credit       *Credit       `json:"credit,omitempty"`
	Observations []Observation `json:"observations,omitempty"`
}

// Gap is a stretch with no observations, between two times that have one.
type Gap struct{ From, To float64 }

// Step returns the usual number of seconds between observations, or 0 if there are fewer than two.
// The observations must be in order of time.
func (r Recording) Step() float64 {
	if len(r.Observations) < 2 {
		return 0
	}
	steps := make([]float64, len(r.Observations)-1)
	for i := range steps {
		steps[i] = r.Observations[i+1].Time - r.Observations[i].Time
	}
	slices.Sort(steps)
	return steps[(len(steps)-1)/2]
}

// Gaps returns the stretches that playback eases over, longest first: those of more than an hour
// and over twice the usual step. A forecast that goes on in even steps of up to 12 hours has no gap.
func (r Recording) Gaps() []Gap {
	var gaps []Gap
	all, usual := r.Observations, r.Step()
	stepAt := func(i int) float64 { return all[i+1].Time - all[i].Time }
	for i := range len(all) - 1 {
		step := stepAt(i)
		sameAsLast := i > 0 && stepAt(i-1) == step
		sameAsNext := i+2 < len(all) && stepAt(i+1) == step
		steady := sameAsLast || sameAsNext
		if step > 3600 && step > 2*usual && (!steady || step > 12*3600) {
			gaps = append(gaps, Gap{all[i].Time, all[i+1].Time})
		}
	}
	slices.SortStableFunc(gaps, func(a, b Gap) int { return cmp.Compare(b.To-b.From, a.To-a.From) })
	return gaps
}
