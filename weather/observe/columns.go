package observe

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/squall/squall/weather/observe/internal/units"
	"github.com/squall/squall/weather/recording"
)

// Tables and Open-Meteo's JSON both come as named columns. This file turns columns into observations.

// field is what a column holds.
type field int

const (
	temperature field = iota
	high
	low
	windSpeed
	windFrom
	precipitation
	rainfall
	showers
	snowfall
	cloudCover
	visibility
	weatherCode
	description
	station
	fields
)

// headings lists each field's kind of unit and its names, squashed, the best first.
var headings = [fields]struct {
	kind  units.Kind
	names string
}{
	temperature:   {units.Temperature, "temperature temp airtemperature airtemp temperaturemean meantemperature meantemp avgtemp tavg drybulb drybulbtemperature temperatur tmp"},
	high:          {units.Temperature, "temperaturemax maxtemperature maxtemp tempmax tmax high"},
	low:           {units.Temperature, "temperaturemin mintemperature mintemp tempmin tmin low"},
	windSpeed:     {units.Speed, "windspeed windspd wspd wind windspeedmean windspeedmax"},
	windFrom:      {units.Bearing, "windfrom winddirection winddir wdir windfromdirection windbearing winddirectiondominant direction wind"},
	precipitation: {units.Depth, "precipitation precip prcp precipitationamount precipitationrate precipitationsum totalprecipitation"},
	rainfall:      {units.Depth, "rain rainfall rainrate rainsum"},
	showers:       {units.Depth, "showers showerssum"},
	snowfall:      {units.Depth, "snowfall snowfallsum snow"},
	cloudCover:    {units.Cover, "cloudcover cloudiness cloud clouds totalcloudcover cloudtotal skycover cloudcovermean"},
	visibility:    {units.Distance, "visibility vis"},
	weatherCode:   {units.None, "weathercode wmocode wmoweathercode"},
	description:   {units.None, "condition conditions weather description weatherdescription weathercondition weatherconditions state summary sky forecast wx wxdesc"},
	station:       {units.None, "station stationid"},
}

// column is a field's values, one for each row.
type column struct {
	heading string
	field   field
	rank    int        // of two columns for one field, the lower is used
	unit    units.Unit // has no name if the heading gives none
	figures []float64  // in unit; NaN where missing
	words   []string   // for description and station
}

// height is the part of a name such as wind_speed_10m that says how far above the ground it was measured.
var height = regexp.MustCompile(`(?i)[_ ](\d{1,3}) ?m(?:_|\b)`)

// maxHeading is the length in bytes past which a cell is not taken for a heading.
const maxHeading = 80

// heightPenalty ranks a measurement below any that was taken at a standard height, and lower still from 100 m up.
func heightPenalty(metres string) int {
	switch {
	case metres == "2" || metres == "10":
		return 0
	case len(metres) < 3:
		return 100
	}
	return 200
}

// recognise returns the column that a heading such as "Wind speed (km/h)" or "temp_f" names, or nil.
func recognise(heading string) *column {
	if len(heading) > maxHeading {
		return nil
	}
	name, penalty := heading, 0
	if m := height.FindStringSubmatch(heading); m != nil {
		name = strings.Replace(heading, m[0], " ", 1)
		penalty = heightPenalty(m[1])
	}
	name = units.Squash(name)
	for f, h := range headings {
		rank := penalty
		for known := range strings.FieldsSeq(h.names) {
			rank++
			rest, ok := strings.CutPrefix(name, known)
			if !ok {
				continue
			}
			unit, ok := units.Find(h.kind, rest)
			if !ok {
				unit, ok = units.Find(h.kind, strings.TrimPrefix(rest, "in"))
			}
			if ok || rest == "" {
				return &column{heading: strings.TrimSpace(heading), field: field(f), rank: rank, unit: unit}
			}
		}
	}
	return nil
}

// columns holds the best column for each field.
type columns [fields]*column

func (all *columns) offer(c *column) {
	if all[c.field] == nil || c.rank < all[c.field].rank {
		all[c.field] = c
	}
}

// addColumns adds an observation for each time. A depth in a row is the total for period seconds,
// or, if that is 0, for the usual step between rows.
func (r *reader) addColumns(times []float64, all columns, period float64) error {
	if err := r.settleUnits(all); err != nil {
		return err
	}
	for _, c := range all {
		if c != nil && headings[c.field].kind == units.Depth && !c.unit.PerHour && period == 0 {
			period = usualStep(times)
			if period != 3600 {
				r.warnf("column %q is read as the total for each row's %g minutes; if it is a rate, write %s/h in its heading", c.heading, period/60, c.unit.Name)
			}
		}
	}
	r.report.Observations = slices.Grow(r.report.Observations, len(times))
	for i, t := range times {
		row := new([weatherCode]float64) // one allocation for all the figures, which are the fields before weatherCode
		at := func(f field) *float64 {
			c := all[f]
			if c == nil || math.IsNaN(c.figures[i]) {
				return nil
			}
			row[f] = c.unit.Convert(c.figures[i])
			if headings[f].kind == units.Depth && !c.unit.PerHour {
				row[f] *= 3600 / period
			}
			return &row[f]
		}
		o := recording.Observation{
			Time: t, Temperature: at(temperature), WindSpeed: at(windSpeed), WindFrom: at(windFrom),
			CloudCover: at(cloudCover), Visibility: at(visibility),
		}
		if hi, lo := at(high), at(low); o.Temperature == nil && hi != nil && lo != nil {
			o.Temperature = new((*hi + *lo) / 2)
		}
		if c := all[description]; c != nil {
			o.Description = c.words[i]
		}
		if c := all[weatherCode]; c != nil && o.Description == "" && !math.IsNaN(c.figures[i]) {
			o.Description = wmoWords(c.figures[i])
		}
		if c := all[station]; c != nil {
			o.Station = c.words[i]
		}
		var c clues
		o.Precipitation, c.snow = water(at(precipitation), at(rainfall), at(showers), at(snowfall))
		r.add(o, c)
	}
	return nil
}

// water returns all that fell as mm/h of water, and the share of it that was snow, if that was measured.
// It converts *snow to water in place.
func water(total, rain, showers, snow *float64) (rate, snowShare *float64) {
	const snowToWater = 1.0 / 7
	if snow != nil {
		*snow *= snowToWater
	}
	if total == nil && cmp.Or(rain, showers, snow) != nil {
		total = new(0.0)
		for _, part := range [...]*float64{rain, showers, snow} {
			if part != nil {
				*total += *part
			}
		}
	}
	if snow != nil && *total > 0 {
		snowShare = new(*snow / *total)
	}
	return total, snowShare
}

// usualStep returns the median of the seconds between different times, or an hour if there are none.
func usualStep(times []float64) float64 {
	var r recording.Recording
	first := slices.Clone(times[:min(len(times), 1000)])
	slices.Sort(first)
	for _, t := range slices.Compact(first) {
		r.Observations = append(r.Observations, recording.Observation{Time: t})
	}
	return cmp.Or(r.Step(), 3600)
}
