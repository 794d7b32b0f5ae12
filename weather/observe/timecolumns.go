package observe

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/squall/squall/weather/observe/internal/sheet"
	"github.com/squall/squall/weather/observe/internal/stamp"
	"github.com/squall/squall/weather/observe/internal/units"
)

// timeColumns are the columns that together give a table's times.
type timeColumns struct {
	positions []int          // in the order that they are joined
	zone      *time.Location // if a heading names one
}

// timeHeading splits a heading such as "Time (UTC+1)" or "time_utc" into its name and its note.
var timeHeading = regexp.MustCompile(`(?i)^(.*?)(?:[(\[](.*)[)\]]|[ _]((?:utc|gmt).*))?\s*$`)

// timeParts gives the part of a time that each heading holds.
var timeParts = map[string]string{
	"time": "time", "localtime": "time", "timeofday": "time", "zeit": "time", "uhrzeit": "time", "heure": "time",
	"datetime": "whole", "dateandtime": "whole", "timestamp": "whole", "when": "whole", "valid": "whole", "validtime": "whole",
	"observationtime": "whole", "observed": "whole", "unixtime": "whole", "epoch": "whole", "utc": "whole",
	"date": "date", "datum": "date", "year": "year", "month": "month", "day": "day", "hour": "hour", "minute": "minute",
}

// timeForms lists the parts that make a time, the fullest first.
var timeForms = [][]string{
	{"whole"}, {"date", "time"}, {"date", "hour", "minute"}, {"date", "hour"},
	{"year", "month", "day", "time"}, {"year", "month", "day", "hour", "minute"}, {"year", "month", "day", "hour"}, {"year", "month", "day"},
	{"date"}, {"time"}, {"day", "hour"}, {"day"}, {"hour"},
}

// findTimeColumns returns the columns of a header that give the time. If there are none, its positions are nil.
func findTimeColumns(header []string) (c timeColumns) {
	found := map[string]int{} // the first column of each part
	notes := map[int]string{} // the text in each heading that may name a zone
	for i, heading := range slices.Backward(header) {
		if len(heading) > maxHeading {
			continue
		}
		heading = strings.ReplaceAll(width.Fold.String(heading), "\n", " ")
		if m := timeHeading.FindStringSubmatch(heading); m != nil {
			name, inBrackets, suffix := m[1], m[2], m[3]
			found[timeParts[units.Squash(name)]] = i
			notes[i] = cmp.Or(inBrackets, suffix, name)
		}
	}
	missing := func(part string) bool {
		_, ok := found[part]
		return !ok
	}
	for _, form := range timeForms {
		if slices.ContainsFunc(form, missing) {
			continue
		}
		for _, part := range form {
			c.positions = append(c.positions, found[part])
			if zone, ok := stamp.Zone(notes[found[part]]); ok {
				c.zone = zone
			}
		}
		break
	}
	return c
}

// text joins each row's cells into one stamp.
func (c timeColumns) text(table *sheet.Table) []string {
	first := table.Columns[c.positions[0]]
	if len(c.positions) == 1 {
		return first
	}
	stamps := slices.Clone(first)
	for i, position := range c.positions[1:] {
		joint := " "
		if i == len(c.positions)-2 && units.Squash(table.Header[position]) == "minute" {
			joint = ":"
		}
		for row, cell := range table.Columns[position] {
			// Some spreadsheets write a date as its midnight.
			stamps[row] = strings.TrimSpace(strings.TrimSuffix(stamps[row], " 00:00:00") + joint + cell)
		}
	}
	return stamps
}

// readTimes returns a table's times. zone is what the file says of them elsewhere, or nil.
func (r *reader) readTimes(c timeColumns, table *sheet.Table, zone *time.Location) ([]float64, error) {
	zone = cmp.Or(zone, c.zone, r.zone)
	times, local, err := r.tableTimes(c.text(table), table.Lines, cmp.Or(zone, time.UTC))
	if local && zone == nil {
		r.warnf("the times name no zone; they are read as UTC (settle it with --zone)")
	}
	return times, err
}

// tableTimes reads a column of stamps, and reports whether any depended on zone. A bad stamp that starts
// with a digit is an error. Any other marks a note or a total, and its time is NaN.
func (r *reader) tableTimes(cells []string, lines []int, zone *time.Location) (times []float64, local bool, err error) {
	column := stamp.Column{Order: r.order, Zone: zone, FirstDay: r.month, Stamps: make([]stamp.Stamp, 0, len(cells))}
	rows := make([]int, 0, len(cells))
	times = make([]float64, len(cells))
	for row, cell := range cells {
		if s, ok := stamp.Parse(cell); ok {
			column.Stamps = append(column.Stamps, s)
			rows = append(rows, row)
			local = local || !s.Zoned()
			continue
		}
		lastChance := len(rows) == 0 && row == len(cells)-1 // no row at all has had a time
		if cell != "" && (cell[0] >= '0' && cell[0] <= '9' || lastChance) {
			return nil, false, fmt.Errorf("line %d: %.40q is not a date and time that can be read; write it as 2024-03-31 14:00", lines[row], cell)
		}
		times[row] = math.NaN()
		r.warnOncef("no time", "line %d has no time (%.40q); it is left out", lines[row], cell)
	}
	if len(rows) > 0 && !column.Stamps[0].Dated() && r.month.IsZero() {
		column.FirstDay = r.now.UTC().Truncate(24 * time.Hour)
		r.warnf("the times have no date; they are taken to start today (--month starts them on the first of a month)")
	}
	good, problem := column.Times()
	if problem != nil {
		row := rows[problem.Index]
		err = fmt.Errorf("line %d: %q %s", lines[row], cells[row], problem.Reason)
		if problem.Ambiguous {
			err = ambiguity{err}
		}
		return nil, false, err
	}
	for i, row := range rows {
		times[row] = good[i]
	}
	return times, local, nil
}
