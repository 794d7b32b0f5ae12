// Package sheet finds tables in text as spreadsheets save it, and reads the numbers in their cells.
package sheet

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// HeaderRows is how far down a file its first header may be.
const HeaderRows = 100

// maxHead bounds the text that is searched for that header, and maxCells the width of a row.
const (
	maxHead  = 256 << 10
	maxCells = 2000
)

// reservedCells bounds the room that is made for a table before its rows have been seen.
const reservedCells = 1 << 21

// ErrNoHeader says that no row was recognised as a header.
var ErrNoHeader = errors.New("no header")

// Table is a header and the chosen columns of the rows under it.
type Table struct {
	Above   [][]string       // the rows before the file's first header
	Header  []string         // every cell of the header
	Lines   []int            // each row's line in the file, from 1
	Columns map[int][]string // trimmed cells, by position in the header
	First   [][]string       // for every column, the first few cells that are not blank

	Summaries []int // the lines of the rows that were left out because they sum up others

	picked []int      // the positions of the chosen columns
	cells  [][]string // and their cells, while the table is being read
}

// A table's First cells are at most firstCells, from its first firstRows rows.
const firstCells, firstRows = 4, 200

// A Splitter finds tables in text.
type Splitter struct {
	// Pick returns the positions of the columns that are wanted from under a row, or nil if the row is
	// not a header. The first must be a column that has a digit in every row of data, such as a date.
	Pick func(row []string) []int
	// Keep reports whether a column that was not picked is wanted for the sake of one of its first cells.
	Keep func(cell string) bool
	// Restarts reports, from the rows above the first header, whether a repeat of the header starts a new table.
	Restarts func(above [][]string) bool
	MaxRows  int
}

// Split returns the tables in text: one, unless a different header comes later.
// Blank rows, comment lines, rows of totals and repeats of the header are passed over.
func (s Splitter) Split(text string) ([]*Table, error) {
	text, separator := findSeparator(text, s.Pick)
	if separator == 0 {
		return nil, ErrNoHeader
	}
	return s.split(text, separator, nil)
}

