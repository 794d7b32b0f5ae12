package observe

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/squall/squall/weather/observe/internal/metar"
	"github.com/squall/squall/weather/observe/internal/sheet"
	"github.com/squall/squall/weather/observe/internal/units"
	"github.com/squall/squall/weather/recording"
)

// The positions of the cells that are used from an EnergyPlus weather file's rows.
const (
	epwYear, epwMonth, epwDay, epwHour, epwMinute = 0, 1, 2, 3, 4
	epwTemperature                                = 6
	epwWindFrom, epwWindSpeed                     = 20, 21
	epwCloud, epwVisibility                       = 22, 24
	epwObserved, epwCodes                         = 26, 27
	epwDepth, epwDepthHours                       = 33, 34
)

// epwWords gives the words for each value of each of the nine digits of a weather code.
var epwWords = [9][10]string{
	{0: "thunderstorm", 1: "severe thunderstorm", 2: "tornado", 4: "squalls", 6: "tornado", 7: "tornado", 8: "tornado"},
	{"light rain", "rain", "heavy rain", "light rain showers", "rain showers", "heavy rain showers", "light freezing rain", "freezing rain", "heavy freezing rain"},
	{"light rain squalls", "rain squalls", "", "light drizzle", "drizzle", "heavy drizzle", "light freezing drizzle", "freezing drizzle", "heavy freezing drizzle"},
	{"light snow", "snow", "heavy snow", "light snow pellets", "snow pellets", "heavy snow pellets", "ice crystals", "ice crystals", "ice crystals"},
	{"light snow showers", "snow showers", "heavy snow showers", "light snow squalls", "snow squalls", "heavy snow squalls", "snow grains", "snow grains"},
	{"light sleet showers", "sleet showers", "heavy sleet showers", "", "hail"},
	{"fog", "ice fog", "shallow fog", "blowing dust", "blowing sand", "heavy fog", "", "heavy ice fog", "heavy fog"},
	{"smoke", "haze", "smoke and haze", "dust", "blowing snow", "", "duststorm", "volcanic ash"},
	{"light ice pellets", "ice pellets", "heavy ice pellets"},
}

func isEPW(text string) bool {
	head := strings.ToUpper(text[:min(len(text), 64<<10)])
	return strings.HasPrefix(strings.TrimPrefix(head, `"`), "LOCATION") && strings.Contains(head, "DATA PERIODS")
}

// epwRow is the cells of one line.
type epwRow []string

// figure returns the number in a cell, or nil if there is none or it is at or above the code for "missing".
func (row epwRow) figure(i int, missing float64) *float64 {
	if i < len(row) {
		if v, rest, ok := sheet.Number(row[i], false); ok && rest == "" && v < missing {
			return &v
		}
	}
	return nil
}

// end returns the local time at which the row's period ends, as if it were UTC, in the row's year or the given one.
func (row epwRow) end(year int, hourly bool) (t time.Time, ok bool) {
	var n [epwMinute + 1]int
	for i := range n {
		v := row.figure(i, 10_000)
		if v == nil || *v < 0 {
			return t, false
		}
		n[i] = int(*v)
	}
	if year != 0 {
		n[epwYear] = year
	}
	if hourly || n[epwMinute] == 0 {
		n[epwMinute] = 60
	}
	t = time.Date(n[epwYear], time.Month(n[epwMonth]), n[epwDay], n[epwHour]-1, n[epwMinute], 0, 0, time.UTC)
	return t, n[epwMonth] >= 1 && n[epwMonth] <= 12 && n[epwDay] >= 1 && n[epwDay] <= 31 && n[epwHour] <= 24
}

func (row epwRow) words() string {
	if len(row) <= epwCodes || row[epwObserved] != "0" || !metar.Digits(row[epwCodes]) || len(row[epwCodes]) > 9 {
		return ""
	}
	var clauses []string
	for i, digit := range fmt.Sprintf("%09s", row[epwCodes]) { // a spreadsheet drops leading zeros
		if clause := epwWords[i][digit-'0']; clause != "" {
			clauses = append(clauses, clause)
		}
	}
	return strings.Join(clauses, ", ")
}

func (row epwRow) observation() (o recording.Observation, hours float64) {
	o = recording.Observation{
		Description: row.words(), Temperature: row.figure(epwTemperature, 99.9), WindSpeed: row.figure(epwWindSpeed, 999),
		CloudCover: converted(row.figure(epwCloud, 99), units.Tenths),
		Visibility: converted(row.figure(epwVisibility, 777), units.Kilometres), // 777.7 stands for "unlimited"
	}
	if o.WindSpeed == nil || *o.WindSpeed > 0 {
		o.WindFrom = row.figure(epwWindFrom, 999)
	}
	hours = 1
	if h := row.figure(epwDepthHours, 99); h != nil {
		hours = max(*h, 1)
	}
	if depth := row.figure(epwDepth, 999); depth != nil {
		o.Precipitation = new(*depth / hours)
	}
	return o, hours
}

