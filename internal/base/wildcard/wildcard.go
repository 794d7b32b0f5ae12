// Package wildcard matches names against patterns, in any letter case and without the spaces at their ends.
// A star stands for any text, and a question mark for one character. A backslash before either, or
// before another backslash, makes it plain. Any other backslash is itself.
package wildcard

import (
	"regexp"
	"strings"
)

var (
	escaper = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`)
	// tokens finds an escaped character, or else any one character.
	tokens = regexp.MustCompile(`(?s)\\[\\*?]|.`)
)

// Escape returns the pattern that matches only name.
func Escape(name string) string { return escaper.Replace(name) }

// Fold returns a name as it is compared.
func Fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// A Pattern is ready to match.
type Pattern struct {
	literal    string
	expression *regexp.Regexp // nil if the pattern has no wildcard
}

// Compile reads a pattern. Every text is one.
func Compile(pattern string) Pattern {
	var literal, expression strings.Builder
	wild := false
	for _, token := range tokens.FindAllString(Fold(pattern), -1) {
		switch token {
		case "*":
			wild = true
			expression.WriteString(".*")
		case "?":
			wild = true
			expression.WriteString(".")
		case `\*`, `\?`, `\\`:
			literal.WriteString(token[1:])
			expression.WriteString(token)
		default:
			literal.WriteString(token)
			expression.WriteString(regexp.QuoteMeta(token))
		}
	}
	if !wild {
		return Pattern{literal: literal.String()}
	}
	return Pattern{expression: regexp.MustCompile("(?s)^" + expression.String() + "$")}
}

// Literal returns the one name that the pattern matches, folded. ok is false if it has a wildcard.
func (p Pattern) Literal() (name string, ok bool) { return p.literal, p.expression == nil }

// Matches reports whether the pattern matches the whole of a name.
func (p Pattern) Matches(name string) bool {
	if p.expression == nil {
		return Fold(name) == p.literal
	}
	return p.expression.MatchString(Fold(name))
}
