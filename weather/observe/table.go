package observe

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/squall/squall/weather/observe/internal/metar"
	"github.com/squall/squall/weather/observe/internal/sheet"
	"github.com/squall/squall/weather/observe/internal/stamp"
	"github.com/squall/squall/weather/observe/internal/units"
	"github.com/squall/squall/weather/recording"
)

// tables reads whatever is in rows and columns.
func (r *reader) tables(text string) error {
	if form := findGHCNForm(text); form != nil {
		return r.ghcnElements(text, form)
	}
	tables, err := r.splitTables(text)
	if err != nil {
		return err
	}
	for _, table := range tables {
		r.warnOfSummaries(table.Summaries...)
	}
	if isdColumns(tables[0].Header) != nil {
		return r.isdTables(tables)
	}
	headers := make([]*header, len(tables))
	for i, table := range tables {
		headers[i] = r.readHeader(table.Header)
	}
	return r.readAndDescribe(headers, tables)
}

func (r *reader) warnOfSummaries(lines ...int) {
	for _, line := range lines {
		r.warnOncef("summary", "line %d sums up other rows; it is left out", line)
	}
}

// readAndDescribe lists the tables' columns in the report, even if they cannot be read.
func (r *reader) readAndDescribe(headers []*header, tables []*sheet.Table) error {
	err := r.checkChoices(headers)
	if err == nil {
		err = r.readTables(headers, tables)
	}
	listed := map[string]bool{}
	for i, h := range headers {
		for _, c := range h.describe(tables[i]) {
			if !listed[c.Heading] {
				r.report.Columns = append(r.report.Columns, c)
			}
			listed[c.Heading] = true
		}
	}
	return err
}

// splitTables finds tables by their headings, or else one table by the times in its cells.
func (r *reader) splitTables(text string) ([]*sheet.Table, error) {
	splitter := sheet.Splitter{Pick: r.pickColumns, Keep: showsItsKind, Restarts: isOpenMeteo, MaxRows: recording.MaxObservations}
	tables, err := splitter.Split(text)
	if errors.Is(err, sheet.ErrNoHeader) {
		tables, err = r.splitUnnamed(splitter, text)
	}
	if errors.Is(err, sheet.ErrNoHeader) || err == nil && tables == nil {
		return nil, fmt.Errorf("%w: a table needs a header, within its first %d rows, and a column of dates or times; "+
			"commas, semicolons, tabs or bars separate its cells", ErrUnrecognised, sheet.HeaderRows)
	}
	return tables, err
}

// splitUnnamed leaves a list of METARs to their own reader, unless it is a table with a header.
func (r *reader) splitUnnamed(splitter sheet.Splitter, text string) ([]*sheet.Table, error) {
	found, ok := sheet.FindUnnamed(text, mayBeTime)
	if !ok {
		return nil, sheet.ErrNoHeader
	}
	splitter.Pick = func(row []string) []int { return r.readHeader(row).positions() }
	tables, err := splitter.SplitUnnamed(text, found)
	if isMETAR(text) && (!found.Headed || len(tables) == 0 || !slices.ContainsFunc(slices.Concat(tables[0].First...), isReport)) {
		return nil, sheet.ErrNoHeader
	}
	return tables, err
}

// mayBeTime reports whether a cell could be a time, or the year of one.
func mayBeTime(cell string) bool {
	_, ok := stamp.Parse(cell)
	return ok || len(cell) == 4 && metar.Digits(cell) && cell >= "1700" && cell < "2200"
}

// pickColumns recognises a header: it names a time, and something about the weather.
func (r *reader) pickColumns(row []string) []int {
	if len(row) < 2 || r.choices != nil && !r.namesAColumn(row) {
		return nil
	}
	if positions := isdColumns(row); positions != nil {
		return positions
	}
	h := r.readHeader(row)
	positions := h.positions()
	if lcd := lcdColumns(row); lcd != nil {
		return append(lcd, slices.DeleteFunc(positions, func(at int) bool { return slices.Contains(lcd, at) })...)
	}
	if all := h.best(); h.timeColumns() == nil || !all.hasWeather() {
		return nil
	}
	return positions
}

// namesAColumn tells a header from other rows, all of which a choice such as "column 2" would fit.
func (r *reader) namesAColumn(row []string) bool {
	isName := func(cell string) bool {
		isChosen := func(c choice) bool { return strings.EqualFold(c.heading, oneLine(cell)) }
		return recogniseTime(cell) != nil || recognise(cell) != nil || slices.ContainsFunc(r.choices, isChosen)
	}
	return !slices.ContainsFunc(row, mayBeTime) && (slices.ContainsFunc(row, isName) || findLayout(squashAll(row)) != plainLayout)
}

// checkChoices makes sure that every column that the author named is there.
func (r *reader) checkChoices(headers []*header) error {
	for _, chosen := range r.choices {
		if !slices.ContainsFunc(headers, func(h *header) bool { return chosen.find(h.names) >= 0 }) {
			return ambiguity{fmt.Errorf("--column: there is no column %q; the columns are %s", chosen.heading, quotedList(headers[0].names))}
		}
	}
	return nil
}

