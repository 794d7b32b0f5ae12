package observe

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/squall/squall/weather/observe/internal/sheet"
	"github.com/squall/squall/weather/observe/internal/stamp"
	"github.com/squall/squall/weather/observe/internal/units"
	"github.com/squall/squall/weather/recording"
)

var openMeteoCredit = &recording.Credit{Text: "Weather data by Open-Meteo.com", URL: "https://open-meteo.com/", Licence: "CC BY 4.0"}

// wmoCodes are the WMO weather codes as Open-Meteo uses them.
var wmoCodes = map[float64]string{
	0: "clear", 1: "mainly clear", 2: "partly cloudy", 3: "overcast", 45: "fog", 48: "rime fog",
	51: "light drizzle", 53: "drizzle", 55: "dense drizzle", 56: "light freezing drizzle", 57: "dense freezing drizzle",
	61: "light rain", 63: "rain", 65: "heavy rain", 66: "light freezing rain", 67: "heavy freezing rain",
	71: "light snow", 73: "snow", 75: "heavy snow", 77: "snow grains",
	80: "light rain showers", 81: "rain showers", 82: "violent rain showers", 85: "light snow showers", 86: "heavy snow showers",
	95: "thunderstorm", 96: "thunderstorm with hail", 99: "thunderstorm with heavy hail",
}

func wmoWords(code float64) string {
	if words, ok := wmoCodes[code]; ok {
		return words
	}
	return fmt.Sprintf("code %g", code)
}

// openMeteo reads a reply's present weather, then the finest of its series.
func (r *reader) openMeteo(top object) error {
	r.setSource("Open-Meteo", openMeteoCredit)
	var latitude, longitude *float64
	var offset int
	for key, v := range map[string]any{"latitude": &latitude, "longitude": &longitude, "utc_offset_seconds": &offset} {
		if top.has(key) && json.Unmarshal(top[key], v) != nil {
			return fmt.Errorf("%s: %.40s is not a number", key, top[key])
		}
	}
	r.setLocation("", latitude, longitude)
	// Open-Meteo uses one offset for the whole reply, even across a change of daylight saving.
	zone := time.FixedZone("", offset)
	for _, choices := range [][]string{{"current", "current_weather"}, {"hourly", "minutely_15", "daily"}} {
		if i := slices.IndexFunc(choices, func(key string) bool { return top.has(key) }); i >= 0 {
			if err := r.openMeteoBlock(top, choices[i], zone); err != nil {
				return fmt.Errorf("%s: %w", choices[i], err)
			}
		}
	}
	return nil
}

// openMeteoDefaults are the units of old replies, which do not name them.
var openMeteoDefaults = units.Choice{
	units.Temperature: units.Celsius, units.Speed: units.KilometresHour, units.Bearing: units.Degrees,
	units.Depth: units.Millimetres, units.Cover: units.Percent, units.Distance: units.Metres,
}

// openMeteoPeriods gives the seconds that each row's depths cover. Other blocks go by the step between rows.
var openMeteoPeriods = map[string]float64{"minutely_15": 900, "daily": 86400}

func (r *reader) openMeteoBlock(top object, name string, zone *time.Location) error {
	var block object
	if err := unmarshal(top[name], &block); err != nil || block == nil {
		return err
	}
	var named, hourly map[string]string
	_ = json.Unmarshal(top[name+"_units"], &named) // old replies have none
	_ = json.Unmarshal(top["hourly_units"], &hourly)
	period := openMeteoPeriods[name]
	if strings.HasPrefix(name, "current") {
		_ = json.Unmarshal(block["interval"], &period)
		period = max(period, 0)
		// The present weather has single values, which are made into lists of one.
		for key, value := range block {
			block[key] = slices.Concat([]byte("["), value, []byte("]"))
		}
	}
	times, err := openMeteoTimes(block["time"], zone)
	if err != nil {
		return err
	}
	var all columns
	for _, key := range slices.Sorted(maps.Keys(block)) {
		c := recognise(key)
		if c == nil || c.field >= description {
			continue
		}
		c.unit, err = openMeteoUnit(c, named[key], hourly)
		if err != nil {
			return err
		}
		var figures []*float64
		if err := unmarshal(block[key], &figures); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		if len(figures) != len(times) {
			return fmt.Errorf("%s has %d values for %d times", key, len(figures), len(times))
		}
		c.figures = make([]float64, len(figures))
		for i, v := range figures {
			c.figures[i] = math.NaN()
			if v != nil {
				c.figures[i] = *v
			}
		}
		all.offer(c)
	}
	return r.addColumns(times, all, period)
}

func openMeteoUnit(c *column, named string, hourly map[string]string) (units.Unit, error) {
	kind := headings[c.field].kind
	if named == "" { // an old current_weather block is in the units of the hourly one
		named = hourly[c.heading+"_2m"] + hourly[c.heading+"_10m"]
	}
	unit, ok := units.Find(kind, named)
	switch {
	case ok:
		return unit, nil
	case units.Squash(named) != "" && named != "undefined" && kind != units.None:
		return unit, fmt.Errorf("%s: the unit %q is not known", c.heading, named)
	case c.field == snowfall:
		return units.Centimetres, nil
	}
	return openMeteoDefaults[kind], nil
}

func openMeteoTimes(list json.RawMessage, zone *time.Location) ([]float64, error) {
	var written []any
	if err := json.Unmarshal(list, &written); err != nil || len(written) > recording.MaxObservations {
		return nil, fmt.Errorf("time: a list of at most %d times is needed", recording.MaxObservations)
	}
	column := stamp.Column{Zone: zone}
	var unix []float64
	for i, v := range written {
		text, _ := v.(string)
		if seconds, ok := v.(float64); ok && len(unix) == i {
			unix = append(unix, seconds)
		} else if s, ok := stamp.Parse(text); ok && s.Dated() && unix == nil {
			column.Stamps = append(column.Stamps, s)
		} else {
			return nil, fmt.Errorf("time[%d]: %.40q is not a time", i, fmt.Sprint(v))
		}
	}
	times, problem := column.Times()
	if problem != nil {
		return nil, fmt.Errorf("time[%d]: %q %s", problem.Index, written[problem.Index], problem.Reason)
	}
	return append(times, unix...), nil
}

// openMeteoPreamble reads the two rows that Open-Meteo puts above a CSV table. It returns the table's zone,
// and sets the source and the location. If the rows are not there it returns nil.
func (r *reader) openMeteoPreamble(above [][]string) *time.Location {
	for i := 1; i < len(above); i++ {
		value := func(name string) *float64 {
			at := slices.IndexFunc(above[i-1], func(cell string) bool { return units.Squash(cell) == name })
			if at < 0 || at >= len(above[i]) {
				return nil
			}
			if v, _, ok := sheet.Number(strings.TrimSpace(above[i][at]), name == "utcoffsetseconds"); ok {
				return &v
			}
			return nil
		}
		if offset := value("utcoffsetseconds"); offset != nil && math.Abs(*offset) < 86400 {
			r.setSource("Open-Meteo", openMeteoCredit)
			r.setLocation("", value("latitude"), value("longitude"))
			return time.FixedZone("", int(*offset))
		}
	}
	return nil
}
