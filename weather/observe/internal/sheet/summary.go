package sheet

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// A spreadsheet adds up or averages a column of dates such as 20240115 like any other, and the result can pass for a time.
// So a row of totals has to be known by something else: its label, or its sum.

// summaryWords label a row that sums up others, in the languages of the well-known sources.
var summaryWords = strings.Fields("total totals subtotal sum summary mean means average averages avg median max maximum min minimum count " +
	"summe gesamt ergebnis gesamtergebnis mittel mittelwert durchschnitt anzahl totaal eindtotaal som gemiddeld gemiddelde somme moyenne")

// IsSummaryLabel reports whether a cell is a few words such as "Total", "Monthly mean" or "9999 Summe".
func IsSummaryLabel(cell string) bool {
	const mostWords = 3 // a longer text, such as a METAR, may have "MAX" in it for its own reasons
	if strings.Count(cell, " ") >= mostWords {
		return false
	}
	for word := range strings.FieldsFuncSeq(cell, isNotLetter) {
		if isSummaryWord(word) {
			return true
		}
	}
	return false
}

func isSummaryWord(word string) bool {
	return len(word) >= len("sum") && slices.Contains(summaryWords, strings.ToLower(word))
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }

// isSummary reports whether the first cell that a row fills labels it as summing up the rows above.
func (t *Table) isSummary(row []string) bool {
	at := slices.IndexFunc(row, func(text string) bool { return strings.TrimSpace(text) != "" })
	if len(t.Lines) == 0 || at >= len(t.First) {
		return false
	}
	label, above := cell(row, at), t.First[at]
	switch {
	case label == "" || slices.Contains(above, label):
		return false
	case isDigit(rune(label[0])) && isDigit(rune(label[len(label)-1])): // as most are, being dates
		return false
	case len(above) > 0 && strings.ContainsFunc(above[0], isDigit):
		return IsSummaryLabel(label) && !IsSummaryLabel(above[0])
	}
	// In a column of names, "Mean Creek" is a place and "Max" a person.
	return isSummaryWord(strings.TrimSuffix(label, ":")) && !strings.EqualFold(label, "max")
}

// dropUnlabelledSum removes the last row if its time is the sum of the times above it.
func (t *Table) dropUnlabelledSum() {
	const (
		leastSum = 2000 // a smaller one could be a true day or hour, as 3 follows 1 and 2
		rounding = 1e-5 // a spreadsheet may write it as 6.06009E+09
	)
	times, last := t.cells[0], len(t.Lines)-1
	if last < 2 {
		return
	}
	total, rest, ok := Number(times[last], false)
	if !ok || rest != "" || total < leastSum {
		return
	}
	sum := 0.0
	for _, text := range times[:last] {
		v, _, _ := Number(text, false)
		sum += v
	}
	if math.Abs(sum-total) > rounding*total {
		return
	}
	t.Summaries = append(t.Summaries, t.Lines[last])
	t.Lines = t.Lines[:last]
	for i := range t.cells {
		t.cells[i] = t.cells[i][:last]
	}
}
