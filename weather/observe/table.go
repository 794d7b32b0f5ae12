package observe

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/squall/squall/weather/observe/internal/metar"
	"github.com/squall/squall/weather/observe/internal/sheet"
	"github.com/squall/squall/weather/observe/internal/units"
	"github.com/squall/squall/weather/recording"
)

// tables reads whatever has a header: a plain table, Open-Meteo's CSV or NOAA's LCD.
func (r *reader) tables(text string) error {
	tables, err := sheet.Split(text, pickColumns, recording.MaxObservations)
	if errors.Is(err, sheet.ErrNoHeader) || err == nil && tables == nil {
		return fmt.Errorf("%w: a table needs a header, within its first %d rows, that names a time (Time or Date) and "+
			"something about the weather (Condition, Temperature (°C), Rain (mm), …)", ErrUnrecognised, sheet.HeaderRows)
	}
	if err != nil {
		return err
	}
	// Open-Meteo writes its present weather, its hours and its days as separate tables. The days add nothing to the hours.
	if last := len(tables) - 1; last > 0 && len(tables[last].Lines) < len(tables[last-1].Lines) {
		if zone := r.openMeteoPreamble(tables[0].Above); zone != nil {
			tables = tables[:last]
		}
	}
	for _, table := range tables {
		read := r.table
		if lcdColumns(table.Header) != nil {
			read = r.lcd
		}
		if err := read(table); err != nil {
			return err
		}
	}
	return nil
}

// pickColumns recognises a header: it names a time, and something about the weather.
func pickColumns(row []string) []int {
	if positions := lcdColumns(row); positions != nil {
		return positions
	}
	when := findTimeColumns(row)
	if when.positions == nil {
		return nil
	}
	positions, weather := slices.Clone(when.positions), false
	for i, heading := range row {
		if c := recognise(heading); c != nil && !slices.Contains(positions, i) {
			positions = append(positions, i)
			weather = weather || c.field != station
		}
	}
	if !weather {
		return nil
	}
	return positions
}

func (r *reader) table(table *sheet.Table) error {
	r.setSource("table", nil)
	when := findTimeColumns(table.Header)
	takeUnitsRow(table, when)
	preamble := r.openMeteoPreamble(table.Above)
	times, err := r.readTimes(when, table, preamble)
	if err != nil {
		return err
	}
	rows := make([]int, 0, len(times)) // those that have a time
	for i, t := range times {
		if !math.IsNaN(t) {
			rows = append(rows, i)
		}
	}
	var all columns
	var unused []string
	for i, heading := range table.Header {
		if slices.Contains(when.positions, i) {
			continue
		}
		c := recognise(heading)
		heading = strings.TrimSpace(heading)
		if c != nil && table.Columns[i] != nil {
			r.fill(c, table.Columns[i], table.Lines, rows)
			all.offer(c)
		} else if heading != "" && len(unused) < 12 {
			unused = append(unused, fmt.Sprintf("%.40q", heading))
		}
	}
	if unused != nil && preamble == nil && len(rows) > 0 {
		r.warnf("these columns are not used: %s", strings.Join(unused, ", "))
	}
	return r.addColumns(slices.DeleteFunc(times, math.IsNaN), all, 0)
}

// takeUnitsRow moves units that are written under the headings into them.
func takeUnitsRow(table *sheet.Table, when timeColumns) {
	if len(table.Lines) == 0 || strings.ContainsAny(table.Columns[when.positions[0]][0], "0123456789") {
		return
	}
	found := false
	for i, cells := range table.Columns {
		if c := recognise(table.Header[i] + " " + cells[0]); cells[0] != "" && c != nil && c.unit.Name != "" {
			table.Header[i], found = c.heading, true
		}
	}
	if found {
		table.Lines = table.Lines[1:]
		for i, cells := range table.Columns {
			table.Columns[i] = cells[1:]
		}
	}
}

// fill reads the cells of the given rows into a column.
func (r *reader) fill(c *column, cells []string, lines, rows []int) {
	if c.field >= description {
		c.words = make([]string, len(rows))
		for i, row := range rows {
			if !sheet.Blank(cells[row]) {
				c.words[i] = cells[row]
			}
		}
		return
	}
	c.figures = make([]float64, len(rows))
	for i, row := range rows {
		v, ok := r.figure(c, cells[row])
		if !ok {
			r.warnOncef("cell "+c.heading, "line %d: %.40q in column %q is not a figure that fits it; it is left out", lines[row], cells[row], c.heading)
		}
		c.figures[i] = v
	}
}

var compass = strings.Fields("n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw")

var compassWords = strings.NewReplacer("north", "n", "east", "e", "south", "s", "west", "w", "erly", "")

// figure reads one cell, in the column's unit. It returns NaN for one that is missing or, if ok is false, unreadable.
// The first cell that carries a unit gives it to a column whose heading has none.
func (r *reader) figure(c *column, cell string) (v float64, ok bool) {
	kind := headings[c.field].kind
	unit := c.unit
	if unit.Name == "" {
		unit = r.units[kind]
	}
	large := kind == units.Distance && unit != units.Kilometres && unit != units.Miles
	if v, rest, ok := sheet.Number(cell, large); ok {
		if units.Squash(rest) == "" {
			return v, true
		}
		own, ok := units.Find(kind, rest)
		if ok && c.unit.Name == "" {
			c.unit = own
		}
		if !ok || own.PerHour != c.unit.PerHour {
			return math.NaN(), false
		}
		v, _, _ = sheet.Number(cell, own == units.Metres || own == units.Feet)
		return c.unit.Express(own.Convert(v)), true
	}
	word := units.Squash(cell)
	switch {
	case kind == units.Bearing && slices.Contains(compass, compassWords.Replace(word)) && !sheet.Blank(cell):
		return 22.5 * float64(slices.Index(compass, compassWords.Replace(word))), true
	case kind == units.Bearing && (word == "calm" || word == "vrb" || strings.HasPrefix(word, "var")):
		return math.NaN(), true
	case kind == units.Speed && word == "calm":
		return 0, true
	case kind == units.Depth && (word == "t" || word == "tr" || word == "trace"):
		if unit.Name == "" {
			unit = units.Millimetres
		}
		return unit.Express(metar.Trace), true
	}
	return math.NaN(), sheet.Blank(cell)
}