// epw reads an EnergyPlus weather file.
func (r *reader) epw(text string) error {
	r.setSource("EPW", nil)
	separator := epwSeparator(text)
	r.reserve(strings.Count(text, "\n"))
	var (
		row    epwRow
		year   typicalYear
		offset float64 // seconds ahead of UTC
		inData bool
		hourly = true
		number int
	)
	for line := range strings.Lines(text) {
		number++
		row = splitEPWLine(row[:0], line, separator)
		name := strings.ToUpper(row[0])
		switch {
		case name == "LOCATION":
			at := epwLatitude(row)
			if at < 0 {
				return fmt.Errorf("line %d: LOCATION should end with latitude, longitude, hours from UTC and elevation", number)
			}
			offset = *row.figure(at+2, 15) * 3600
			r.setLocation(row[1], row.figure(at, 91), row.figure(at+1, 181))
		case name == "DATA PERIODS":
			inData = true
			hourly = len(row) < 3 || row[2] == "1"
		case inData && sheet.IsSummaryLabel(name):
			r.warnOfSummaries(number)
		case inData && name != "" && !r.full():
			end, ok := row.end(0, hourly)
			if !ok || len(row) <= epwCloud {
				return fmt.Errorf("line %d is cut short, or does not start with year, month, day, hour and minute", number)
			}
			o, hours := row.observation()
			o.Time = float64(end.Unix()) - offset
			if year.number == 0 {
				year.number = commonYear(end.Year())
			}
			moved, _ := row.end(year.number, hourly)
			year.add(o.Time, float64(moved.Unix())-offset)
			r.addTotal(o, hours)
		}
	}
	if year.spliced {
		r.report.playTimes = year.playTimes
	}
	return nil
}

// epwLatitude returns the position of the latitude in the LOCATION line, or -1. It is the seventh cell,
// unless a comma in the city's name has moved it on. Some files have more cells after the elevation.
func epwLatitude(row epwRow) int {
	within := func(i int, limit float64) bool {
		v := row.figure(i, math.Inf(1))
		return v != nil && math.Abs(*v) <= limit
	}
	for at := 6; at+3 < len(row); at++ {
		// A station's number can look like a latitude, but it follows the source's name, and a latitude follows it.
		isStationNumber := metar.Digits(row[at]) && at+4 < len(row) && within(at+3, 14) && within(at+4, 9000) && row[at-1] != "" && !within(at-1, math.Inf(1))
		if !isStationNumber && within(at, 90) && within(at+1, 180) && within(at+2, 14) {
			return at
		}
	}
	return -1
}

// epwSeparator returns the character that follows LOCATION, which a spreadsheet may have changed from a comma.
func epwSeparator(text string) string {
	head := strings.ToUpper(text[:min(len(text), 1024)])
	_, rest, _ := strings.Cut(head, "LOCATION")
	rest = strings.TrimLeft(rest, `" `)
	if rest == "" {
		return ","
	}
	return rest[:1]
}

// splitEPWLine appends a line's cells to row, as far as the last one that is used.
func splitEPWLine(row epwRow, line, separator string) epwRow {
	for cell := range strings.SplitSeq(strings.TrimSpace(line), separator) {
		row = append(row, strings.Trim(cell, `"' `))
		if len(row) > epwDepthHours {
			break
		}
	}
	return row
}

// A typicalYear moves a file's rows into one year, in case its months were spliced from several.
type typicalYear struct {
	number      int
	playTimes   []float64 // each row's time in that year
	lastWritten float64   // the time that the last row gave
	spliced     bool
}

// add takes a row's time as it was written, and as it plays in the typical year.
func (y *typicalYear) add(written, play float64) {
	if n := len(y.playTimes); n > 0 {
		changesYear := written < y.lastWritten || written-y.lastWritten > 300*86400
		if changesYear && play > y.playTimes[n-1] {
			y.spliced = true
		}
	}
	y.playTimes = append(y.playTimes, play)
	y.lastWritten = written
}

// commonYear returns the year, or the one before a leap year, whose 29 February would be left empty.
func commonYear(year int) int {
	year = max(year, 2)
	if year%4 == 0 {
		return year - 1
	}
	return year
}

// addTotal adds an observation whose precipitation is the average of several hours. The rain is given to those
// of the hours that were cloudy and have no figure of their own, so it does not fall from a clear sky at their end.
func (r *reader) addTotal(o recording.Observation, hours float64) {
	if hours > 1 && o.Precipitation != nil && *o.Precipitation >= wetRate {
		all := r.report.Observations
		for i := len(all) - 1; i >= max(len(all)-int(hours)+1, 0); i-- {
			if earlier := &all[i]; earlier.Precipitation == nil && earlier.State == "overcast" {
				earlier.State = measuredState(earlier, clues{rate: *o.Precipitation})
			}
		}
	}
	r.add(o, clues{reportsFalling: hours > 1 && below(o.CloudCover, 0.5)})
}
