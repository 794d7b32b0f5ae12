package param

import (
	"math"
	slashpath "path"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The longest name and path, in characters.
const (
	MaxName = 128
	MaxPath = 1024
)

// Fold gives the one spelling of a name that ignores letter case and surrounding spaces.
// Each character is lowered by itself to one character, whatever stands beside it: "İ" gives "i",
// and "Σ" always gives "σ". Every runtime must do the same, because documents store folded names.
func Fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

func indexFold(names []string, word string) int {
	word = Fold(word)
	return slices.IndexFunc(names, func(name string) bool { return Fold(name) == word })
}

// Check adds to problems whatever is out of range in value, a pointer to what p describes.
// It also respells names, choices and paths in their canonical form, in place.
func (p *Param) Check(value any, problems *Problems) {
	c := checker{problems: problems}
	c.check(p, reflect.ValueOf(value).Elem())
	// What is accepted must be readable again after it has been written out.
	if c.size > MaxBytes {
		c.failf("written out in full, the document would pass its limit of %d MiB; split the world", MaxBytes>>20)
	}
}

type checker struct {
	at       path
	problems *Problems
	size     int // at least the number of bytes that Encode would write
}

// lineSize covers a line's indent, punctuation and longest number.
const lineSize = 48

func (c *checker) failf(format string, args ...any) {
	if !c.problems.Full() {
		c.problems.Addf(c.at.String(), format, args...)
	}
}

func (c *checker) check(p *Param, v reflect.Value) {
	if p.absent(v) {
		return
	}
	c.size += lineSize + len(p.Key)
	switch p.Kind {
	case Number, Integer, Time:
		c.number(p, reflect.Indirect(v))
	case Text, Choice, Path, Preset:
		c.size += 2 * v.Len()
		v.SetString(c.text(p, v.String()))
	case Flags:
		c.size += 16 * len(p.Choices)
		if v.Uint()>>len(p.Choices) != 0 {
			c.failf("%#x has unknown flags; allowed: %s", v.Uint(), strings.Join(p.Choices, ", "))
		}
	case Color, Vector:
		for i := range v.Len() {
			c.size += lineSize
			c.at.pushIndex(i)
			c.number(p, v.Index(i))
			c.at.pop()
		}
	case Object:
		c.object(p, reflect.Indirect(v))
	case List:
		entries := p.entries(v)
		c.list(p, entries)
		p.setEntries(v, entries)
	case Map:
		c.named(p, v)
	}
}

func (c *checker) number(p *Param, v reflect.Value) {
	switch x := number(v); {
	case math.IsNaN(x) || math.IsInf(x, 0):
		c.failf("%v is not a finite number; allowed: %s", x, p.Range())
	case p.Kind == Time && x > p.Max && x <= 1000*p.Max:
		c.failf("%s is outside %s; if it is in milliseconds, divide it by 1000", formatNumber(x), p.Range())
	case x < p.Min || x > p.Max:
		c.failf("%s is outside %s", formatNumber(x), p.Range())
	case x == 0:
		v.SetZero() // not −0, which would export differently
	}
}

// text returns the canonical spelling of text.
func (c *checker) text(p *Param, text string) string {
	limit := int(p.Max)
	switch p.Kind {
	case Choice:
		if i := indexFold(p.Choices, text); i >= 0 {
			return p.Choices[i]
		}
		if !p.Open {
			c.failf("%s is unknown; %s", quote(text), allowed(text, p.Choices))
			return text
		}
		limit = MaxName
	case Preset:
		text, limit = Fold(text), MaxName
	case Path:
		text, limit = c.relativePath(text), MaxPath
	}
	text = strings.TrimSpace(text)
	switch {
	case text == "" && !p.Optional:
		c.failf("is empty; give it a value")
	case utf8.RuneCountInString(text) > limit:
		c.failf("%s is longer than %d characters, which is the limit", quote(text), limit)
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		c.failf("%s has a control character; use one line of plain text", quote(text))
	}
	return text
}

func (c *checker) relativePath(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	clean := slashpath.Clean(strings.TrimSpace(strings.ReplaceAll(text, `\`, "/")))
	first, _, _ := strings.Cut(clean, "/")
	outside := slices.Contains([]string{"", ".", ".."}, strings.TrimSpace(first))
	hasDrive := strings.Contains(clean, ":")
	padded := clean != strings.TrimSpace(clean)
	if outside || hasDrive || padded {
		c.failf("%s is not a file inside the document's folder; put the file there and give its relative path", quote(text))
	}
	return clean
}

func (c *checker) object(p *Param, v reflect.Value) {
	if !p.sparse() {
		for _, row := range p.Fields {
			c.at.push(row.Key)
			c.check(row, v.Field(row.index))
			c.at.pop()
		}
		return
	}
	for _, key := range sortedKeys(v) {
		c.at.push(key)
		row := p.field(key)
		given := entry(v, key).Elem()
		switch {
		case row == nil:
			c.failf("unknown key; %s", allowed(key, p.keys()))
		case !convertible(given, row.typ):
			c.failf("found %v where %s should be", given, row.wanted())
		default:
			value := addressable(given.Convert(row.typ))
			c.check(row, value)
			setEntry(v, key, value)
		}
		c.at.pop()
	}
}

// convertible reports whether a value from a map can be stored as typ.
func convertible(v reflect.Value, typ reflect.Type) bool {
	if !v.IsValid() || !v.CanConvert(typ) {
		return false
	}
	return v.Kind() != reflect.Slice || v.Len() == typ.Len()
}

func (c *checker) list(p *Param, v reflect.Value) {
	switch n := v.Len(); {
	case float64(n) > p.Max:
		c.failf(tooMany, n, formatNumber(p.Max))
		return
	case float64(n) < p.Min:
		c.failf("has %d entries and needs at least %s", n, formatNumber(p.Min))
	}
	for i := range v.Len() {
		c.at.pushIndex(i)
		c.check(p.Item, v.Index(i))
		c.at.pop()
	}
}

var nameRow = &Param{Kind: Text, Max: MaxName}

// mapKey returns the spelling under which a Map keeps a name.
func (p *Param) mapKey(name string) string {
	if p.KeepCase {
		return strings.TrimSpace(name)
	}
	return Fold(name)
}

func (c *checker) named(p *Param, v reflect.Value) {
	if float64(v.Len()) > p.Max {
		c.failf(tooMany, v.Len(), formatNumber(p.Max))
		return
	}
	respelled := reflect.MakeMap(v.Type())
	seen := make(map[string]bool, v.Len())
	for _, key := range sortedKeys(v) {
		c.at.push(key)
		c.size += 2 * len(key)
		name, item := c.text(nameRow, p.mapKey(key)), addressable(entry(v, key))
		if seen[Fold(name)] {
			c.failf("the name is repeated, since names ignore letter case; keep one of them")
		}
		seen[Fold(name)] = true
		c.check(p.Item, item)
		setEntry(respelled, name, item)
		c.at.pop()
	}
	v.Set(respelled)
}
