// Package climate describes a world's climate: a seed, a latitude and twelve months of figures,
// and how each place differs from it. A place follows it through weather.Sampler.
package climate

import (
	"math"
	"slices"

	"github.com/squall/squall/weather/calendar"
)

// Settings is a climate as a world document describes it.
type Settings struct {
	Seed      uint32            `json:"seed"`
	Latitude  float64           `json:"latitude"`         // degrees north; south of the equator a starting point's year is flipped
	Longitude float64           `json:"longitude"`        // degrees east; it sets the local hour in the real calendar
	Base      string            `json:"base"`             // the starting point, one of [Bases]
	Pace      float64           `json:"pace"`             // 2 makes every spell half as long
	Fronts    *Fronts           `json:"fronts,omitempty"` // with none, a spell is everywhere at once
	Lapse     float64           `json:"lapse"`            // the fall in °C for each kilometre above Y = 0
	Monthly   Monthly           `json:"monthly,omitzero"`
	Calendar  calendar.Settings `json:"calendar"`
}

// Fronts make a climate's spells travel across the world.
type Fronts struct {
	From  float64 `json:"from"`  // where they come from, in degrees clockwise from north
	Speed float64 `json:"speed"` // m/s
}

// Defaults returns a temperate climate on the real calendar.
func Defaults() Settings {
	return Settings{Seed: 1, Latitude: 52, Base: Auto, Pace: 1, Calendar: calendar.Defaults()}
}

// Monthly holds a climate's figures, a column for each quantity. A column runs from January to
// December in either hemisphere. An empty one stands for the starting point's.
type Monthly struct {
	Temperature []float64 `json:"temperature,omitempty"` // mean, °C
	DailyRange  []float64 `json:"dailyRange,omitempty"`  // from the night's low to the day's high, °C
	Wet         []float64 `json:"wet,omitempty"`         // share of the time with rain, sleet or snow
	Cloud       []float64 `json:"cloud,omitempty"`       // share of the dry time that is not clear
	Fog         []float64 `json:"fog,omitempty"`         // share of the time in mist or fog
	Thunder     []float64 `json:"thunder,omitempty"`     // share of the wet time that is a storm, when it is warm enough
	Dust        []float64 `json:"dust,omitempty"`        // share of the time in blowing dust
	Wind        []float64 `json:"wind,omitempty"`        // multiplies a place's own wind speed
}

// Months is the length of a column of [Monthly].
const Months = 12

func (m *Monthly) columns() [8]*[]float64 {
	return [...]*[]float64{&m.Temperature, &m.DailyRange, &m.Wet, &m.Cloud, &m.Fog, &m.Thunder, &m.Dust, &m.Wind}
}

// The starting points.
const (
	Auto      = "auto" // tropical between the tropics, polar inside the polar circles, and otherwise temperate
	Temperate = "temperate"
	Tropical  = "tropical"
	Desert    = "desert"
	Alpine    = "alpine"
	Polar     = "polar"
)

// Bases lists the values that [Settings.Base] may take.
func Bases() []string { return []string{Auto, Temperate, Tropical, Desert, Alpine, Polar} }

// StartingPoint returns the base, with Auto settled by the latitude.
func (s Settings) StartingPoint() string {
	const tropic, polarCircle = 23.5, 66.5
	if _, named := startingPoints[s.Base]; named {
		return s.Base
	}
	switch {
	case math.Abs(s.Latitude) < tropic:
		return Tropical
	case math.Abs(s.Latitude) > polarCircle:
		return Polar
	}
	return Temperate
}

// Figures returns a copy of the monthly figures with every column filled.
func (s Settings) Figures() Monthly {
	figures, base := s.Monthly, startingPoints[s.StartingPoint()]
	january := 0
	if s.Latitude < 0 {
		january = Months / 2
	}
	for i, column := range figures.columns() {
		if len(*column) == Months {
			*column = slices.Clone(*column)
			continue
		}
		north := *base.columns()[i]
		*column = slices.Concat(north[january:], north[:january])
	}
	return figures
}

// Adjust is how one place differs from its world's climate, in steps from −5 to 5.
type Adjust struct {
	Rain        float64 `json:"rain"`        // each step multiplies the odds of precipitation by 1.6
	Fog         float64 `json:"fog"`         // and likewise the odds of fog
	Temperature float64 `json:"temperature"` // each step adds [StepDegrees]
}

// StepDegrees is the size of a temperature step in °C.
const StepDegrees = 5

// MaxSteps is the largest adjustment either way.
const MaxSteps = 5
