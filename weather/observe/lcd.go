package observe

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/squall/squall/weather/observe/internal/metar"
	"github.com/squall/squall/weather/observe/internal/sheet"
	"github.com/squall/squall/weather/observe/internal/units"
	"github.com/squall/squall/weather/recording"
)

// lcdHeadings are the columns used from NOAA's Local Climatological Data, squashed. The first three must be there.
var lcdHeadings = []string{
	"date", "reporttype", "hourlydrybulbtemperature", "hourlyprecipitation", "hourlypresentweathertype", "hourlyskyconditions",
	"hourlyvisibility", "hourlywinddirection", "hourlywindspeed", "hourlyaltimetersetting", "rem", "station", "name", "latitude", "longitude",
}

// lcdColumns returns the positions of those headings in a row, or nil if it is not an LCD header.
func lcdColumns(row []string) (positions []int) {
	for i, name := range lcdHeadings {
		if at := position(row, name); at >= 0 {
			positions = append(positions, at)
		} else if i < 3 {
			return nil
		}
	}
	return positions
}

func position(row []string, squashed string) int {
	return slices.IndexFunc(row, func(cell string) bool { return len(cell) >= len(squashed) && units.Squash(cell) == squashed })
}

// lcdTable is a table with its columns by name.
type lcdTable map[string][]string

func (t lcdTable) text(name string, row int) string {
	if t[name] == nil {
		return ""
	}
	return t[name][row]
}

// figure reads a cell, ignoring the letters that mark it as suspect (s) or variable (V).
func (t lcdTable) figure(name string, row int) *float64 {
	if v, _, ok := sheet.Number(t.text(name, row), false); ok {
		return &v
	}
	return nil
}

// The kinds of row.
const (
	lcdSynoptic     = "FM-12"
	lcdHourly       = "FM-15"
	lcdSpecial      = "FM-16"
	lcdDaySummary   = "SOD"
	lcdMonthSummary = "SOM"
)

func (r *reader) lcd(table *sheet.Table) error {
	r.setSource("NOAA LCD", &recording.Credit{Text: "Data from NOAA's National Centers for Environmental Information", URL: "https://www.ncei.noaa.gov/"})
	t := lcdTable{}
	for _, name := range lcdHeadings {
		t[name] = table.Columns[position(table.Header, name)]
	}
	times, _, err := r.tableTimes(t["date"], table.Lines, time.UTC)
	if err != nil || len(times) == 0 {
		return err
	}
	r.setLocation(t.text("name", 0), t.figure("latitude", 0), t.figure("longitude", 0))
	system, offset := t.system(), r.lcdOffset(t, times)
	// Where a station's sensors report the weather, the other two groups only repeat it without its strength.
	sensed := slices.ContainsFunc(t["hourlypresentweathertype"], func(cell string) bool { return cell != "" && cell[0] != '|' })
	lastHourly := math.Inf(-1)
	for i, local := range times {
		kind := t.text("reporttype", i)
		if math.IsNaN(local) || kind == lcdDaySummary || kind == lcdMonthSummary {
			continue
		}
		o := recording.Observation{
			Time: local - offset, Station: t.text("station", i), Description: lcdWords(t.text("hourlypresentweathertype", i), sensed),
			Temperature:   converted(t.figure("hourlydrybulbtemperature", i), system[units.Temperature]),
			WindSpeed:     converted(t.figure("hourlywindspeed", i), system[units.Speed]),
			Visibility:    converted(t.figure("hourlyvisibility", i), system[units.Distance]),
			Precipitation: converted(t.figure("hourlyprecipitation", i), system[units.Depth]),
			CloudCover:    lcdCover(t.text("hourlyskyconditions", i)),
		}
		if o.WindSpeed == nil || *o.WindSpeed > 0 {
			o.WindFrom = t.figure("hourlywinddirection", i)
		}
		since := local - lastHourly
		switch {
		case strings.HasPrefix(t.text("hourlyprecipitation", i), "T"):
			o.Precipitation = new(metar.Trace)
		case kind == lcdSpecial && o.Precipitation != nil && since > 0 && since < 3600:
			*o.Precipitation *= 3600 / max(since, 600) // a special report gives the total since the hourly one
		}
		if kind == lcdHourly {
			lastHourly = local
		}
		if kind == lcdSynoptic && sensed {
			// A synoptic row between two reports gives no cloud or weather, so it gets no state.
			r.add(o, clues{})
			r.report.Observations[len(r.report.Observations)-1].State = ""
			continue
		}
		r.add(o, clues{reportsFalling: sensed})
	}
	return nil
}

// system tells the older, imperial layout from the newer, metric one, which has the same headings.
func (t lcdTable) system() units.Choice {
	metric := t["latitude"] != nil
	for i := range t["hourlyaltimetersetting"] {
		if pressure := t.figure("hourlyaltimetersetting", i); pressure != nil {
			metric = *pressure > 100 // hectopascals, not inches of mercury
			break
		}
	}
	if !metric {
		return units.Imperial
	}
	return units.Choice{units.Temperature: units.Celsius, units.Speed: units.MetresASecond, units.Depth: units.Millimetres, units.Distance: units.Kilometres}
}

var metarTime = regexp.MustCompile(`\b(\d\d)(\d\d)(\d\d)Z\b`)

// lcdOffset returns the seconds by which the file's local standard time is ahead of UTC.
// The file does not say, but the original METARs in its remarks are in UTC.
func (r *reader) lcdOffset(t lcdTable, times []float64) float64 {
	for i, remark := range t["rem"] {
		m := metarTime.FindStringSubmatch(remark)
		if m == nil || math.IsNaN(times[i]) {
			continue
		}
		for offset := -12.0 * 3600; offset <= 14*3600; offset += 900 {
			if instant(times[i]-offset).Format("021504") == m[1]+m[2]+m[3] {
				return offset
			}
		}
	}
	if r.zone != nil {
		_, winter := time.Date(2020, time.January, 1, 0, 0, 0, 0, r.zone).Zone()
		_, summer := time.Date(2020, time.July, 1, 0, 0, 0, 0, r.zone).Zone()
		return float64(min(winter, summer))
	}
	hours := 0.0
	if r.report.Location != nil {
		hours = math.Round(r.report.Location.Longitude / 15)
	}
	r.warnf("the file does not give its time zone; it is read as UTC%+g (settle it with --zone)", hours)
	return hours * 3600
}

// lcdWords reads "-RA:02 BR:1 |RA |RA": what sensors saw, then two coarser accounts of the same.
func lcdWords(cell string, sensed bool) string {
	for account := range strings.SplitSeq(cell, "|") {
		groups := strings.Fields(account)
		for i := range groups {
			groups[i], _, _ = strings.Cut(groups[i], ":")
		}
		if words := metar.Words(groups); words != "" || sensed {
			return words
		}
	}
	return ""
}

// lcdCover reads "SCT:04 22 BKN:07 29".
func lcdCover(cell string) (most *float64) {
	for group := range strings.FieldsSeq(cell) {
		if cover, ok := metar.Cover(group); ok && (most == nil || cover > *most) {
			most = &cover
		}
	}
	return most
}
