package jsontree

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const curlyQuotes = "“”„‟‘’‚«»"

func (p *parser) fail(format string, args ...any) *SyntaxError {
	return &SyntaxError{p.at, fmt.Sprintf(format, args...)}
}

// unexpected explains why what comes next is not what was wanted.
func (p *parser) unexpected(wanted string) *SyntaxError {
	rest := p.text[p.at:]
	r, _ := utf8.DecodeRuneInString(rest)
	switch {
	case strings.TrimSpace(p.text) == "":
		return p.fail("the file is empty")
	case rest == "":
		return p.fail("the file ends where %s should be; it may have been cut short", wanted)
	case strings.ContainsRune(curlyQuotes, r):
		return p.fail(`%c is a curly quote, as a word processor types it; use straight quotes (")`, r)
	case r == '\'':
		return p.fail(`JSON has no single quotes; use double quotes (")`)
	case r == '#', strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"):
		return p.fail("JSON has no comments; remove this one")
	case strings.HasPrefix(rest, "<<<<<<<"), strings.HasPrefix(rest, "======="):
		return p.fail("this is the mark of a merge conflict; resolve it first")
	case strings.HasPrefix(rest, "```"):
		return p.fail("this is a Markdown code fence; remove it")
	case r == '−', r == '–':
		return p.fail("%c is a typographic minus sign; use a hyphen (-)", r)
	case unicode.IsSpace(r), unicode.Is(unicode.Cf, r):
		return p.fail("%U is a no-break or invisible space; replace it with a plain one", r)
	case unicode.IsControl(r):
		return p.fail("this is binary data, not JSON text; if it is text, save it as UTF-8")
	}
	if word := p.word(); word != "" {
		return p.fail("found %.40s where %s should be", word, wanted)
	}
	return p.fail("found %c where %s should be", r, wanted)
}

func (p *parser) badWord(word string) *SyntaxError {
	switch lower := strings.ToLower(word); {
	case lower == "true", lower == "false", lower == "null":
		return p.fail("%s must be written %s", word, lower)
	case len(word) > 1 && word[0] == '0' && isDigit(word[1]) && p.at > 0 && p.text[p.at-1] == ',':
		return p.fail("%.40s seems to follow a decimal comma; use a decimal point", word)
	case isDigit(word[0]), strings.ContainsRune("+-.", rune(word[0])):
		return p.fail("%.40s is not a JSON number; write one such as 0.5, -12 or 1e3, with no unit", word)
	}
	return p.fail(`%.40s is not JSON; if it is text, write "%.40[1]s"`, word)
}