func (r *reader) readTables(headers []*header, tables []*sheet.Table) error {
	offsets := r.openMeteoPreamble(tables[0].Above)
	var replies []*series
	for i, table := range tables {
		h := headers[i]
		if lcdColumns(table.Header) != nil {
			if err := r.lcd(h, table); err != nil {
				return err
			}
			continue
		}
		if offsets != nil {
			h.layout = openMeteoLayout
		}
		s, err := r.readSeries(h, table, offsets)
		if err == nil && offsets == nil {
			err = r.addSeries(s)
		}
		if err != nil {
			return err
		}
		replies = append(replies, s)
	}
	if offsets != nil {
		return r.openMeteoTables(replies)
	}
	return nil
}

// readSeries reads a table's cells. offsets are each station's seconds ahead of UTC, if the file gives them.
func (r *reader) readSeries(h *header, table *sheet.Table, offsets map[string]float64) (*series, error) {
	r.setSource(h.layout.source, h.layout.credit)
	h.takeUnitsRow(table)
	r.readCells(h, table)
	when := h.timeColumns()
	if when == nil {
		return nil, unknownColumns{fmt.Errorf("no column is known to give the time, among %s; say which does with --column 'HEADING=time'", quotedList(h.names))}
	}
	if all := h.best(); !all.hasWeather() {
		return nil, unknownColumns{fmt.Errorf("no column is known to hold weather, among %s; say what each holds with --column 'HEADING=MEANING:UNIT'", quotedList(h.names))}
	}
	if h.layout.metric != "" {
		r.units = r.unitsWhereMetricIs(h.layout.metric)
	}
	s := &series{layout: h.layout, period: h.layout.period}
	rows, err := r.readTimes(s, h, table, offsets)
	if err != nil {
		return nil, err
	}
	used := slices.Concat(when, r.fillBest(s, h, table, rows))
	s.settleStations()
	if s.period == secondsInADay && len(s.times) > 1 && !s.datesOnly && !isADay(usualStep(s.firstTimes())) {
		s.period = 0 // it only has the headings of a table of days
	}
	r.tellAmountsApart(s)
	used = slices.DeleteFunc(used, func(c *column) bool { return c.field < timeOfDay && c.field != cloudLayer && s.all[c.field] != c })
	if unused := h.keepOnly(used); unused != nil && offsets == nil && len(rows) > 0 {
		r.warnf("these columns are not used: %s", quotedList(unused))
	}
	r.applyLayoutUnits(h.layout, &s.all)
	return s, nil
}

// fillBest reads the best column of each field, or the next best if that is empty, and returns those that it read.
// Of layers of cloud it takes the greatest cover in each row.
func (r *reader) fillBest(s *series, h *header, table *sheet.Table, rows []int) (read []*column) {
	candidates := slices.DeleteFunc(slices.Clone(h.columns), func(c *column) bool { return c == nil || c.field >= timeOfDay })
	slices.SortStableFunc(candidates, func(a, b *column) int { return cmp.Compare(a.rank, b.rank) })
	var filled [fields]bool
	for _, c := range candidates {
		if filled[c.field] && c.field != cloudLayer {
			continue
		}
		hasValues := r.fill(c, table, rows, h.layout.missing)
		read = append(read, c)
		best := s.all[c.field]
		switch {
		case c.field == cloudLayer && best != nil:
			for i, cover := range c.figures {
				if cover > best.figures[i] || math.IsNaN(best.figures[i]) {
					best.figures[i] = cover
				}
			}
		case hasValues || best == nil:
			s.all[c.field] = c
		}
		filled[c.field] = hasValues
	}
	return read
}

// settleStations drops a column of places that are not stations, and makes stations of coordinates that are.
func (s *series) settleStations() {
	named := s.all[station]
	if named != nil && (named.certain || !hasWord(placeNames, units.Squash(named.heading))) {
		return
	}
	s.all[station] = nil
	north, east := s.all[latitude], s.all[longitude]
	if named == nil && north != nil && east != nil {
		named = &column{field: station, words: make([]string, len(s.times))}
		for i := range s.times {
			if i > 0 && north.figures[i] == north.figures[i-1] && east.figures[i] == east.figures[i-1] {
				named.words[i] = named.words[i-1]
			} else {
				named.words[i] = fmt.Sprintf("%g,%g", north.figures[i], east.figures[i])
			}
		}
	}
	if named == nil || !slices.ContainsFunc(named.words, func(place string) bool { return place != named.words[0] }) {
		return
	}
	places := map[float64]string{} // by time
	for i, t := range s.times {
		if other, seen := places[t]; seen && other != named.words[i] {
			s.all[station] = named
			return
		}
		places[t] = named.words[i]
	}
}
