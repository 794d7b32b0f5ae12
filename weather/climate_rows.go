package weather

import (
	"math"

	"github.com/squall/squall/weather/calendar"
	"github.com/squall/squall/weather/climate"
	"github.com/squall/squall/weather/param"
)

const (
	maxSeasonDays = 1000
	maxNeighbours = 64
	maxOccasions  = 64
)

var defaultClimate = climate.Defaults()

var climateRow = &param.Param{Key: "climate", Label: "Climate", Kind: param.Object,
	Help: "One weather for the whole world at any date, for the places whose source is the climate.", Fields: rows{
		{Key: "seed", Label: "Seed", Kind: param.Integer, Max: math.MaxUint32, SliderMax: 1000, Default: defaultClimate.Seed,
			Help: "Decides which spells come when."},
		{Key: "latitude", Label: "Latitude", Unit: "°", Min: -90, Max: 90, Default: defaultClimate.Latitude,
			Help: "North is positive. South of the equator a starting point's year is flipped."},
		{Key: "longitude", Label: "Longitude", Unit: "°", Min: -180, Max: 180,
			Help: "East is positive. In the real calendar it sets the local hour, and the midnight at which dates change."},
		{Key: "base", Label: "Starting point", Kind: param.Choice, Choices: climate.Bases(), Default: defaultClimate.Base,
			Help: "Gives the monthly figures that are left out. Auto is temperate, but tropical below 23.5° of latitude and polar above 66.5°."},
		{Key: "pace", Label: "Pace", Unit: "×", Min: 0.05, Max: 60, SliderMin: 0.25, SliderMax: 10, Default: defaultClimate.Pace,
			Help: "How fast spells come and go. At 1 a wet spell lasts about an hour of real time, in either calendar."},
		{Key: "fronts", Label: "Fronts", Kind: param.Object, Format: 2,
			Help: "Makes the spells travel, so that rain reaches one point, and one place, after another.", Fields: rows{
				{Key: "from", Label: "Fronts from", Unit: "°", Max: 360, Default: 270, Help: "Where the spells come from, clockwise from north."},
				{Key: "speed", Label: "Front speed", Unit: "m/s", Min: 0.1, Max: 1000, SliderMin: 1, SliderMax: 40, Default: 10, Help: "How fast they travel."},
			}},
		{Key: "lapse", Label: "Cooling with height", Unit: "°C/km", Max: 200, SliderMax: 60, Format: 2,
			Help: "The fall in temperature for each kilometre above Y = 0. Real air loses 6.5, and a game's small mountains need more."},
		{Key: "monthly", Label: "Monthly figures", Kind: param.Object,
			Help: "Twelve figures for each key, from January to December in either hemisphere.", Fields: rows{
				monthlyRow("temperature", "Temperature", "°C", -90, 60, "The mean temperature."),
				monthlyRow("dailyRange", "Daily range", "°C", 0, 40, "The mean rise from the night's low to the day's high."),
				monthlyRow("wet", "Wet", "", 0, 1, "The share of the time with rain, sleet or snow."),
				monthlyRow("cloud", "Cloud", "", 0, 1, "The share of the dry time that is not clear. Some cloud always comes before rain."),
				monthlyRow("fog", "Fog", "", 0, 0.5, "The share of the time in mist or fog."),
				monthlyRow("thunder", "Thunder", "", 0, 0.5, "The share of the wet time that is a storm, while it is above 10 °C."),
				monthlyRow("dust", "Dust", "", 0, 0.5, "The share of the time in blowing dust."),
				monthlyRow("wind", "Wind", "×", 0, 5, "Multiplies each place's own wind speed."),
			}},
		{Key: "calendar", Label: "Calendar", Kind: param.Object, Shorthand: "mode", Help: "The days and years that seasons and occasions follow.", Fields: rows{
			{Key: "mode", Label: "Calendar", Kind: param.Choice, Choices: []string{calendar.Real, calendar.Game}, Default: defaultClimate.Calendar.Mode,
				Help: "The real calendar, or the game's own with four equal seasons."},
			{Key: "daySeconds", Label: "Day length", Unit: "s", Min: 60, Max: 7 * daySeconds, SliderMin: 60, SliderMax: 7200, Default: defaultClimate.Calendar.DaySeconds,
				Help: "How long a game's day and night take."},
			{Key: "seasonDays", Label: "Season length", Unit: "days", Kind: param.Integer, Min: 1, Max: maxSeasonDays, SliderMin: 1, SliderMax: 91, Default: defaultClimate.Calendar.SeasonDays,
				Help: "How many days each of a game's seasons has."},
			epochRow("The midnight that begins the first day of spring in a game's year 1."),
		}},
	}}

func monthlyRow(key, label, unit string, least, most float64, help string) *param.Param {
	return &param.Param{Key: key, Label: label, Unit: unit, Kind: param.List, Min: climate.Months, Max: climate.Months,
		Item: &param.Param{Label: label, Unit: unit, Min: least, Max: most}, Help: help}
}

func newAdjustRow(help string) *param.Param {
	return &param.Param{Key: "adjust", Label: "Climate adjustment", Kind: param.Object, Help: help, Fields: rows{
		stepsRow("rain", "Rain", "Each step multiplies the odds of rain, sleet or snow by 1.6."),
		stepsRow("fog", "Fog", "Each step multiplies the odds of mist or fog by 1.6."),
		stepsRow("temperature", "Temperature", "Each step adds 5 °C."),
	}}
}

func stepsRow(key, label, help string) *param.Param {
	return &param.Param{Key: key, Label: label, Unit: "steps", Min: -climate.MaxSteps, Max: climate.MaxSteps, Help: help}
}

var neighboursRow = &param.Param{Key: "neighbours", Label: "Neighbours", Kind: param.List, Max: maxNeighbours,
	Item: &param.Param{Kind: param.Text, Max: param.MaxName},
	Help: "The places that can be walked to. A neighbour whose adjustment differs by more than 2 steps draws a warning."}

var occasionsRow = &param.Param{Key: "occasions", Label: "Occasions", Kind: param.List, Max: maxOccasions,
	Help: "Presets pinned to spans of dates, over any source.",
	Item: &param.Param{Kind: param.Object, Label: "Occasion", Fields: rows{
		{Key: "preset", Label: "Preset", Kind: param.Preset, Default: "clear", Required: true, Help: "The weather to hold."},
		{Key: "from", Label: "From", Kind: param.Text, Max: 32, Required: true,
			Help: "The first day: MM-DD for every year, YYYY-MM-DD for once, or such as winter-25 in a game calendar."},
		{Key: "to", Label: "To", Kind: param.Text, Max: 32, Required: true, Help: "The last day, which is included."},
		{Key: "easeSeconds", Label: "Ease", Unit: "s", Min: 1, Max: daySeconds / 4, SliderMin: 1, SliderMax: 3600, Default: 900,
			Help: "How long it takes to ease in before the first day, and out after the last. At most a quarter of a game's day is used."},
	}}}
