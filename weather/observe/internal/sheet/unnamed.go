package sheet

import (
	"fmt"
	"slices"
	"strings"
)

// Numbered is the name of a column that has no heading of its own.
func Numbered(position int) string { return fmt.Sprintf("column %d", position+1) }

// An Unnamed is a table that was found by its cells, since none of its headings was recognised.
type Unnamed struct {
	// Headed is false if the table has no header, so that its columns are [Numbered].
	Headed bool
	Header []string
	// FirstRow is its first row of data.
	FirstRow []string

	separator rune
	time      int // the position of a column that seems to hold a time, or a part of one
}

// FindUnnamed looks for a row of several cells, of which one is a time. The header is the row above it.
func FindUnnamed(text string, isTime func(cell string) bool) (best Unnamed, ok bool) {
	for _, separator := range separators {
		if found := findUnnamed(text[:min(len(text), maxHead)], separator, isTime); len(found.Header) > len(best.Header) {
			best = found
		}
	}
	return best, best.Header != nil
}

func findUnnamed(head string, separator rune, isTime func(cell string) bool) Unnamed {
	var above [][]string
	next := newRowReader(head, separator)
	for range HeaderRows {
		row, _, err := next()
		if err != nil || len(row) > maxCells {
			break
		}
		cells := len(row)
		row = slices.Clone(trimEnd(row))
		time := slices.IndexFunc(row, func(text string) bool { return isTime(strings.TrimSpace(text)) })
		if len(row) < 2 {
			continue
		}
		if time < 0 {
			above = append(above, row)
			continue
		}
		found := Unnamed{FirstRow: row, separator: separator, time: time}
		// The row just above may hold units, under a header that is as wide.
		for _, candidate := range slices.Backward(above[max(len(above)-2, 0):]) {
			if len(candidate) >= len(row) {
				found.Header = candidate
				found.Headed = true
			}
		}
		for position := 0; !found.Headed && position < cells; position++ {
			found.Header = append(found.Header, Numbered(position))
		}
		return found
	}
	return Unnamed{}
}

// SplitUnnamed reads a table that [FindUnnamed] found. Here Pick need not recognise the header, and only adds columns.
func (s Splitter) SplitUnnamed(text string, found Unnamed) ([]*Table, error) {
	others := slices.DeleteFunc(s.Pick(found.Header), func(position int) bool { return position == found.time })
	picked := append([]int{found.time}, others...)
	s.Pick = func(row []string) []int {
		if slices.EqualFunc(row, found.Header, func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }) {
			return picked
		}
		return nil
	}
	if found.Headed {
		return s.split(text, found.separator, nil)
	}
	return s.split(text, found.separator, newTable(found.Header, picked))
}
