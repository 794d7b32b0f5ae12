package sheet

import (
	"encoding/csv"
	"io"
	"strings"
)

// A rowReader returns the next row and its line, or io.EOF. The row is good until the next call.
type rowReader func() (row []string, line int, err error)

// newRowReader uses package csv only as far as the last quote. Most downloads have none, or only in their title.
func newRowReader(text string, separator rune) rowReader {
	if !strings.Contains(text, `"`) {
		return unquotedRows(text, byte(separator), 0)
	}
	lastQuote := strings.LastIndexByte(text, '"')
	rows := newReader(text, separator)
	var rest rowReader
	return func() ([]string, int, error) {
		if rest != nil {
			return rest()
		}
		row, err := rows.Read()
		if err != nil {
			return nil, 0, err
		}
		if end := int(rows.InputOffset()); end > lastQuote {
			rest = unquotedRows(text[end:], byte(separator), strings.Count(text[:end], "\n"))
		}
		line, _ := rows.FieldPos(0)
		return row, line, nil
	}
}

// unquotedRows reads text with no quotes in it. Unlike package csv, it copies nothing.
func unquotedRows(text string, separator byte, linesBefore int) rowReader {
	var row []string
	number := linesBefore
	return func() ([]string, int, error) {
		var line string
		for line == "" {
			if text == "" {
				return nil, 0, io.EOF
			}
			line, text, _ = strings.Cut(text, "\n")
			number++
		}
		row = row[:0]
		start := 0
		for i := range len(line) {
			if line[i] == separator {
				row = append(row, line[start:i])
				start = i + 1
			}
		}
		row = append(row, line[start:])
		return row, number, nil
	}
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