// split reads the rows. table is nil, unless the text has no header and one has been made up for it.
func (s Splitter) split(text string, separator rune, table *Table) ([]*Table, error) {
	var (
		tables []*Table
		above  [][]string
	)
	if table != nil {
		tables = append(tables, table)
	}
	next := newRowReader(text, separator)
	for count := 0; ; count++ {
		row, line, err := next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		row = trimEnd(row)
		switch {
		case len(row) == 0 || table != nil && isComment(row[0]):
			continue
		case count > s.MaxRows+HeaderRows:
			return nil, fmt.Errorf("line %d: there are more than %d rows; split the file", line, s.MaxRows)
		}
		if table == nil || !strings.ContainsFunc(cell(row, table.picked[0]), isDigit) {
			if table != nil && slices.Equal(row, table.Header) && !s.Restarts(above) {
				continue
			}
			if picked := s.Pick(row); picked != nil {
				table = newTable(row, picked)
				table.Above = above
				tables = append(tables, table)
				if len(tables) == 1 {
					table.reserve(min(strings.Count(text, "\n"), reservedCells/len(picked)))
				}
				continue
			}
		}
		if table == nil {
			above = append(above, slices.Clone(row))
			continue
		}
		if table.isSummary(row) {
			table.Summaries = append(table.Summaries, line)
			continue
		}
		if err := table.add(row, line, s.Keep); err != nil {
			return nil, err
		}
	}
	for _, table := range tables {
		table.dropUnlabelledSum()
		for i, position := range table.picked {
			table.Columns[position] = table.cells[i]
		}
	}
	return tables, nil
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// isComment also knows the scraps of HTML between Weather Underground's rows.
func isComment(cell string) bool {
	cell = strings.TrimSpace(cell)
	return cell == "#" || strings.HasPrefix(cell, "# ") || cell == "<br>" || strings.HasPrefix(cell, "<!--")
}

func newTable(header []string, picked []int) *Table {
	return &Table{
		Header: slices.Clone(header), Columns: map[int][]string{}, First: make([][]string, len(header)),
		picked: picked, cells: make([][]string, len(picked)),
	}
}

// NewTable makes a table of whole columns, each with a cell for every line.
func NewTable(header []string, lines []int, columns [][]string) *Table {
	t := newTable(header, nil)
	t.Lines = lines
	for position, cells := range columns {
		t.Columns[position] = cells
		for _, text := range cells {
			if len(t.First[position]) < firstCells && !Blank(text) {
				t.First[position] = append(t.First[position], text)
			}
		}
	}
	return t
}

// reserve saves growing the columns row by row.
func (t *Table) reserve(rows int) {
	t.Lines = make([]int, 0, rows)
	for i := range t.cells {
		t.cells[i] = make([]string, 0, rows)
	}
}

func (t *Table) add(row []string, line int, keep func(cell string) bool) error {
	if len(row) > len(t.Header) {
		return fmt.Errorf("line %d has %d cells but the header has %d; put quotes round any cell with a separator "+
			"or a decimal comma in it, or name every column", line, len(row), len(t.Header))
	}
	if len(t.Lines) < firstRows {
		t.noteFirstCells(row, keep)
	}
	t.Lines = append(t.Lines, line)
	for i, position := range t.picked {
		text := cell(row, position)
		if len(text) > 4 && strings.Count(text, "\n") > 2 {
			return fmt.Errorf("line %d opens a quote that does not close; close it or remove it", line)
		}
		t.cells[i] = append(t.cells[i], text)
	}
	return nil
}

func (t *Table) noteFirstCells(row []string, keep func(cell string) bool) {
	for position := range row {
		text := cell(row, position)
		if len(t.First[position]) == firstCells || Blank(text) {
			continue
		}
		t.First[position] = append(t.First[position], text)
		if !slices.Contains(t.picked, position) && keep(text) {
			t.picked = append(t.picked, position)
			t.cells = append(t.cells, make([]string, len(t.Lines)))
		}
	}
}

func cell(row []string, i int) string {
	if i >= len(row) {
		return ""
	}
	// A spreadsheet keeps text from being read as a number with a leading apostrophe or as ="…".
	text := strings.TrimSpace(row[i])
	if strings.HasPrefix(text, `="`) {
		return strings.Trim(text[1:], `"`)
	}
	return strings.TrimSuffix(strings.TrimPrefix(text, "'"), "<br />") // Weather Underground ends its lines so
}

// trimEnd returns a row without the blank cells at its end.
func trimEnd(row []string) []string {
	for len(row) > 0 && strings.TrimSpace(row[len(row)-1]) == "" {
		row = row[:len(row)-1]
	}
	return row
}

const separators = ",;\t|"

var padding = regexp.MustCompile(` {2,}`)

// findSeparator returns the separator under which a header gives the most columns, or 0.
// Columns lined up with spaces come back separated by tabs.
func findSeparator(text string, pick func([]string) []int) (string, rune) {
	head := text[:min(len(text), maxHead)]
	best, most := rune(0), 0
	for _, separator := range separators {
		if n := headerWidth(head, separator, pick); n > most {
			best, most = separator, n
		}
	}
	if best == 0 && headerWidth(padding.ReplaceAllString(head, "\t"), '\t', pick) > 0 {
		return padding.ReplaceAllString(text, "\t"), '\t'
	}
	return text, best
}

func headerWidth(head string, separator rune, pick func([]string) []int) int {
	rows := newReader(head, separator)
	for range HeaderRows {
		row, err := rows.Read()
		if err != nil || len(row) > maxCells {
			break
		}
		if columns := pick(trimEnd(row)); columns != nil {
			return len(columns)
		}
	}
	return 0
}
