package param

import (
	"reflect"
	"strconv"
)

// Encode returns value, a pointer to what p describes, as canonical JSON: keys in the table's
// order, one a line, with names sorted. Newer formats' keys are left out where they have
// their defaults. The value must have passed [Param.Check].
func (p *Param) Encode(value any) []byte {
	var e encoder
	e.encode(p, reflect.ValueOf(value).Elem())
	return append(e.out, '\n')
}

type encoder struct {
	out   []byte
	depth int
}

func (e *encoder) encode(p *Param, v reflect.Value) {
	switch p.Kind {
	case Number, Integer, Time:
		e.out = appendNumber(e.out, number(v))
	case Bool:
		e.out = strconv.AppendBool(e.out, v.Bool())
	case Text, Choice, Path, Preset:
		e.text(v.String())
	case Flags:
		names := p.get(v).([]string)
		e.inline(len(names), func(i int) { e.text(names[i]) })
	case Color, Vector:
		e.inline(v.Len(), func(i int) { e.out = appendNumber(e.out, v.Index(i).Float()) })
	case List:
		e.list(p, p.entries(v))
	case Object:
		e.object(p, reflect.Indirect(v))
	case Map:
		e.open('{')
		for _, name := range sortedKeys(v) {
			e.member(name, p.Item, entry(v, name))
		}
		e.close('}')
	}
}

func (e *encoder) list(p *Param, v reflect.Value) {
	if p.Item.Kind < Color {
		e.inline(v.Len(), func(i int) { e.encode(p.Item, v.Index(i)) })
		return
	}
	e.open('[')
	for i := range v.Len() {
		e.nextLine()
		e.encode(p.Item, v.Index(i))
	}
	e.close(']')
}

func (e *encoder) object(p *Param, v reflect.Value) {
	e.open('{')
	for _, row := range p.Fields {
		if value := p.member(v, row); !row.unused(value) {
			e.member(row.Key, row, value)
		}
	}
	e.close('}')
}

func (e *encoder) member(key string, p *Param, v reflect.Value) {
	e.nextLine()
	e.text(key)
	e.out = append(e.out, ": "...)
	e.encode(p, v)
}

// text needs only two escapes, because Check refuses control characters.
func (e *encoder) text(text string) {
	e.out = append(e.out, '"')
	for i := range len(text) {
		if text[i] == '"' || text[i] == '\\' {
			e.out = append(e.out, '\\')
		}
		e.out = append(e.out, text[i])
	}
	e.out = append(e.out, '"')
}

func (e *encoder) inline(n int, item func(i int)) {
	e.out = append(e.out, '[')
	for i := range n {
		if i > 0 {
			e.out = append(e.out, ", "...)
		}
		item(i)
	}
	e.out = append(e.out, ']')
}

func (e *encoder) open(bracket byte) {
	e.out = append(e.out, bracket)
	e.depth++
}

func (e *encoder) justOpened() bool {
	last := e.out[len(e.out)-1]
	return last == '{' || last == '['
}

func (e *encoder) nextLine() {
	if !e.justOpened() {
		e.out = append(e.out, ',')
	}
	e.indent()
}

func (e *encoder) close(bracket byte) {
	e.depth--
	if !e.justOpened() {
		e.indent()
	}
	e.out = append(e.out, bracket)
}

func (e *encoder) indent() {
	e.out = append(e.out, '\n')
	for range e.depth {
		e.out = append(e.out, "  "...)
	}
}
