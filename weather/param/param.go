// Package param describes the keys of a world document. One tree of [Param] rows, which
// weather.Schema returns, drives reading, validation, export, the editor's forms, the JSON
// Schema and the reference page.
//
// Each row is bound to the struct field that has its key as a json tag. Rows exchange values
// in plain form: float64 (Number, Integer, Time), bool, string (Text, Choice, Path, Preset),
// []float64 (Color, Vector) and []string (Flags, and a List of strings). A number that is held
// by pointer has no default, and is nil where it is left out.
package param

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Kind says what a row holds.
type Kind int

// The kinds of row.
const (
	Number  Kind = iota // from Min to Max
	Integer             // a whole number from Min to Max
	Time                // Unix seconds from Min to Max; a document may give RFC 3339 instead
	Bool
	Text   // one line, of at most Max characters
	Choice // one of Choices
	Flags  // any of Choices; in Go, bit i stands for Choices[i]
	Path   // a file inside the document's folder
	Preset // the name of a preset
	Color  // linear red, green and blue, each from Min to Max
	Vector // one number from Min to Max for each of Choices, which names the axes
	Object // Fields; in Go a struct, a pointer to one, or a map that holds only some of them
	List   // from Min to Max of Item
	Map    // at most Max of Item, by name
)

func (k Kind) numeric() bool { return k == Number || k == Integer || k == Time }

// Param is one row of the table.
type Param struct {
	Key, Label, Unit, Help string
	Kind                   Kind
	Min, Max               float64
	// SliderMin and SliderMax span the values that are commonly useful. They default to Min and Max.
	SliderMin, SliderMax float64
	// Default, in plain form, is the value of a key that is left out.
	Default any
	Choices []string
	Fields  []*Param
	Item    *Param
	// Shorthand is the key of an Object that a bare string stands for.
	Shorthand string
	Required  bool
	// Optional rows may be empty or null, and exports then leave them out. Bind sets it from
	// the omitempty or omitzero option of the json tag.
	Optional bool
	// Format is the document format that added the key, or 0 for the first. A newer key is written,
	// and raises a document's format, only where it differs from its default. Rows inside it need no Format.
	Format int
	// ChoiceFormats gives the format of each choice that was added to a Choice row later.
	ChoiceFormats map[string]int
	// Open lets a Choice hold a name outside its Choices, which the document declares elsewhere.
	Open bool
	// KeepCase leaves a Map's names in the letter case in which they are written, instead of folding them.
	KeepCase bool

	index int          // of the field in its struct
	typ   reflect.Type // of the value
	flat  bool         // assignment copies the whole value

	newestFormat int // of this row and all below it
}

// Bind ties the tree under p to the type T, and returns p. It panics unless rows and
// struct fields match one to one, so neither can be added without the other.
func Bind[T any](p *Param) *Param {
	p.bind(reflect.TypeFor[T]())
	return p
}

func (p *Param) bind(typ reflect.Type) {
	p.typ = typ
	p.flat = !slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, typ.Kind())
	if p.SliderMin == 0 && p.SliderMax == 0 {
		p.SliderMin, p.SliderMax = p.Min, p.Max
	}
	if typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	switch {
	case p.Kind == List:
		p.Item.bind(p.sliceType().Elem())
	case p.Kind == Map:
		p.Item.bind(typ.Elem())
	case p.sparse():
		// Its rows are already bound to the struct that has them all.
	case p.Kind == Object:
		p.bindFields(typ)
	case p.typ.Kind() == reflect.Pointer:
		// A number that may be missing has no default.
	default:
		value := reflect.New(typ).Elem()
		if p.Default != nil {
			p.set(value, p.Default)
		}
		p.Default = p.get(value)
	}
	p.newestFormat = p.findNewestFormat()
}

func (p *Param) bindFields(typ reflect.Type) {
	if typ.NumField() != len(p.Fields) {
		panic(fmt.Sprintf("param: %v has %d fields and %d rows", typ, typ.NumField(), len(p.Fields)))
	}
	for i := range typ.NumField() {
		key, options, _ := strings.Cut(typ.Field(i).Tag.Get("json"), ",")
		row := p.field(key)
		if row == nil {
			panic(fmt.Sprintf("param: %v.%s has no row", typ, typ.Field(i).Name))
		}
		row.index, row.Optional = i, options != ""
		row.bind(typ.Field(i).Type)
		p.flat = p.flat && row.flat
	}
}

