// Package sheet finds tables in text as spreadsheets save it, and reads the numbers in their cells.
package sheet

import (
	"encoding/csv"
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
const reservedCells = 1 << 20

// ErrNoHeader says that no row was recognised as a header.
var ErrNoHeader = errors.New("no header")

// Table is a header and the chosen columns of the rows under it.
type Table struct {
	Above   [][]string       // the rows before the file's first header
	Header  []string         // every cell of the header
	Lines   []int            // each row's line in the file, from 1
	Columns map[int][]string // trimmed cells, by position in the header
}

// A Picker returns the positions of the columns that are wanted from under a row, or nil if the row is
// not a header. The first must be a column that has a digit in every row of data, such as a date.
type Picker func(row []string) []int

// Split returns the tables in text: one, unless a different header comes later.
// Blank rows, comment lines and repeats of the header are passed over. It refuses more than maxRows rows.
func Split(text string, pick Picker, maxRows int) ([]*Table, error) {
	text, separator := findSeparator(text, pick)
	if separator == 0 {
		return nil, ErrNoHeader
	}
	var (
		tables []*Table
		table  *Table
		above  [][]string
		picked []int
	)
	rows := newReader(text, separator)
	for count := 0; ; count++ {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return tables, nil
		}
		if err != nil {
			return nil, err
		}
		line, _ := rows.FieldPos(0)
		row = TrimEnd(row)
		switch {
		case len(row) == 0 || table != nil && strings.HasPrefix(row[0], "# "):
			continue
		case count > maxRows+HeaderRows:
			return nil, fmt.Errorf("line %d: there are more than %d rows; split the file", line, maxRows)
		}
		if table == nil || !strings.ContainsAny(cell(row, picked[0]), "0123456789") {
			if table != nil && slices.Equal(row, table.Header) {
				continue
			}
			if columns := pick(row); columns != nil {
				picked = columns
				table = &Table{Above: above, Header: slices.Clone(row), Columns: map[int][]string{}}
				tables = append(tables, table)
				if len(tables) == 1 {
					table.reserve(picked, min(strings.Count(text, "\n"), reservedCells/len(picked)))
				}
				continue
			}
		}
		if table == nil {
			above = append(above, slices.Clone(row))
			continue
		}
		if err := table.add(row, line, picked); err != nil {
			return nil, err
		}
	}
}

// reserve saves growing the columns row by row.
func (t *Table) reserve(picked []int, rows int) {
	for _, i := range picked {
		t.Columns[i] = make([]string, 0, rows)
	}
}

func (t *Table) add(row []string, line int, picked []int) error {
	if len(row) > len(t.Header) {
		return fmt.Errorf("line %d has %d cells but the header has %d; put quotes round any cell with a separator "+
			"or a decimal comma in it, or name every column", line, len(row), len(t.Header))
	}
	t.Lines = append(t.Lines, line)
	for _, i := range picked {
		text := cell(row, i)
		if strings.Count(text, "\n") > 2 {
			return fmt.Errorf("line %d opens a quote that does not close; close it or remove it", line)
		}
		t.Columns[i] = append(t.Columns[i], text)
	}
	return nil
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
	return strings.TrimPrefix(text, "'")
}

// TrimEnd returns a row without the blank cells at its end.
func TrimEnd(row []string) []string {
	for len(row) > 0 && strings.TrimSpace(row[len(row)-1]) == "" {
		row = row[:len(row)-1]
	}
	return row
}

func newReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma = separator
	r.FieldsPerRecord = -1 // rows may differ in length
	r.LazyQuotes = true
	r.ReuseRecord = true
	r.TrimLeadingSpace = separator != '\t'
	return r
}

var padding = regexp.MustCompile(` {2,}`)

// findSeparator returns the separator under which a header gives the most columns, or 0.
// Columns lined up with spaces come back separated by tabs.
func findSeparator(text string, pick Picker) (string, rune) {
	head := text[:min(len(text), maxHead)]
	best, most := rune(0), 0
	for _, separator := range ",;\t|" {
		if n := headerWidth(head, separator, pick); n > most {
			best, most = separator, n
		}
	}
	if best == 0 && headerWidth(padding.ReplaceAllString(head, "\t"), '\t', pick) > 0 {
		return padding.ReplaceAllString(text, "\t"), '\t'
	}
	return text, best
}

func headerWidth(head string, separator rune, pick Picker) int {
	rows := newReader(head, separator)
	for range HeaderRows {
		row, err := rows.Read()
		if err != nil || len(row) > maxCells {
			break
		}
		if columns := pick(TrimEnd(row)); columns != nil {
			return len(columns)
		}
	}
	return 0
}
