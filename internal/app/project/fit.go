package project

import (
	"fmt"
	"strings"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/climate"
	"github.com/squall/squall/weather/observe"
	"github.com/squall/squall/weather/recording"
)

// FitLabel is the label of the step that fits the climate.
const FitLabel = "Fit the climate to a recording"

// A Fit is a climate with monthly figures from a recording.
type Fit struct {
	Climate climate.Settings
	// Summary says what it changes, and Warnings what the recording could not give.
	Summary  string
	Warnings []string
}

// FitClimate fits a world's climate to a recording, which may be slow. It fails if no figure has enough data.
func FitClimate(world *weather.World, r recording.Recording) (Fit, error) {
	settings, short := observe.FitClimate(world.Climate(), r)
	fit := Fit{
		Climate: settings,
		Summary: "The world's monthly figures now come from this recording. They show in each place whose source is the climate.",
	}
	var emptyMonths, shortMonths []string
	for _, month := range short {
		if month.Everything {
			emptyMonths = append(emptyMonths, month.Month.String())
		} else {
			shortMonths = append(shortMonths, month.String())
		}
	}
	if len(emptyMonths) == climate.Months {
		return fit, fmt.Errorf("no month has %d days of observations, so the climate is unchanged; a whole year works best", observe.FitDays)
	}
	if r.Location != nil {
		fit.Summary += fmt.Sprintf(" Its latitude and longitude are now %g and %g.", settings.Latitude, settings.Longitude)
	}
	if emptyMonths != nil {
		shortMonths = append(shortMonths, strings.Join(emptyMonths, ", ")+" (every figure)")
	}
	if shortMonths != nil {
		fit.Warnings = append(fit.Warnings, fmt.Sprintf("these had less than %d days of data, and keep their figures: %s", observe.FitDays, strings.Join(shortMonths, "; ")))
	}
	if observe.GaugeOnly(r) {
		fit.Warnings = append(fit.Warnings, "this EPW file has no weather codes, and its gauge misses light rain; overcast hours beside wet ones "+
			"were counted as wet, but the climate may still be too dry, and thunder and dust keep their figures")
	}
	return fit, nil
}