func (p *Param) sparse() bool { return p.Kind == Object && p.typ.Kind() == reflect.Map }

// member returns the value of one of an Object's rows. It is not valid if the object does not hold it.
func (p *Param) member(object reflect.Value, row *Param) reflect.Value {
	if !p.sparse() {
		return reflect.Indirect(object).Field(row.index)
	}
	value := entry(object, row.Key)
	if !value.IsValid() {
		return value
	}
	return value.Elem()
}

func (p *Param) field(key string) *Param {
	for _, row := range p.Fields {
		if row.Key == key {
			return row
		}
	}
	return nil
}

func (p *Param) keys() []string {
	keys := make([]string, len(p.Fields))
	for i, row := range p.Fields {
		keys[i] = row.Key
	}
	return keys
}

// Copy returns the tree under p, still bound to the same types, sharing nothing that can be changed.
func (p *Param) Copy() *Param {
	row := *p
	row.Choices = slices.Clone(p.Choices)
	row.ChoiceFormats = maps.Clone(p.ChoiceFormats)
	switch value := p.Default.(type) {
	case []float64:
		row.Default = slices.Clone(value)
	case []string:
		row.Default = slices.Clone(value)
	}
	row.Fields = slices.Clone(p.Fields)
	for i, field := range row.Fields {
		row.Fields[i] = field.Copy()
	}
	if p.Item != nil {
		row.Item = p.Item.Copy()
	}
	return &row
}

// Find returns the row at a dotted path below p, or nil. It steps into lists and maps, so
// "places.look" is the look of any place, and "places.volumes" is the Object of one volume.
// For a List's own row, look through its parent's Fields.
func (p *Param) Find(path string) *Param {
	for key := range strings.SplitSeq(path, ".") {
		p = p.field(key)
		if p == nil {
			return nil
		}
		if p.Item != nil && p.Item.Kind == Object {
			p = p.Item
		}
	}
	return p
}

// Get returns the row's value in owner, a pointer to the struct that has the field, in plain form.
// For an Object, a Map or a List of anything but strings it returns a pointer to the field;
// an Object held by pointer gives that pointer, or nil.
func (p *Param) Get(owner any) any {
	return p.get(reflect.ValueOf(owner).Elem().Field(p.index))
}

// Set stores a value in plain form in owner, a pointer to the struct that has the field.
// It does not check the value's range.
func (p *Param) Set(owner, value any) {
	p.set(reflect.ValueOf(owner).Elem().Field(p.index), value)
}

// Reset gives every field of value, a pointer to what the Object p describes, its default.
func (p *Param) Reset(value any) { p.reset(reflect.ValueOf(value).Elem()) }

// Clone returns a copy of value, which p describes, that shares no memory with it.
func Clone[T any](p *Param, value T) T {
	p.detach(reflect.ValueOf(&value).Elem())
	return value
}

// Visit calls visit with each string of the given kind below value, a pointer to what p describes.
// It may change the string. The path, such as places[0].weather.target, is built on demand.
// It does not enter a frozen list.
func (p *Param) Visit(value any, kind Kind, visit func(text *string, path fmt.Stringer)) {
	var at path
	p.visit(reflect.ValueOf(value).Elem(), &at, kind, visit)
}

func (p *Param) visit(v reflect.Value, at *path, kind Kind, visit func(*string, fmt.Stringer)) {
	v = reflect.Indirect(v)
	if !v.IsValid() {
		return
	}
	switch {
	case p.Kind == kind:
		if v.String() != "" {
			visit(v.Addr().Interface().(*string), at)
		}
	case p.Kind == List && !p.frozen():
		for i := range v.Len() {
			at.pushIndex(i)
			p.Item.visit(v.Index(i), at, kind, visit)
			at.pop()
		}
	case p.Kind == Object && !p.sparse():
		for _, row := range p.Fields {
			if row.Kind == kind || row.Kind == Object || row.Kind == List {
				at.push(row.Key)
				row.visit(v.Field(row.index), at, kind, visit)
				at.pop()
			}
		}
	}
}
