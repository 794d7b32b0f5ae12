package observe

import (
	"slices"
	"strings"

	"github.com/squall/squall/weather/observe/internal/sheet"
	"github.com/squall/squall/weather/observe/internal/stamp"
	"github.com/squall/squall/weather/observe/internal/units"
)

// A header is what each column of a table is taken for. The author's choices come first,
// then the layout's, then the usual names, and last what the cells look like.
type header struct {
	names   []string // one line each, and all different
	layout  *layout
	columns []*column // by position; nil for one that is not read
	settled []bool    // by position; the author or the layout has said what it is, even if that is nothing
	ignored []bool    // by position; the author has said to leave it out
}

// columnNames gives each heading a name by which --column can call it.
func columnNames(row []string) []string {
	names := make([]string, len(row))
	seen := map[string]bool{"": true}
	for i, heading := range row {
		names[i] = oneLine(heading)
		if seen[names[i]] {
			names[i] = sheet.Numbered(i)
		}
		seen[names[i]] = true
	}
	return names
}

func squashAll(row []string) []string {
	squashed := make([]string, len(row))
	for i, heading := range row {
		squashed[i] = units.Squash(heading[:min(len(heading), maxHeading)])
	}
	return squashed
}

// readHeader goes by a row's headings alone.
func (r *reader) readHeader(row []string) *header {
	return r.readHeaderOf(findLayout(squashAll(row)), row)
}

func (r *reader) readHeaderOf(l *layout, row []string) *header {
	h := &header{
		names: columnNames(row), layout: l,
		columns: make([]*column, len(row)), settled: make([]bool, len(row)), ignored: make([]bool, len(row)),
	}
	squashed := squashAll(row)
	for i, heading := range row {
		if len(heading) > maxHeading {
			continue
		}
		h.set(i, recogniseTime(oneLine(heading)))
		if h.columns[i] == nil {
			h.set(i, recognise(heading))
		}
	}
	for rank, known := range h.layout.columns {
		if at := slices.Index(squashed, known.heading); at >= 0 {
			c, _ := parseMeaning(known.meaning) // a test checks them all
			h.settle(at, c, rank-len(h.layout.columns), known.marks)
		}
	}
	const aheadOfLayouts = -1000 // The lowest rank wins.
	for rank, chosen := range r.choices {
		if at := chosen.find(h.names); at >= 0 {
			h.choose(at, chosen.column, aheadOfLayouts-rank) // so the last choice is the strongest
		}
	}
	return h
}

func (h *header) set(at int, c *column) {
	if c != nil {
		c.heading, c.position = h.names[at], at
	}
	h.columns[at] = c
}

func (h *header) settle(at int, meaning *column, rank int, marks marks) {
	h.settled[at] = true
	if meaning == nil {
		h.set(at, nil)
		return
	}
	c := *meaning
	c.rank, c.marks = rank, marks
	h.set(at, &c)
}

// choose applies the author's word. What that leaves open stays as the heading or the layout had it.
func (h *header) choose(at int, meaning *column, rank int) {
	before := h.columns[at]
	h.settle(at, meaning, rank, nil)
	h.ignored[at] = meaning == nil
	c := h.columns[at]
	if c == nil {
		return
	}
	kind := headings[c.field].kind
	_, note := splitHeading(c.heading)
	unit, _ := units.Find(kind, note)
	if before != nil && headings[before.field].meaning == headings[c.field].meaning {
		note = before.note
		c.isRate = before.isRate && c.unit.Name == ""
		if c.note == "" {
			c.marks = before.marks
		}
	}
	if before != nil && headings[before.field].kind == kind {
		unit = before.unit
	}
	if c.unit.Name == "" {
		c.unit = unit
	}
	if c.note == "" {
		c.note = note
	}
}

// best returns the best column for each field.
func (h *header) best() (all columns) {
	for _, c := range h.columns {
		if c != nil {
			all.offer(c)
		}
	}
	return all
}

// positions lists the columns that may be read, with the time first.
func (h *header) positions() []int {
	var positions []int
	for _, c := range slices.Concat(h.timeColumns(), h.columns) {
		if c != nil && !slices.Contains(positions, c.position) {
			positions = append(positions, c.position)
		}
	}
	return positions
}

// showsItsKind reports whether a cell shows what its column holds, whatever the heading.
func showsItsKind(cell string) bool {
	return len(cell) >= len("0:00") && (isReport(cell) || isDate(cell) || isClockTime(cell))
}

// isDate leaves out a spreadsheet's count of days, which looks like any other figure.
func isDate(cell string) bool {
	s, ok := stamp.Parse(cell)
	isFigure := strings.Trim(cell, "0123456789.,") == "" && strings.Count(cell, ".") < 2
	return ok && s.Dated() && (!isFigure || len(cell) >= 8 && !strings.ContainsAny(cell, ".,"))
}

