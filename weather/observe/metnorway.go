package observe

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/squall/squall/weather/observe/internal/units"
	"github.com/squall/squall/weather/recording"
)

var metNorwayCredit = &recording.Credit{Text: "Data from MET Norway", URL: "https://api.met.no/", Licence: "CC BY 4.0, NLOD 2.0"}

// metPeriod is a forecast for the hours that follow a step.
type metPeriod struct {
	Summary struct {
		Symbol string `json:"symbol_code"`
	}
	Details struct {
		Precipitation *float64 `json:"precipitation_amount"`
	}
}

// weather returns the description and the mm/h of a period that lasts so many hours.
func (p *metPeriod) weather(hours float64) (description string, rate *float64) {
	if p.Details.Precipitation != nil {
		rate = new(*p.Details.Precipitation / hours)
	}
	return symbolWords(p.Summary.Symbol), rate
}

// metNorway reads a Locationforecast 2.0 reply, compact or complete.
func (r *reader) metNorway(data []byte) error {
	var reply struct {
		Geometry   struct{ Coordinates []*float64 }
		Properties struct {
			Timeseries []struct {
				Time string
				Data struct {
					Instant struct {
						Details struct {
							Temperature *float64 `json:"air_temperature"`
							Cloud       *float64 `json:"cloud_area_fraction"`
							WindFrom    *float64 `json:"wind_from_direction"`
							WindSpeed   *float64 `json:"wind_speed"`
						}
					}
					Next1  *metPeriod `json:"next_1_hours"`
					Next6  *metPeriod `json:"next_6_hours"`
					Next12 *metPeriod `json:"next_12_hours"`
				}
			}
		}
	}
	if err := unmarshal(data, &reply); err != nil {
		return err
	}
	r.setSource("MET Norway", metNorwayCredit)
	if at := reply.Geometry.Coordinates; len(at) >= 2 {
		r.setLocation("", at[1], at[0])
	}
	for i, step := range reply.Properties.Timeseries {
		t, err := time.Parse(time.RFC3339, step.Time)
		if err != nil {
			return fmt.Errorf("properties.timeseries[%d].time: %.40q is not a time", i, step.Time)
		}
		now := step.Data.Instant.Details
		o := recording.Observation{
			Time: float64(t.Unix()), Temperature: now.Temperature, WindSpeed: now.WindSpeed, WindFrom: now.WindFrom,
			CloudCover: converted(now.Cloud, units.Percent),
		}
		switch {
		case step.Data.Next1 != nil:
			o.Description, o.Precipitation = step.Data.Next1.weather(1)
		case step.Data.Next6 != nil:
			o.Description, o.Precipitation = step.Data.Next6.weather(6)
		case step.Data.Next12 != nil:
			o.Description, o.Precipitation = step.Data.Next12.weather(12)
		}
		r.add(o, clues{})
	}
	return nil
}

// fallingSymbol allows for "lightssleet…" and "lightssnow…", two misspellings that the service keeps.
var fallingSymbol = regexp.MustCompile(`^(light|heavy)?s?(rain|sleet|snow)(showers)?(?:(and)(thunder))?$`)

// symbolWords gives the words for a symbol such as heavysnowshowers_day. One that it does not know stays as it is.
func symbolWords(symbol string) string {
	symbol, _, _ = strings.Cut(strings.TrimSpace(symbol), "_")
	if parts := fallingSymbol.FindStringSubmatch(symbol); parts != nil {
		return strings.Join(parts[1:], " ")
	}
	return strings.NewReplacer("clearsky", "clear sky", "partlycloudy", "partly cloudy").Replace(symbol)
}
