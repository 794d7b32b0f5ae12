package param

import (
	"reflect"
	"slices"
)

var floatType = reflect.TypeFor[float64]()

func (p *Param) get(v reflect.Value) any {
	switch p.Kind {
	case Number, Integer, Time:
		if v.Kind() == reflect.Pointer && v.IsNil() {
			return nil
		}
		return number(v)
	case Bool:
		return v.Bool()
	case Text, Choice, Path, Preset:
		return v.String()
	case Flags:
		names := []string{}
		for i, name := range p.Choices {
			if v.Uint()&(1<<i) != 0 {
				names = append(names, name)
			}
		}
		return names
	case Color, Vector:
		numbers := make([]float64, v.Len())
		for i := range numbers {
			numbers[i] = v.Index(i).Float()
		}
		return numbers
	}
	if texts, ok := v.Interface().([]string); ok {
		return slices.Clone(texts)
	}
	switch {
	case v.Kind() != reflect.Pointer:
		return v.Addr().Interface()
	case v.IsNil():
		return nil
	}
	return v.Interface()
}

func number(v reflect.Value) float64 {
	v = reflect.Indirect(v)
	if v.CanFloat() {
		return v.Float()
	}
	return v.Convert(floatType).Float()
}

func (p *Param) set(v reflect.Value, value any) {
	if p.Kind == Flags {
		var bits uint64
		for i, name := range p.Choices {
			if slices.Contains(value.([]string), name) {
				bits |= 1 << i
			}
		}
		v.SetUint(bits)
		return
	}
	if p.Kind.numeric() && v.Kind() == reflect.Pointer {
		v.SetZero()
		if value == nil {
			return
		}
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	v.Set(reflect.ValueOf(value).Convert(v.Type()))
	p.detach(v)
}

func (p *Param) reset(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Struct && !p.frozen():
		for _, row := range p.Fields {
			row.reset(v.Field(row.index))
		}
	case p.Default == nil:
		v.SetZero()
	case v.Kind() == reflect.Float64:
		v.SetFloat(p.Default.(float64))
	default:
		p.set(v, p.Default)
	}
}

// detach replaces everything that v refers to with a copy.
func (p *Param) detach(v reflect.Value) {
	if p.flat {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for _, row := range p.Fields {
			row.detach(v.Field(row.index))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			fresh := reflect.New(v.Type().Elem())
			fresh.Elem().Set(v.Elem())
			p.detach(fresh.Elem())
			v.Set(fresh)
		}
	case reflect.Slice:
		if v.Len() == 0 {
			v.SetZero()
			return
		}
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			p.Item.detach(v.Index(i))
		}
	case reflect.Map:
		p.detachMap(v)
	}
}

func (p *Param) detachMap(v reflect.Value) {
	if p.absent(v) {
		v.SetZero()
		return
	}
	fresh := reflect.MakeMapWithSize(v.Type(), v.Len())
	for key, item := range v.Seq2() {
		item = addressable(item)
		if p.Item != nil {
			p.Item.detach(item)
		} else if row := p.field(key.String()); row != nil && row.Kind == Map && item.Elem().Kind() == reflect.Map {
			item = addressable(item.Elem())
			row.detach(item)
		}
		fresh.SetMapIndex(key, item)
	}
	v.Set(fresh)
}

func addressable(v reflect.Value) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	return fresh
}

// entry returns the value of a key in a map.
func entry(m reflect.Value, key string) reflect.Value {
	return m.MapIndex(reflect.ValueOf(key))
}

func setEntry(m reflect.Value, key string, value reflect.Value) {
	if m.IsNil() {
		m.Set(reflect.MakeMap(m.Type()))
	}
	m.SetMapIndex(reflect.ValueOf(key), value)
}

func sortedKeys(m reflect.Value) []string {
	keys := make([]string, 0, m.Len())
	for key := range m.Seq() {
		keys = append(keys, key.String())
	}
	slices.Sort(keys)
	return keys
}

// absent reports whether an export leaves the value out.
func (p *Param) absent(v reflect.Value) bool {
	if !p.Optional {
		return false
	}
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Map {
		return v.Len() == 0
	}
	return v.IsZero()
}
