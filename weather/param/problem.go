package param

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/squall/squall/internal/base/human"
)

// Problem is one thing that is wrong with a document.
type Problem struct {
	// Path leads to the value, as in places[0].volumes[0].intensity. It is empty for the whole file.
	Path    string `json:"path"`
	Message string `json:"message"`
	// Line and Column count from 1. They are 0 unless the problem lies in how the text is written.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
}

func (p Problem) String() string {
	position := fmt.Sprintf("line %d, column %d", p.Line, p.Column)
	switch {
	case p.Path == "" && p.Line == 0:
		return p.Message
	case p.Path == "":
		return position + ": " + p.Message
	case p.Line == 0:
		return p.Path + ": " + p.Message
	}
	return p.Path + ": " + p.Message + " (" + position + ")"
}

// Problems is an error that lists everything that is wrong, one problem a line.
type Problems []Problem

// MaxProblems is how many problems are listed before the search stops.
const MaxProblems = 500

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// Full reports whether the list has reached MaxProblems.
func (ps Problems) Full() bool { return len(ps) >= MaxProblems }

// Addf adds a problem, unless the list is full or the path has one already,
// of which this would be a consequence.
func (ps *Problems) Addf(path, format string, args ...any) {
	if ps.Full() {
		return
	}
	for _, p := range *ps {
		if p.Path == path {
			return
		}
	}
	*ps = append(*ps, Problem{Path: path, Message: fmt.Sprintf(format, args...)})
	if ps.Full() {
		*ps = append(*ps, Problem{Message: "there may be more problems; mend these and check again"})
	}
}

// path tracks where a walk is, without building a string for each value.
type path []step

type step struct {
	key   string
	index int // -1 for a key
}

func (p *path) push(key string) { *p = append(*p, step{key, -1}) }
func (p *path) pushIndex(i int) { *p = append(*p, step{index: i}) }
func (p *path) pop()            { *p = (*p)[:len(*p)-1] }

func (p *path) String() string {
	var text strings.Builder
	for i, s := range *p {
		if s.index >= 0 {
			fmt.Fprintf(&text, "[%d]", s.index)
			continue
		}
		if i > 0 {
			text.WriteByte('.')
		}
		if quoted := quote(s.key); s.key == "" || quoted[1:len(quoted)-1] != s.key {
			text.WriteString(quoted)
		} else {
			text.WriteString(s.key)
		}
	}
	return text.String()
}

// quote shows a user's text in a message, shortened and with control characters escaped.
func quote(text string) string {
	if short := fmt.Sprintf("%.64s", text); short != text {
		text = short + "…"
	}
	return strconv.Quote(text)
}

// appendNumber writes the shortest digits that read back as x, as JavaScript would.
func appendNumber(out []byte, x float64) []byte {
	format := byte('f')
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) {
		format = 'e'
	}
	return strconv.AppendFloat(out, x, format, -1, 64)
}

func formatNumber(x float64) string { return string(appendNumber(nil, x)) }

// Range spells out the row's bounds, as in "0–1" or "-10 to 10".
func (p *Param) Range() string {
	if p.Min < 0 {
		return formatNumber(p.Min) + " to " + formatNumber(p.Max)
	}
	return formatNumber(p.Min) + "–" + formatNumber(p.Max)
}

// allowed ends the message about a word that is not among names.
func allowed(word string, names []string) string {
	if nearest, likely := human.Nearest(word, names); likely {
		return fmt.Sprintf("did you mean %q? Allowed: %s", nearest, strings.Join(names, ", "))
	}
	return "allowed: " + strings.Join(names, ", ")
}
