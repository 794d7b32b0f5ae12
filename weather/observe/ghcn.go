package observe

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/squall/squall/weather/observe/internal/sheet"
	"github.com/squall/squall/weather/observe/internal/units"
	"github.com/squall/squall/weather/recording"
)

// GHCN-Daily's files by station and by year have a row for each element of each day, and often no header:
//
//	USW00094728,20200714,TMAX,300,,,W,2400
//
// They are turned into a table with a row for each day and a column for each element, and then read like any other.

// The limits leave room for a station with centuries of days and dozens of elements.
const (
	maxGHCNElements = 500
	maxGHCNRows     = 4 * recording.MaxObservations
	maxGHCNCells    = 20 * recording.MaxObservations
)

// ghcnHeader is what a file with no header would have.
var ghcnHeader = []string{"ID", "DATE", "ELEMENT", "DATA_VALUE", "M_FLAG", "Q_FLAG"}

var (
	ghcnStationID   = regexp.MustCompile(`^[A-Z]{2}[A-Z0-9_-]{9}$`)
	ghcnElementName = regexp.MustCompile(`^[A-Z]{2}[A-Z0-9]{2}$`)
)

// A ghcnForm is such a file's table, and the positions of the columns that are used.
type ghcnForm struct {
	table                         sheet.Unnamed
	station, date, element, value int
	quality                       int // -1 if there is none
}

// findGHCNForm goes by the header and the first row of data. It returns nil for any other kind of file.
func findGHCNForm(text string) *ghcnForm {
	table, ok := sheet.FindUnnamed(text, mayBeTime)
	if !ok {
		return nil
	}
	header := ghcnHeader
	if table.Headed {
		header = table.Header
	}
	form := &ghcnForm{
		table:   table,
		station: max(position(header, "id"), position(header, "station")),
		date:    position(header, "date"),
		element: position(header, "element"),
		value:   max(position(header, "datavalue"), position(header, "value")),
		quality: position(header, "qflag"),
	}
	needed := []int{form.station, form.date, form.element, form.value}
	if slices.Min(needed) < 0 || slices.Max(needed) >= len(table.FirstRow) {
		return nil
	}
	station, element := strings.TrimSpace(table.FirstRow[form.station]), strings.TrimSpace(table.FirstRow[form.element])
	isStation := ghcnStationID.MatchString(station) && strings.ContainsAny(station, "0123456789") // unlike a place's name
	if !isStation || !table.Headed && !ghcnElementName.MatchString(element) {
		return nil
	}
	return form
}

func (f *ghcnForm) positions() []int {
	positions := []int{f.date, f.station, f.element, f.value}
	if f.quality >= 0 {
		positions = append(positions, f.quality)
	}
	return positions
}

func (r *reader) ghcnElements(text string, form *ghcnForm) error {
	splitter := sheet.Splitter{
		Pick:     func([]string) []int { return form.positions() },
		Keep:     func(string) bool { return false },
		Restarts: func([][]string) bool { return false },
		MaxRows:  maxGHCNRows,
	}
	tables, err := splitter.SplitUnnamed(text, form.table)
	if err != nil {
		return err
	}
	var (
		headers []*header
		days    []*sheet.Table
	)
	for _, rows := range tables {
		r.warnOfSummaries(rows.Summaries...)
		if err := r.checkGHCNValues(form, rows); err != nil {
			return err
		}
		table, err := form.byDay(rows)
		if err != nil {
			return err
		}
		headers = append(headers, r.readHeaderOf(ghcnElementLayout, table.Header))
		days = append(days, table)
	}
	if days == nil {
		return nil
	}
	return r.readAndDescribe(headers, days)
}

// checkGHCNValues refuses values that are no longer in the archive's units, and blanks those that its own checks found wrong.
func (r *reader) checkGHCNValues(form *ghcnForm, rows *sheet.Table) error {
	values := rows.Columns[form.value]
	for row, cell := range values {
		v, _, ok := sheet.Number(cell, false)
		grouped, _, _ := sheet.Number(cell, true) // 1,000 reads two ways
		if ok && (v != math.Trunc(v) || v != grouped) {
			return fmt.Errorf("line %d: the value %.40q is not a plain whole number, as GHCN's tenths are; import the file as it was downloaded", rows.Lines[row], cell)
		}
	}
	for row, flag := range rows.Columns[form.quality] {
		if len(flag) == 1 && flag >= "A" && flag <= "Z" {
			r.warnOncef("quality", "line %d failed one of GHCN's checks of quality (Q_FLAG %s); it is left out", rows.Lines[row], flag)
			values[row] = ""
		}
	}
	return nil
}

// byDay gathers the rows of each station's day into one. They may come in any order.
func (f *ghcnForm) byDay(rows *sheet.Table) (*sheet.Table, error) {
	type stationDay struct{ station, date string }
	var (
		stations, dates []string
		lines           []int
		seen            = map[stationDay]int{}
		dayOfRow        = make([]int, len(rows.Lines))
	)
	for row, line := range rows.Lines {
		key := stationDay{rows.Columns[f.station][row], width.Fold.String(rows.Columns[f.date][row])}
		day, ok := seen[key]
		if !ok {
			day = len(lines)
			seen[key] = day
			stations = append(stations, key.station)
			dates = append(dates, key.date)
			lines = append(lines, line)
		}
		dayOfRow[row] = day
	}

	names, columns := []string{"STATION", "DATE"}, [][]string{stations, dates}
	columnOf := map[string][]string{} // by element
	for row, name := range rows.Columns[f.element] {
		element := units.Squash(name)
		if columnOf[element] == nil {
			if len(names) > maxGHCNElements || len(names)*len(lines) > maxGHCNCells {
				return nil, errors.New("there are too many days and elements; keep only the rows of one station")
			}
			columnOf[element] = make([]string, len(lines))
			names = append(names, name)
			columns = append(columns, columnOf[element])
		}
		columnOf[element][dayOfRow[row]] = rows.Columns[f.value][row]
	}
	return sheet.NewTable(names, lines, columns), nil
}