func isClockTime(cell string) bool {
	s, ok := stamp.Parse(cell)
	return ok && !s.Dated() && strings.Contains(cell, ":")
}

// readCells learns from a table's first cells what its headings did not say.
func (r *reader) readCells(h *header, table *sheet.Table) {
	for at, first := range table.First {
		if h.settled[at] || table.Columns[at] == nil {
			continue
		}
		c := h.columns[at]
		switch {
		case slices.ContainsFunc(first, isReport):
			h.set(at, &column{field: metarReport})
		case c == nil:
		case units.Squash(c.heading) == "wind" && slices.ContainsFunc(first, isCompassPoint):
			h.set(at, &column{field: windFrom, rank: c.rank})
		case headings[c.field].kind == units.Depth && slices.ContainsFunc(first, isPercentage):
			r.warnf("column %q is in per cent, so it is a chance and not an amount; it is left out", c.heading)
			h.settle(at, nil, 0, nil)
		}
	}
	if !h.hasDates(table) {
		r.guessTime(h, table, date, isDate)
		if all := h.best(); !all.has(timeOfDay, hour) {
			r.guessTime(h, table, timeOfDay, isClockTime)
		}
	}
	// A column of times that has dates in it needs no other.
	if c := h.best()[timeOfDay]; c != nil && slices.ContainsFunc(table.First[c.position], isDated) {
		c.field = dateAndTime
	}
}

// hasDates reports whether a column is known to give the day, by its heading or by dates among its times.
func (h *header) hasDates(table *sheet.Table) bool {
	all := h.best()
	if all.has(dateAndTime, date, day, dayOfYear) {
		return true
	}
	return all[timeOfDay] != nil && slices.ContainsFunc(table.First[all[timeOfDay].position], isDated)
}

func isDated(cell string) bool {
	s, ok := stamp.Parse(cell)
	return ok && s.Dated()
}

func isPercentage(cell string) bool { return strings.HasSuffix(cell, "%") }

// guessTime takes the first unused column whose cells look like a part of the time.
func (r *reader) guessTime(h *header, table *sheet.Table, part field, looksRight func(string) bool) {
	for at, first := range table.First {
		if h.columns[at] == nil && !h.settled[at] && table.Columns[at] != nil && slices.ContainsFunc(first, looksRight) {
			_, note := splitHeading(h.names[at])
			h.set(at, &column{field: part, note: note})
			if h.layout == plainLayout {
				r.warnf("column %q is read as the %s, going by its cells (settle it with --column)", h.names[at], headings[part].meaning)
			}
			return
		}
	}
}

// takeUnitsRow takes units that are written under the headings, and drops that row.
func (h *header) takeUnitsRow(table *sheet.Table) {
	when := h.timeColumns()
	if when == nil || len(table.Lines) == 0 || strings.ContainsAny(table.Columns[when[0].position][0], "0123456789") {
		return
	}
	found := false
	for at, c := range h.columns {
		if c == nil || table.Columns[at][0] == "" {
			continue
		}
		cell := table.Columns[at][0]
		named := recognise(c.heading + " " + cell)
		unit, _ := units.Find(headings[c.field].kind, cell)
		switch {
		case !c.certain && named != nil && named.unit.Name != "":
			h.set(at, named)
			found = true
		case unit.Name != "":
			found = true
			if c.unit.Name == "" {
				c.unit = unit
			}
		}
	}
	if found {
		table.Lines = table.Lines[1:]
		for at, cells := range table.Columns {
			table.Columns[at] = cells[1:]
		}
	}
}

// describe lists every column with what it was taken for.
func (h *header) describe(table *sheet.Table) []Column {
	described := make([]Column, len(h.names))
	for at, name := range h.names {
		described[at] = Column{Heading: name, Meaning: ignore}
		for _, cell := range table.First[at] {
			described[at].First = append(described[at].First, strings.Clone(cell))
		}
		c := h.columns[at]
		if c == nil {
			continue
		}
		described[at].Meaning = headings[c.field].meaning
		if headings[c.field].kind != units.None {
			described[at].Unit = c.unit.Name
		}
		if c.field == weatherCode {
			described[at].Unit = c.codeTable()
		}
	}
	return described
}

// keepOnly forgets the columns that another was preferred to, and returns the names of all
// that are not read, apart from those that the author left out.
func (h *header) keepOnly(used []*column) (unused []string) {
	for at, c := range h.columns {
		if c != nil && slices.Contains(used, c) {
			continue
		}
		h.columns[at] = nil
		if !h.ignored[at] {
			unused = append(unused, h.names[at])
		}
	}
	return unused
}
